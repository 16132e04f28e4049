// Where elements are, and what a pointer would meet there.
globalThis.batonGeometry ??= (() => {
  /** The middle first. The others get past a label or an icon that lies on it. */
  const spots = [[0.5, 0.5], [0.15, 0.5], [0.85, 0.5], [0.5, 0.15], [0.5, 0.85]];

  /** @param {Element} element */
  const hostOf = (element) => /** @type {ShadowRoot} */ (element.getRootNode()).host;

  /**
   * The element and its ancestors, as they are drawn.
   * @param {Element | undefined} element
   */
  function lineage(element) {
    const all = [];
    for (let each = element; each; each = each.assignedSlot ?? each.parentElement ?? hostOf(each)) all.push(each);
    return all;
  }

  /** @param {Point} point */
  function topAt({ x, y }) {
    let top = document.elementFromPoint(x, y) ?? undefined;
    for (let inner; (inner = top?.shadowRoot?.elementFromPoint(x, y)) && inner !== top && hostOf(inner) === top; ) top = inner;
    return top;
  }

  /**
   * The part of a box that is in view, or inside another box.
   * @param {DOMRect} box
   */
  function clip(box, frame = new DOMRect(0, 0, innerWidth, innerHeight)) {
    const [left, top] = [Math.max(box.left, frame.left), Math.max(box.top, frame.top)];
    const [width, height] = [Math.min(box.right, frame.right) - left, Math.min(box.bottom, frame.bottom) - top];
    return width > 0 && height > 0 ? new DOMRect(left, top, width, height) : undefined;
  }

  /**
   * Whether a click on `top` is a click on the element.
   * @param {Element} element
   * @param {Element | undefined} top
   */
  function answersFor(element, top) {
    const labels = [...(/** @type {HTMLInputElement} */ (element).labels ?? [])];
    // Text in a slot counts as its host's.
    if (top && top === hostOf(element) && element.querySelector('slot')) return true;
    return lineage(top).some((each) => each === element || labels.some((label) => label === each));
  }

  /**
   * @param {Element} element
   * @param {DOMRect} box
   */
  function isScrolledAway(element, box) {
    for (const each of lineage(element).slice(0, -2)) {
      const { overflow, position } = getComputedStyle(each);
      if (overflow !== 'visible' && !clip(box, each.getBoundingClientRect())) return true;
      if (position === 'fixed') break;
    }
    return false;
  }

  return {
    lineage,
    topAt,
    clip,

    shareOf(box) {
      // Without the scroll bars, which nothing can cover.
      const { width, height } = visualViewport ?? { width: innerWidth, height: innerHeight };
      const shown = clip(box, new DOMRect(0, 0, width, height));
      return shown ? (shown.width * shown.height) / (width * height) : 0;
    },

    reach(element, whole) {
      const box = (whole ? [whole] : [...element.getClientRects()]).map((each) => clip(each)).find(Boolean);
      if (!box) return {};
      const points = spots.map(([across, down]) => ({ x: box.left + box.width * across, y: box.top + box.height * down }));
      const point = points.find((each) => answersFor(element, topAt(each)));
      if (point) return { point };
      return isScrolledAway(element, box) ? {} : { cover: topAt(points[0]) };
    },

    inParent({ x, y, w, h }, frame) {
      const outer = frame.getBoundingClientRect();
      const { paddingLeft, paddingTop } = getComputedStyle(frame);
      const scale = outer.width / /** @type {HTMLElement} */ (frame).offsetWidth;
      const [left, top] = [frame.clientLeft + parseFloat(paddingLeft) + x, frame.clientTop + parseFloat(paddingTop) + y];
      return new DOMRect(outer.left + left * scale, outer.top + top * scale, w * scale, h * scale);
    },
  };
})();
