// Tells the broker of a wish to print, and lays what was to be printed out in the outermost document, since only that can be printed.
batonParts.printing = ({ name, argument: { standIns }, send, signal, methods }) => {
  const paperWidth = 720;
  const loadingTime = 5000;
  const restoringTime = 1500;
  /** @type {HTMLElement | undefined} */
  let holder;
  let isPending = false;

  /** Whether this document has asked to be printed, and has not taken back what it showed for that. */
  let isAsPrinted = false;
  const changes = new MutationObserver(() => (isAsPrinted = false));

  methods.onCall('print', (/** @type {Record<string, unknown>} */ { html, base, pdf, isWhole }) => {
    if (isPending) return true;
    isPending = true;
    isAsPrinted = isWhole === true;
    changes.observe(document, { subtree: true, childList: true, attributeFilter: ['class', 'style', 'hidden'] });
    setTimeout(() => changes.disconnect(), restoringTime);
    send('print', { html, base, pdf, isWhole, origin });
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
     * The copy runs no script. It lacks shadow roots, so a page that has not changed is printed itself.
     * @param {{html: string, base: string, isWhole?: boolean}} request
     */
    async layOut(request) {
      removeLayout();
      if (request.isWhole && isAsPrinted) return;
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
