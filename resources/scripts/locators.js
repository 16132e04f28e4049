// Finds elements as a person would name them, through open shadow roots. A `css` target needs css.js and engines.js.
globalThis.batonLocators ??= (() => {
  /** Roles that elements have without saying so. The first match counts. */
  const implicitRoles = Object.entries({
    button: 'button, input:is([type=button], [type=submit], [type=reset], [type=image], [type=file])',
    link: 'a[href], area[href]',
    checkbox: 'input[type=checkbox]',
    radio: 'input[type=radio]',
    slider: 'input[type=range]',
    spinbutton: 'input[type=number]',
    searchbox: 'input[type=search]',
    listbox: 'select:is([multiple], [size])',
    combobox: 'select, input[list]',
    textbox: 'textarea, input:not([type=hidden])',
    heading: 'h1, h2, h3, h4, h5, h6',
    img: 'img:not([alt=""])',
    list: 'ul, ol, menu',
    listitem: 'li',
    option: 'option',
    dialog: 'dialog',
    navigation: 'nav',
    main: 'main',
    banner: 'header',
    contentinfo: 'footer',
    complementary: 'aside',
    article: 'article',
    form: 'form',
    group: 'fieldset, details',
    table: 'table',
    row: 'tr',
    columnheader: 'th',
    cell: 'td',
    paragraph: 'p',
    progressbar: 'progress',
    status: 'output',
  });
  const notText = 'head, script, style, noscript, template';
  /** @type {Map<string, Element>} */
  const refs = new Map();

  /**
   * @param {ParentNode} root
   * @returns {Generator<Element>}
   */
  function* elementsOf(root) {
    for (const element of root.querySelectorAll('*')) {
      yield element;
      if (element.shadowRoot) yield* elementsOf(element.shadowRoot);
    }
  }

  /** @param {Element} element */
  const roleOf = (element) =>
    element.getAttribute('role')?.trim().split(/\s+/)[0] || implicitRoles.find(([, selector]) => element.matches(selector))?.[0];

  /**
   * What an element reads as. Of an input, only a button's caption counts, never what was typed.
   * @param {Node} node
   * @returns {string}
   */
  function textOf(node, withEditors = false) {
    if (node instanceof Text) return node.data;
    if (!(node instanceof Element) || node.matches(`${notText}, textarea, select, datalist`)) return '';
    if (node instanceof HTMLInputElement) return ['button', 'submit', 'reset'].includes(node.type) ? node.value : '';
    if (!withEditors && node instanceof HTMLElement && node.isContentEditable) return '';
    const children = node instanceof HTMLSlotElement ? node.assignedNodes({ flatten: true }) : node.childNodes;
    return Array.from(children, (child) => textOf(child, withEditors)).join('');
  }

  /** @param {Element} element */
  function nameOf(element) {
    const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    const ids = element.getAttribute('aria-labelledby')?.split(/\s+/) ?? [];
    const labels = /** @type {HTMLInputElement} */ (element).labels ?? [];
    const candidates = [
      ids.flatMap((id) => root.getElementById(id) ?? []).map((label) => textOf(label)).join(' '),
      element.getAttribute('aria-label'),
      Array.from(labels, (label) => textOf(label)).join(' '),
      element.getAttribute('alt'),
      textOf(element),
      element.querySelector('img[alt]')?.getAttribute('alt'),
      element.getAttribute('title'),
      element.getAttribute('placeholder'),
    ];
    return candidates.find((text) => text?.trim()) ?? '';
  }

  /**
   * @param {Target} target
   * @returns {(element: Element) => boolean}
   */
  function matcherOf(target) {
    const tidy = (/** @type {string} */ text) => text.replace(/\s+/g, ' ').trim();
    const wanted = tidy((target.by === 'role' ? target.name : target.text) ?? '');
    const reads = (/** @type {string} */ text) =>
      target.exact ? tidy(text) === wanted : tidy(text).toLowerCase().includes(wanted.toLowerCase());
    const hasText = (/** @type {Element} */ element) => reads(textOf(element, true));
    switch (target.by) {
      case 'ref':
        return (element) => element === refs.get(target.ref ?? '');
      case 'testid':
        return (element) => element.getAttribute('data-testid') === target.testId;
      case 'placeholder':
        return (element) => reads(element.getAttribute('placeholder') ?? '');
      case 'role':
        return (element) => roleOf(element) === target.role?.toLowerCase() && (!wanted || reads(nameOf(element)));
      default:
        // By text: the innermost element with the text, and not each of its ancestors.
        return (element) => !element.closest(notText) && hasText(element) && !Array.from(element.children).some(hasText);
    }
  }

  /** @param {Element} element */
  function isVisible(element) {
    const { width, height } = element.getBoundingClientRect();
    // A frame that its parent hides has no viewport.
    return innerWidth > 0 && width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true });
  }

  /** @param {Target} target */
  function find(target) {
    const all = target.by === 'css' ? batonEngines.find(target.selector ?? '') : Array.from(elementsOf(document)).filter(matcherOf(target));
    if (target.at === undefined) return all;
    const chosen = all.at(target.at === 'last' ? -1 : target.at);
    return chosen ? [chosen] : [];
  }

  return {
    refs,
    find,
    elementsOf,
    roleOf,
    nameOf,
    isVisible,
    isDisabled: (element) => element.matches(':disabled') || !!element.closest('[aria-disabled=true]'),
    look(target) {
      const found = find(target);
      return { attached: found.length > 0, visible: found.some(isVisible), parsed: document.readyState !== 'loading' };
    },
    faultOf: (target) => (target.by === 'css' ? batonEngines.faultOf(target.selector ?? '') : undefined),
  };
})();
