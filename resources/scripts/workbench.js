// Runs in a blank page that only Baton sees. Its other side is core/chromium/assist/Workbench.
globalThis.batonWorkbench ??= (() => {
  /** @type {readonly string[] | undefined} */
  let pastedTypes;
  addEventListener('paste', (event) => {
    event.preventDefault();
    pastedTypes = event.clipboardData?.types;
  });

  return {
    wasPasteEmpty() {
      const wasEmpty = pastedTypes?.length === 0;
      pastedTypes = undefined;
      return wasEmpty;
    },

    makeField: () => Object.assign(document.createElement('input'), { type: 'file' }),

    takeFile({ size, age }, { files }) {
      const file = files?.[0];
      const isThatFile = file?.size === size && Date.now() - file.lastModified <= age;
      return isThatFile ? new Blob([file], { type: 'application/octet-stream' }) : undefined;
    },

    async toPng({ url }) {
      const image = new Image();
      await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src: url }));
      const canvas = Object.assign(document.createElement('canvas'), { width: image.width, height: image.height });
      canvas.getContext('2d')?.drawImage(image, 0, 0);
      return canvas.toDataURL().split(',')[1];
    },
  };
})();
