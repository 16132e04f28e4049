// Names an element so that it can be found again in another run.
globalThis.batonSelectors ??= (() => {
  /** Ids that a framework makes up differ from run to run. */
  const generated = /\d{3,}|^[:«_]|[0-9a-f]{8}/i;
  const labelled = 'input, textarea, select, :read-write, [aria-label], [aria-labelledby], [alt]';
  const controls = 'a[href], button, summary, label, [onclick], [role^=menuitem], :is([role=button], [role=link], [role=tab], [role=option], [role=checkbox], [role=radio], [role=switch], [role=treeitem])';
  const mostWordsInCaption = 8;

  const rootOf = (/** @type {Element} */ element) => /** @type {Document | ShadowRoot} */ (element.getRootNode());

  /**
   * The selectors by attribute that match this element alone in its root, the most lasting first.
   * @param {Element} element
   */
  function byAttribute(element) {
    const test = (/** @type {string} */ name) => (element.hasAttribute(name) ? `[${name}="${CSS.escape(element.getAttribute(name) ?? '')}"]` : '');
    const candidates = [
      test('data-testid'),
      element.id && !generated.test(element.id) && `#${CSS.escape(element.id)}`,
      test('name') && element.localName + test('name') + (element.matches('[type=radio], [type=checkbox]') ? test('value') : ''),
    ];
    return candidates.flatMap((selector) => (selector && rootOf(element).querySelectorAll(selector).length === 1 ? [selector] : []));
  }

  /**
   * @param {Element} element
   * @param {boolean} byPlace Without any attribute.
   * @returns {string}
   */
  function pathOf(element, byPlace = false) {
    const [own] = byPlace ? [] : byAttribute(element);
    if (own) return own;
    const place = [...(element.parentNode?.children ?? [])].filter(({ localName }) => localName === element.localName).indexOf(element);
    const step = `${CSS.escape(element.localName)}:nth-of-type(${place + 1})`;
    return element.parentElement ? `${pathOf(element.parentElement, byPlace)} > ${step}` : `${step}:not(* > *)`;
  }

  /**
   * @param {Element} element
   * @returns {string[]}
   */
  function hostsOf(element, byPlace = false) {
    const root = rootOf(element);
    return root instanceof ShadowRoot ? [...hostsOf(root.host, byPlace), pathOf(root.host, byPlace)] : [];
  }

  /**
   * An element's label, or a control's caption. Other text is the page's content, such as a key that is clicked to copy it.
   * @param {Element} element
   */
  function captionOf(element) {
    const name = batonLocators.nameOf(element).replace(/\s+/g, ' ').trim();
    const isControl = element.matches(controls) || getComputedStyle(element).cursor === 'pointer';
    return element.matches(labelled) || (isControl && name.split(' ').length <= mostWordsInCaption) ? name : '';
  }

  return {
    describe(element) {
      const role = batonLocators.roleOf(element);
      const name = captionOf(element);
      /** @type {Target} */
      const named = { by: 'role', role, name, exact: true };
      const isNamed = role && name && name.length <= 100 && batonLocators.find(named).length === 1;
      const css = [...new Set([...byAttribute(element), pathOf(element)])];
      const hosts = hostsOf(element);
      return {
        label: name.slice(0, 80) || element.getAttribute('name') || element.localName,
        target: isNamed ? named : { by: 'css', selector: css[0], exact: false },
        selectors: [...(isNamed ? [[`aria/${name}[role="${role}"]`]] : []), ...css.map((selector) => [...hosts, selector])],
        // The broker falls back on these if the others show what was typed.
        tag: element.localName,
        place: [...hostsOf(element, true), pathOf(element, true)],
      };
    },

    framePath() {
      const path = [];
      for (let frame = /** @type {Window} */ (window); frame !== frame.parent; frame = frame.parent) {
        const siblings = frame.parent;
        path.unshift(Array.from({ length: siblings.length }, (_, i) => siblings[i]).indexOf(frame));
      }
      return path;
    },
  };
})();
