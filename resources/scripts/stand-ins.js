// Stands in for the functions that would reach the browser's own clipboard, print preview and file dialog. It runs in
// the page's own world, and puts everything back once calls.js no longer answers.
/* exported installStandIns */

/** @param {{name: string}} order */
const installStandIns = ({ name }) => {
  const ended = new AbortController();
  const { signal } = ended;
  const retryTime = 100;
  const mostTries = 150;

  /**
   * Whether Baton has done it.
   * @param {string} topic
   * @param {object} [body]
   * @param {Window} [view]
   */
  const ask = (topic, body, view = window) => !view.dispatchEvent(new CustomEvent(`${name}-call`, { cancelable: true, detail: JSON.stringify({ topic, body }) }));

  /**
   * @param {any} owner
   * @param {string} key
   * @param {(given: any[], natively: () => any) => unknown} act
   */
  function replace(owner, key, act) {
    const original = owner?.[key];
    if (typeof original !== 'function') return;
    const standIn = new Proxy(original, {
      apply(target, self, given) {
        const natively = () => Reflect.apply(target, self, given);
        return signal.aborted ? natively() : act(given, natively);
      },
    });
    owner[key] = standIn;
    signal.addEventListener('abort', () => isReachable(owner) && owner[key] === standIn && (owner[key] = original));
  }

  /** @param {object} object A window of another origin hides its prototype. */
  const isReachable = (object) => Object.getPrototypeOf(object) !== null;

  /** @param {{text?: string, html?: string}} clip */
  function copy(clip) {
    if (!ask('copy', clip)) throw new DOMException('Write permission denied.', 'NotAllowedError');
  }
  replace(globalThis.Clipboard?.prototype, 'writeText', async ([text]) => copy({ text: String(text) }));
  replace(globalThis.Clipboard?.prototype, 'write', async ([[item]]) => {
    const read = async (/** @type {string} */ type) => (item.types.includes(type) ? (await item.getType(type)).text() : undefined);
    const [text, html] = await Promise.all([read('text/plain'), read('text/html')]);
    if (text === undefined && html === undefined) throw new DOMException('Only text can be copied.', 'NotAllowedError');
    copy({ text, html });
  });

  const ownData = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(ClipboardEvent.prototype, 'clipboardData'));
  /**
   * The event has the data for the browser's next paste event, or none once that is over.
   * @param {Event} event
   */
  function lendData(event) {
    const data = ownData.get?.call(event);
    /** @this {ClipboardEvent} */
    function get() {
      return this.isTrusted && this.type === 'paste' ? data : ownData.get?.call(this);
    }
    if (Reflect.defineProperty(ClipboardEvent.prototype, 'clipboardData', data ? { ...ownData, get } : ownData)) event.preventDefault();
  }

  /** @param {File} file */
  function handleOf(file) {
    const permission = async ({ mode = 'read' } = {}) => (mode === 'read' ? 'granted' : 'denied');
    const members = {
      kind: 'file',
      name: file.name,
      getFile: async () => file,
      isSameEntry: async (/** @type {unknown} */ other) => other === handle,
      queryPermission: permission,
      requestPermission: permission,
      createWritable: () => Promise.reject(new DOMException('The file is a copy from another machine.', 'NotAllowedError')),
    };
    /** @type {FileSystemFileHandle} */
    const handle = Object.create(FileSystemFileHandle.prototype, Object.getOwnPropertyDescriptors(members));
    return handle;
  }
  replace(window, 'showOpenFilePicker', ([{ multiple = false, types = [] } = {}]) => new Promise((resolve, reject) => {
    if (!navigator.userActivation.isActive) throw new DOMException('Must be handling a user gesture to show a file picker.', 'SecurityError');
    const kinds = [...types].flatMap(({ accept = {} }) => Object.entries(accept)).flatMap(([mime, endings]) => (endings?.length ? endings : mime));
    const field = Object.assign(document.createElement('input'), { type: 'file', multiple, accept: kinds.join() });
    field.onchange = () => resolve([...(field.files ?? [])].map(handleOf));
    field.oncancel = () => reject(new DOMException('The user aborted a request.', 'AbortError'));
    // This also keeps the field from being collected while the chooser is open.
    signal.addEventListener('abort', () => field.dispatchEvent(new Event('cancel')));
    field.click();
  }));

  /**
   * What is made for printing is often gone as soon as print() returns, so the markup is taken at once.
   * @param {Document} page
   */
  function markupOf(page) {
    const root = page.implementation.createHTMLDocument().importNode(page.documentElement, true);
    const changing = 'input, textarea, style, canvas';
    const originals = /** @type {NodeListOf<any>} */ (page.querySelectorAll(changing));
    root.querySelectorAll(changing).forEach((twin, index) => {
      const { localName, type, value, checked, sheet } = originals[index];
      if (localName === 'input' && type !== 'password') twin.setAttribute('value', value);
      if (localName === 'input') twin.toggleAttribute('checked', checked);
      if (localName === 'textarea') twin.textContent = value;
      if (localName === 'style' && sheet) twin.textContent = [...sheet.cssRules].map(({ cssText }) => cssText).join('');
      if (localName !== 'canvas') return;
      try {
        twin.replaceWith(Object.assign(twin.ownerDocument.createElement('img'), { src: originals[index].toDataURL() }));
      } catch {
        // It holds another site's pixels, and stays blank.
      }
    });
    return (page.doctype ? '<!doctype html>' : '') + root.outerHTML;
  }

  /**
   * The browser's print() returns when its dialog closes, and a popup may count on that to close itself.
   * @param {Window} view
   */
  function standInForPrint(view) {
    /** @type {(() => void)[] | undefined} */
    let afterwards;
    replace(view, 'close', (_, natively) => void (afterwards ? afterwards.push(natively) : natively()));
    replace(view, 'print', (_, natively) => {
      const page = view.document;
      let host = view;
      while (host !== host.parent && isReachable(host.parent)) host = host.parent;
      const request = page.contentType === 'application/pdf' ? { pdf: page.URL } : { html: markupOf(page), base: page.baseURI, isWhole: view === view.top };
      const waiting = (afterwards ??= []);
      const over = new AbortController();
      let isTold = false;
      function finish() {
        over.abort();
        afterwards = undefined;
        if (!isTold) view.dispatchEvent(new Event('afterprint'));
        for (const act of waiting.splice(0)) act();
      }
      // Baton's scripts reach a new popup, or a document that has just been written, a moment later.
      (function tell(tries) {
        if (ask('print', request, host)) {
          view.addEventListener('afterprint', () => (isTold = true), { signal: over.signal });
          for (const type of ['printed', 'leaving']) host.addEventListener(`${name}-${type}`, finish, { signal: over.signal });
        } else if (tries < mostTries && !signal.aborted) {
          setTimeout(tell, retryTime, tries + 1);
        } else {
          natively();
          finish();
        }
      })(0);
    });
  }
  standInForPrint(window);
  replace(window, 'open', (_, natively) => {
    const popup = natively();
    if (popup && popup !== window && isReachable(popup)) standInForPrint(popup);
    return popup;
  });

  // After document.open(), calls.js leaves and comes back at once.
  const endIfUnheard = () => queueMicrotask(() => ask('ping') || ended.abort());
  function listen() {
    addEventListener(`${name}-paste`, lendData, { signal });
    addEventListener(`${name}-leaving`, endIfUnheard, { signal });
  }
  listen();
  // document.open() drops every listener, but no observer.
  const rewriting = new MutationObserver(listen);
  rewriting.observe(document, { childList: true });
  signal.addEventListener('abort', () => {
    rewriting.disconnect();
    Reflect.defineProperty(ClipboardEvent.prototype, 'clipboardData', ownData);
  });
};
