// Copies and pastes without the browser's own clipboard, which all its contexts share.
batonParts.clipboard = ({ argument: { standIns }, on, send, focused, methods, signal }) => {
  /** @type {KeyboardEvent | undefined} */
  let lastKey;
  /**
   * The paste under way. It is `armed` while the browser is about to send its own event, which becomes `event`.
   * @type {{element: Element, clipboardData: DataTransfer, armed?: boolean, event?: ClipboardEvent} | undefined}
   */
  let paste;
  const forgetPasted = () => void (globalThis.batonPasted = undefined);
  signal.addEventListener('abort', forgetPasted);

  /** @param {Event} event */
  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  /**
   * Whether the default action is still wanted.
   * @param {Element} element
   * @param {string} type
   * @param {DataTransfer} clipboardData
   */
  const announce = (element, type, clipboardData) => element.dispatchEvent(new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true }));

  /** @param {Element} element */
  function selectedText(element) {
    if (element instanceof HTMLInputElement && element.type === 'password') return '';
    return getSelection()?.toString() ?? '';
  }

  /**
   * What the page's handlers give, or else the selection.
   * @param {string} action
   * @param {Element} element
   */
  function copy(action, element) {
    const data = new DataTransfer();
    if (!announce(element, action, data)) return { text: data.getData('text/plain'), html: data.getData('text/html') };
    const holder = focused() ?? element;
    const text = action === 'copy' || holder.matches(':read-write') ? selectedText(holder) : '';
    // The browser runs no editing command inside another, so this waits for the page's own to end.
    if (action === 'cut' && text) queueMicrotask(() => focused() === holder && selectedText(holder) === text && document.execCommand('delete'));
    return { text, html: '' };
  }

  // These come from the page's own execCommand.
  for (const action of /** @type {const} */ (['copy', 'cut'])) {
    on(action, (event, element) => {
      swallow(event);
      event.clipboardData?.clearData();
      send('copied', copy(action, element));
    });
  }

  methods.onCall('copy', (/** @type {{text: unknown, html: unknown}} */ { text, html }) => {
    const isAllowed = Reflect.get(document, 'featurePolicy')?.allowsFeature('clipboard-write') ?? true;
    if (!isAllowed || !navigator.userActivation.isActive) return false;
    send('copied', { text, html });
    return true;
  });

  // The key that carries the broker's paste command is none of the page's business.
  on('keydown', (event) => (paste?.armed && event.key === 'Paste' ? event.stopImmediatePropagation() : (lastKey = event)));
  // Any other paste would bring what another context has copied or, after a middle click, selected.
  on('paste', (event) => (paste?.armed && !paste.event && !event.clipboardData?.types.length ? (paste.event = event) : swallow(event)));
  // The browser would now insert what its own clipboard holds, which is nothing.
  on('beforeinput', (event) => paste?.armed && event.inputType === 'insertFromPaste' && swallow(event));

  return {
    /**
     * Gives nothing unless this frame has the focus. A paste only begins here.
     * @param {{action: string, text: string, html: string, by_key: boolean}} order
     */
    edit({ action, text, html, by_key: byKey }) {
      const element = focused() ?? document.documentElement;
      if (!document.hasFocus() || element.matches('iframe, frame')) return undefined;
      if (byKey && lastKey?.defaultPrevented) return {};
      if (action === 'select_all') return { selected: document.execCommand('selectAll') };
      if (action !== 'paste') return { copied: copy(action, element).text };

      methods.noteTyping(element);
      paste = { element, clipboardData: new DataTransfer() };
      paste.clipboardData.setData('text/plain', text);
      if (html) paste.clipboardData.setData('text/html', html);
      globalThis.batonPasted = { text };
      send('pasting', {});
      return {};
    },

    /** Has stand-ins.js put the operator's data into the browser's next paste event. False if it is not there to. */
    armPaste() {
      if (!paste) return false;
      paste.armed = !dispatchEvent(new ClipboardEvent(`${standIns}-paste`, { clipboardData: paste.clipboardData, cancelable: true }));
      return paste.armed;
    },

    /** Whether the text is still to be inserted. */
    finishPaste() {
      if (!paste) return false;
      const { element, clipboardData, event } = paste;
      paste = undefined;
      const pasted = globalThis.batonPasted;
      setTimeout(() => globalThis.batonPasted === pasted && forgetPasted(), 1000);
      dispatchEvent(new ClipboardEvent(`${standIns}-paste`));
      return event ? !event.defaultPrevented : announce(element, 'paste', clipboardData);
    },
  };
};
