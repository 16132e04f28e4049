// Copies and pastes without the browser's own clipboard, which all its contexts share.
batonParts.clipboard = ({ on, focused, methods }) => {
  /** @type {KeyboardEvent | undefined} */
  let lastKey;
  on('keydown', (event) => (lastKey = event));

  // A middle click pastes whatever was last selected anywhere in the browser.
  on('paste', (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  });

  /** @param {Element} element */
  function selectedText(element) {
    if (element instanceof HTMLInputElement && element.type === 'password') return '';
    return getSelection()?.toString() ?? '';
  }

  return {
    /**
     * Gives nothing unless this frame has the focus.
     * @param {{action: string, text: string, html: string, by_key: boolean}} order
     */
    edit({ action, text, html, by_key: byKey }) {
      const element = focused() ?? document.documentElement;
      if (!document.hasFocus() || element.matches('iframe, frame')) return undefined;
      if (byKey && lastKey?.defaultPrevented) return {};
      if (action === 'select_all') return { selected: document.execCommand('selectAll') };

      const clipboardData = new DataTransfer();
      if (action === 'paste') {
        methods.noteTyping(element);
        clipboardData.setData('text/plain', text);
        if (html) clipboardData.setData('text/html', html);
      }
      const goesAhead = element.dispatchEvent(new ClipboardEvent(action, { clipboardData, bubbles: true, cancelable: true, composed: true }));
      if (action === 'paste') return { insert: goesAhead };
      if (!goesAhead) return { copied: clipboardData.getData('text/plain') };
      const copied = action === 'copy' || element.matches(':read-write') ? selectedText(element) : '';
      if (action === 'cut' && copied) document.execCommand('delete');
      return { copied };
    },
  };
};
