// Tells the broker of a wish to print, and lays a frame's markup out in the outermost document, since only that can be printed.
batonParts.printing = ({ name, argument: { standIns }, send, signal, methods }) => {
  const paperWidth = 720;
  const loadingTime = 5000;
  /** @type {HTMLElement | undefined} */
  let holder;
  let isPending = false;

  methods.onCall('print', (/** @type {Record<string, unknown>} */ { html, base, pdf }) => {
    if (!isPending) send('print', { html, base, pdf, origin });
    isPending = true;
    return true;
  });

  const isPdfViewer = () => origin === 'chrome-extension://mhjfbmdgcfjbbpaeojofohoefgiehjai';
  if (isPdfViewer()) {
    send('pdf', {});
    // Both buttons would open a dialog of the browser's. A key presses them with an untrusted click.
    addEventListener('click', (event) => {
      const button = event.composedPath().find((each) => each instanceof Element && each.matches('cr-icon-button:is(#print, #save)'));
      if (!button) return;
      event.stopImmediatePropagation();
      send('pdf_button', { saves: /** @type {Element} */ (button).id === 'save' });
    }, { capture: true, signal });
  }

  /**
   * Makes the rules for paper apply on screen, where the height is measured.
   * @param {CSSStyleSheet | CSSGroupingRule} group
   */
  function usePaperRules(group) {
    const { media } = /** @type {CSSStyleSheet} */ (group);
    if (media?.length) media.mediaText = media.mediaText.replace(/\b(print|screen)\b/g, (kind) => (kind === 'print' ? 'all' : 'speech'));
    try {
      for (const rule of group.cssRules) if ('cssRules' in rule) usePaperRules(/** @type {CSSGroupingRule} */ (rule));
    } catch {
      // Another site's sheet cannot be read.
    }
  }

  function removeLayout() {
    holder?.remove();
    methods.setRules('print', '');
  }
  signal.addEventListener('abort', removeLayout);

  return {
    isPdfViewer,
    removeLayout,
    endPrint() {
      isPending = false;
      dispatchEvent(new Event(`${standIns}-printed`));
    },

    /**
     * The copy runs no script.
     * @param {{html: string, base: string}} request
     */
    async layOut(request) {
      removeLayout();
      const escape = (/** @type {string} */ text) => text.replace(/[&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
      const frame = document.createElement('iframe');
      frame.setAttribute('sandbox', 'allow-same-origin');
      frame.style.cssText = `display: block; border: 0; width: ${paperWidth}px; height: 1px`;
      frame.srcdoc = `<!doctype html><base href="${escape(request.base)}">${request.html}`;
      holder = Object.assign(document.createElement('div'), { id: name });
      holder.attachShadow({ mode: 'closed' }).append(frame);
      methods.setRules('print', `
        @media screen { #${name} { display: block !important; position: fixed; visibility: hidden } }
        @media print { #${name} { display: block !important } :root > :not(#${name}) { display: none !important } :root { all: initial !important } }`);
      await new Promise((loaded) => {
        frame.onload = loaded;
        setTimeout(loaded, loadingTime);
        document.documentElement.append(/** @type {HTMLElement} */ (holder));
      });
      const copy = /** @type {Document} */ (frame.contentDocument);
      for (const sheet of copy.styleSheets) usePaperRules(sheet);
      frame.style.height = `${copy.documentElement.scrollHeight + 20}px`;
    },
  };
};
