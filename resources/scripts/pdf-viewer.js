// Runs in the own world of Chromium's PDF viewer, because only the viewer's objects reach the document's text and bytes.
/* exported pdfViewer */
const pdfViewer = (() => {
  const viewer = /** @type {any} */ (document.querySelector('pdf-viewer'));
  const plugin = viewer?.pluginController_;
  /** The most that the plugin gives at once. */
  const blockSize = 16_000_000;
  const hasFocus = () => document.hasFocus() && !viewer.shadowRoot.activeElement?.matches('viewer-toolbar');

  return {
    describe: () => ({ url: viewer.originalUrl, name: viewer.fileName_ }),
    selectedText: async () => (hasFocus() ? (await plugin.getSelectedText()).selectedText : undefined),
    selectAll: () => (hasFocus() ? (plugin.selectAll(), '') : undefined),

    /** With what has been filled in or drawn. */
    async read() {
      const version = viewer.hasCommittedInk2Edits_ ? 'ANNOTATION' : viewer.hasEdits_ || viewer.hasUnsavedEdits_ ? 'EDITED' : 'ORIGINAL';
      const blocks = [];
      let [offset, size] = [0, 0];
      do {
        const { dataToSave, totalFileSize } = await plugin.getSaveDataBlock(version, offset, Math.min(size - offset, blockSize));
        if (!dataToSave.byteLength) throw new RangeError('The viewer has no document.');
        size ||= totalFileSize;
        offset += dataToSave.byteLength;
        blocks.push(dataToSave);
      } while (offset < size);
      return new Blob(blocks, { type: 'application/pdf' });
    },
  };
})();
