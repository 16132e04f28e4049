// Gives a file field files that come in pieces from the operator's machine.
batonParts.uploads = ({ on, methods }) => {
  /** @type {HTMLInputElement | undefined} */
  let field;
  /** @type {{name: string, type: string, pieces: Blob[]}[]} */
  let files = [];
  /**
   * Set while the browser is about to announce a placeholder in the field.
   * @type {AbortController | undefined}
   */
  let armed;

  /** Gives the field, if there were files for it. */
  function fill() {
    const [input, chosen] = [field, files];
    armed?.abort();
    [field, files, armed] = [undefined, [], undefined];
    if (!input || !chosen.length) return undefined;
    const transfer = new DataTransfer();
    for (const { name, type, pieces } of chosen.slice(0, input.multiple ? undefined : 1)) transfer.items.add(new File(pieces, name, { type }));
    input.files = transfer.files;
    methods.recordChoice(input);
    return input;
  }

  // The window's listener comes before the page's. It hears no field that is detached, or in a closed shadow root.
  const replacePlaceholder = () => armed && field?.files?.length && fill();
  on('input', replacePlaceholder);

  return {
    /**
     * @param {unknown} _
     * @param {HTMLInputElement} element
     */
    startUpload(_, element) {
      [field, files] = [element, []];
      return { accept: element.accept };
    },

    /** @param {{name: string, mime: string, first: boolean, data: string}} piece */
    addPiece({ name, mime, first, data }) {
      if (first) files.push({ name, type: mime, pieces: [] });
      const text = atob(data);
      const bytes = new Uint8Array(text.length);
      for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
      files.at(-1)?.pieces.push(new Blob([bytes]));
    },

    /** Whether the browser can announce the files. For a folder, it would look for the placeholder on its disk. */
    armUpload() {
      if (!field || !files.length || field.webkitdirectory) return false;
      armed = new AbortController();
      field.addEventListener('input', replacePlaceholder, { capture: true, signal: armed.signal });
      return true;
    },

    /**
     * Does nothing if the browser has announced the files.
     * @param {{accept: boolean}} answer
     */
    finishUpload({ accept }) {
      if (!accept) files = [];
      const input = field;
      if (!input) return;
      if (!fill()) return void input.dispatchEvent(new Event('cancel', { bubbles: true }));
      input.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
      input.dispatchEvent(new Event('change', { bubbles: true }));
    },
  };
};
