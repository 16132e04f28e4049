// Gives a file field files that come in pieces from the operator's machine.
batonParts.uploads = ({ methods }) => {
  /** @type {HTMLInputElement | undefined} */
  let field;
  /** @type {{name: string, type: string, pieces: Blob[]}[]} */
  let files = [];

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

    /** @param {{accept: boolean}} answer */
    finishUpload({ accept }) {
      const [input, chosen] = [field, accept ? files : []];
      [field, files] = [undefined, []];
      if (!input) return;
      if (!chosen.length) return void input.dispatchEvent(new Event('cancel', { bubbles: true }));
      const transfer = new DataTransfer();
      for (const { name, type, pieces } of chosen.slice(0, input.multiple ? undefined : 1)) transfer.items.add(new File(pieces, name, { type }));
      input.files = transfer.files;
      methods.recordChoice(input);
      input.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
      input.dispatchEvent(new Event('change', { bubbles: true }));
    },
  };
};
