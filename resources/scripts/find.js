// Finds text in one frame, and highlights it without touching the document, its selection or its focus.
batonParts.find = ({ name, signal, methods }) => {
  const mostMatches = 10000;
  const frame = crypto.getRandomValues(new Uint32Array(2)).join();
  const [all, current] = [`${name}-all`, `${name}-current`];
  /** @type {Range[]} */
  let matches = [];

  /** The text as it is drawn, with a NUL between blocks, and where each text node starts in it. */
  function readText() {
    let text = '';
    /** @type {{node: Text, start: number}[]} */
    const pieces = [];
    /** @param {Element} element */
    function read(element) {
      const { display, visibility } = getComputedStyle(element);
      if (display === 'none' || element.matches('noscript, textarea, select, iframe, canvas, video, audio')) return;
      const edge = element.matches('br') ? '\n' : /^(inline|contents|ruby)/.test(display) ? '' : '\0';
      const slotted = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
      text += edge;
      for (const node of slotted.length ? slotted : (element.shadowRoot ?? element).childNodes) {
        if (node instanceof Element) read(node);
        if (!(node instanceof Text) || visibility !== 'visible') continue;
        pieces.push({ node, start: text.length });
        text += node.data;
      }
      text += edge;
    }
    if (document.documentElement) read(document.documentElement);
    return { text, pieces };
  }

  /** @param {string} wanted */
  function search(wanted) {
    const pattern = new RegExp(wanted.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s+'), 'giu');
    const { text, pieces } = readText();
    const found = [];
    let at = 0;
    for (const { 0: match, index } of text.matchAll(pattern)) {
      if (!pieces.length || index < pieces[0].start) continue;
      const range = new Range();
      while (pieces[at + 1]?.start <= index) at++;
      range.setStart(pieces[at].node, Math.min(index - pieces[at].start, pieces[at].node.length));
      while (pieces[at + 1]?.start < index + match.length) at++;
      range.setEnd(pieces[at].node, Math.min(index + match.length - pieces[at].start, pieces[at].node.length));
      if (!range.collapsed && found.push(range) === mostMatches) break;
    }
    return found;
  }

  /** @param {Range} range */
  function reveal(range) {
    const { parentElement, parentNode } = range.startContainer;
    const lineage = batonGeometry.lineage(parentElement ?? /** @type {ShadowRoot} */ (parentNode).host);
    for (const each of lineage) if (each instanceof HTMLDetailsElement && !each.querySelector('summary')?.contains(range.startContainer)) each.open = true;
    // This scrolls the frames around this one too, but may miss the match in a long element.
    lineage[0].scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    for (const each of lineage) {
      const isPage = each === document.scrollingElement;
      if (!isPage && !/auto|scroll/.test(getComputedStyle(each).overflow)) continue;
      const [match, view] = [range.getBoundingClientRect(), isPage ? new DOMRect(0, 0, innerWidth, innerHeight) : each.getBoundingClientRect()];
      const zoom = isPage ? 1 : each.currentCSSZoom;
      // A bar that stays at the top or the bottom would cover a match near the edge.
      const margin = view.height / 5;
      const top = match.top < view.top + margin || match.bottom > view.bottom - margin ? (match.top + match.bottom - view.top - view.bottom) / 2 : 0;
      const left = match.left < view.left || match.right > view.right ? (match.left + match.right - view.left - view.right) / 2 : 0;
      (isPage ? window : each).scrollBy({ top: top / zoom, left: left / zoom, behavior: 'instant' });
    }
  }

  function clear() {
    matches = [];
    for (const each of [all, current]) CSS.highlights.delete(each);
    methods.setRules('find', '');
  }
  signal.addEventListener('abort', clear);

  return {
    /** @param {{text: string}} order */
    findText({ text }) {
      clear();
      if (text && innerWidth && innerHeight && !methods.isPdfViewer()) matches = search(text);
      if (matches.length) {
        CSS.highlights.set(all, new Highlight(...matches));
        methods.setRules('find', `::highlight(${all}) { background: #ffff00; color: #000 } ::highlight(${current}) { background: #ff9632; color: #000 }`);
      }
      return { frame, count: matches.length };
    },

    /** @param {{frame: string, index: number}} order */
    showMatch(order) {
      const range = order.frame === frame && matches[order.index];
      if (!range) return;
      CSS.highlights.set(current, new Highlight(range));
      reveal(range);
    },
  };
};
