// Playwright's selectors: parts such as `text=Save`, `//td` or CSS, joined by `>>`. It throws as css.js does.
globalThis.batonEngines ??= (() => {
  /** @typedef {(found: Scope[]) => Scope[]} Part */

  const isQuoted = (/** @type {string} */ text) => /^(["'])[^]*\1$/.test(text);
  const unquoted = (/** @type {string} */ text) => (isQuoted(text) ? text.slice(1, -1).replace(/\\([^])/g, '$1') : text);

  /** @param {string} text */
  function patternOf(text) {
    const [, source, flags] = /^\/([^]*)\/([^/]*)$/.exec(text) ?? [];
    return source === undefined ? undefined : new RegExp(source, flags);
  }

  /** @param {string} selector */
  function piecesOf(selector) {
    const pieces = [''];
    let quote = '';
    for (const [each] of selector.matchAll(/\\[^]|>>|[^]/g)) {
      const last = pieces[pieces.length - 1];
      if (each === '>>' && !quote) pieces.push('');
      else pieces[pieces.length - 1] += each;
      if (each === quote) quote = '';
      // In `text=It's here`, the mark opens nothing.
      else if (!quote && /^["'`]$/.test(each) && !/^\s*text\s*=[^]/.test(last)) quote = each;
    }
    return pieces.map((piece) => piece.trim());
  }

  /**
   * @param {string} expression
   * @returns {(scope: Scope) => Element[]}
   */
  function byXPath(expression) {
    const absolute = document.createExpression(expression);
    absolute.evaluate(document.createElement('p'), XPathResult.ORDERED_NODE_SNAPSHOT_TYPE); // Throws unless it gives nodes.
    const relative = expression.startsWith('/') && expression !== '/' ? document.createExpression(`.${expression}`) : absolute;
    return (scope) => {
      const nodes = relative.evaluate(scope, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
      return Array.from({ length: nodes.snapshotLength }, (_, index) => nodes.snapshotItem(index)).filter((node) => node instanceof Element);
    };
  }

  /**
   * @param {string} text
   * @returns {(scope: Scope) => Element[]}
   */
  function byText(text) {
    const test = batonCss.textTest(isQuoted(text) ? 'exact' : 'innermost', patternOf(text) ?? unquoted(text));
    return (scope) => [...(scope instanceof Element ? [scope] : []), ...batonCss.within(scope)].filter(test);
  }

  /** @type {Record<string, (element: any) => unknown>} */
  const states = {
    checked: (element) => (element.matches('input:is([type=checkbox], [type=radio])') ? (element.indeterminate ? 'mixed' : element.checked) : (element.ariaChecked ?? false)),
    disabled: (element) => batonLocators.isDisabled(element),
    expanded: (element) => (element.localName === 'details' ? element.open : element.ariaExpanded),
    level: (element) => /^h([1-6])$/.exec(element.localName)?.[1] ?? element.ariaLevel,
    pressed: (element) => element.ariaPressed ?? false,
    selected: (element) => (element.localName === 'option' ? element.selected : (element.ariaSelected ?? false)),
  };

  /**
   * @param {string} operator
   * @param {string} value
   * @returns {(element: Element) => boolean}
   */
  function nameTest(operator, value) {
    const nameOf = (/** @type {Element} */ element) => batonCss.tidy(batonLocators.nameOf(element));
    const pattern = patternOf(value);
    if (pattern) return (element) => nameOf(element).search(pattern) >= 0;
    const [, text = value, flag] = /^(["'][^]*["'])\s*([is])$/i.exec(value) ?? [];
    const cased = (/** @type {string} */ each) => (flag?.toLowerCase() === 'i' ? each.toLowerCase() : each);
    const wanted = cased(batonCss.tidy(unquoted(text)));
    /** @type {Record<string, (name: string) => boolean>} */
    const comparisons = { '=': (name) => name === wanted, '*=': (name) => name.includes(wanted), '^=': (name) => name.startsWith(wanted), '$=': (name) => name.endsWith(wanted) };
    if (!comparisons[operator]) throw batonCss.unsupported(`[name${operator}]`);
    return (element) => comparisons[operator](cased(nameOf(element)));
  }

  /** @param {Element} element */
  function isExposed(element) {
    const box = element.localName === 'option' ? (element.closest('select') ?? element) : element;
    return !element.closest('[aria-hidden=true]') && box.checkVisibility({ visibilityProperty: true });
  }

  /**
   * @param {string} description Such as `button[name="Save"]`.
   * @returns {(scope: Scope) => Element[]}
   */
  function byRole(description) {
    const [role = '', ...brackets] = batonCss.tokensOf(description).filter((each) => each.trim());
    if (!/^[\w-]+$/.test(role)) throw new SyntaxError('no role');
    let withHidden = false;
    const tests = brackets.map((bracket) => {
      const parsed = /^\[\s*([\w-]+)\s*(?:(\W?=)([^]+))?\]$/.exec(bracket);
      if (!parsed) throw new SyntaxError('not an attribute');
      const [name, operator = '', value] = [parsed[1], parsed[2], parsed[3]?.trim() ?? 'true'];
      if (name === 'name') return nameTest(operator, value);
      if (name !== 'include-hidden' && !Object.hasOwn(states, name)) throw batonCss.unsupported(`[${name}]`);
      if (operator.length > 1 || !(name === 'level' ? /^\d+$/ : /^(true|false|mixed)$/).test(unquoted(value))) throw new SyntaxError('not a state');
      withHidden ||= name === 'include-hidden' && value === 'true';
      return (/** @type {Element} */ element) => name === 'include-hidden' || String(states[name](element)) === unquoted(value);
    });
    return (scope) => batonCss.within(scope).filter((element) => batonLocators.roleOf(element) === role.toLowerCase() && (withHidden || isExposed(element)) && tests.every((test) => test(element)));
  }

  /** @param {Scope[]} found */
  function inPageOrder(found) {
    const chosen = new Set(found);
    return chosen.size < 2 ? [...chosen] : batonCss.within(document).filter((element) => chosen.has(element));
  }

  /**
   * @param {string} engine
   * @param {string} body
   * @returns {Part}
   */
  function partOf(engine, body) {
    const search = (/** @type {(scope: Scope) => Element[]} */ find) => (/** @type {Scope[]} */ found) => inPageOrder(found.flatMap((scope) => find(scope)));
    switch (engine) {
      case 'css':
        return search(batonCss.compile(body));
      case 'text':
        return search(byText(body));
      case 'xpath':
        return search(byXPath(body));
      case 'role':
        return search(byRole(body));
      case 'id':
      case 'data-testid':
      case 'data-test-id':
      case 'data-test':
        return search((scope) => batonCss.within(scope).filter((element) => element.getAttribute(engine) === body));
      case 'nth':
        if (!/^-?\d+$/.test(body.trim())) throw new SyntaxError('not an index');
        return (found) => found.slice(Number(body), Number(body) + 1 || undefined);
      case 'visible':
        if (body !== 'true' && body !== 'false') throw new SyntaxError('neither true nor false');
        return (found) => found.filter((each) => each instanceof Element && String(batonLocators.isVisible(each)) === body);
      default:
        throw batonCss.unsupported(`${engine}=`);
    }
  }

  /**
   * @param {string[]} pieces
   * @returns {Part}
   */
  function chainOf([piece, ...others]) {
    const implied = isQuoted(piece) ? 'text' : /^(\(*\/\/|\.\.)/.test(piece) ? 'xpath' : 'css';
    const [, star, engine = implied, body = piece] = /^(\*?)([\w:+-]+)\s*=([^]*)$/.exec(piece) ?? [];
    const part = partOf(engine, body);
    if (others.length === 0) return part;
    const rest = chainOf(others);
    // A star marks the part whose elements are meant. Those after it only have to match.
    return star ? (found) => part(found).filter((each) => rest([each]).length > 0) : (found) => rest(part(found));
  }

  return {
    find: (selector) => chainOf(piecesOf(selector))([document]).filter((each) => each instanceof Element),

    faultOf(selector) {
      try {
        chainOf(piecesOf(selector));
        return undefined;
      } catch (error) {
        return { form: /** @type {{cause?: string}} */ (error).cause };
      }
    },
  };
})();
