// Finds what floats above a page, and tells an overlay from an application's own frame or background.
globalThis.batonLayers ??= (() => {
  const { lineage, clip, topAt } = batonGeometry;
  const declared = 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true]';
  const listedAbove = 25;
  const witnesses = 40;

  /** @param {Element} element */
  function isRaised(element) {
    const style = getComputedStyle(element);
    const { position } = style;
    const raised = position === 'fixed' || (position === 'absolute' && (Number(style.zIndex) > 0 || element.matches(declared)));
    return raised && element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  }

  /**
   * A wrapper that lets the pointer through only places what is in it.
   * @param {Element} element
   * @returns {Element[]}
   */
  const solidParts = (element) => (getComputedStyle(element).pointerEvents === 'none' ? [...element.children].flatMap(solidParts) : [element]);

  /** @param {Element} element */
  const isContent = (element) => element.matches('input, button, select, textarea, img, iframe, canvas') || [...element.childNodes].some((node) => node instanceof Text && node.data.trim());

  /**
   * The page goes on outside an overlay, and none of it is drawn on top.
   * @param {Element} layer
   * @param {Element[]} elements
   * @param {Set<Element>} floating
   */
  function liesOnPage(layer, elements, floating) {
    const area = layer.getBoundingClientRect();
    let [seen, found] = [0, false];
    for (const element of elements) {
      const box = clip(element.getBoundingClientRect());
      const line = box && isContent(element) ? lineage(element) : [layer];
      if (!box || line.includes(layer) || !batonLocators.isVisible(element)) continue;
      const shared = clip(box, area);
      const top = lineage(shared && topAt({ x: shared.left + shared.width / 2, y: shared.top + shared.height / 2 }));
      const inFlow = !line.some((each) => floating.has(each));
      if (inFlow && top.includes(element)) return false;
      found ||= inFlow || top.includes(layer);
      if (++seen === witnesses) break;
    }
    return found;
  }

  return (elements, textOf) => {
    const floating = new Set(elements.filter(isRaised).flatMap(solidParts));
    /** @type {Map<Element, Layer>} */
    const layers = new Map();
    for (const element of floating) {
      const box = clip(element.getBoundingClientRect());
      if (!box || lineage(element).some((each) => layers.has(each))) continue;
      // A modal dialog's backdrop covers everything.
      const share = element.matches('dialog:modal') ? 100 : 100 * batonGeometry.shareOf(box);
      const text = textOf(element);
      const consent = batonWalls.asksForConsent(text, element);
      const isListed = share > listedAbove;
      const isOverlay = element.matches(declared) || (isListed ? liesOnPage(element, elements, floating) || (consent && text.length < 1000) : consent);
      // A small layer above an overlay is its dialog.
      const backdrop = [...layers.values()].findLast((each) => each.isListed && !each.text && clip(box, each.element.getBoundingClientRect()));
      if (isOverlay || (backdrop && batonGeometry.reach(element).point)) layers.set(element, { element, share, text, consent, isListed, backdrop });
    }
    return layers;
  };
})();
