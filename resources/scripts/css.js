// CSS as Playwright reads it: with its pseudo-classes for text and visibility, and combinators that enter open shadow roots.
// A selector that is not valid throws. If one form is to blame, the error's `cause` names it.
globalThis.batonCss ??= (() => {
  /** @typedef {(element: Element, scope: Scope) => boolean} Test */
  /** @typedef {{combinator: string, test: Test}[]} Steps */

  const quoted = String.raw`"(?:\\[^]|[^"\\])*"|'(?:\\[^]|[^'\\])*'`;
  const escape = String.raw`\\[\da-f]{1,6}\s?|\\[^]`;
  const token = new RegExp(String.raw`${quoted}|/\*[^]*?\*/|(?:::?)?(?:[-\w\u0080-\uffff]|${escape})+|\s+|[^]`, 'gi');
  const isQuoted = new RegExp(`^(?:${quoted})$`);

  const isNative = (/** @type {string} */ selector) => CSS.supports(`selector(:not(${selector}))`);
  const tidy = (/** @type {string} */ text) => text.replace(/[\u200b\u00ad]/g, '').replace(/\s+/g, ' ').trim();
  const unsupported = (/** @type {string} */ form) => new SyntaxError('unsupported', { cause: form });

  /**
   * Cuts a selector into words and signs. Each bracket is one item, with all that it holds.
   * @param {string} selector
   */
  function tokensOf(selector) {
    /** @type {string[]} */
    const tokens = [];
    const open = [];
    for (const [each] of selector.matchAll(token)) {
      if (each.startsWith('/*')) continue;
      if (open.length > 0 || (each === '(' && tokens.at(-1)?.startsWith(':'))) tokens[tokens.length - 1] += each;
      else tokens.push(each);
      if (each === '(' || each === '[') open.push(each === '(' ? ')' : ']');
      else if ((each === ')' || each === ']') && open.pop() !== each) throw new SyntaxError('a bracket too many');
    }
    if (open.length > 0) throw new SyntaxError('an open bracket');
    return tokens;
  }

  /** @param {string} list */
  function itemsOf(list) {
    const items = [''];
    for (const each of tokensOf(list)) {
      if (each === ',') items.push('');
      else items[items.length - 1] += each;
    }
    return items.map((item) => item.trim());
  }

  /**
   * @param {string} list
   * @param {number} most
   */
  function stringsOf(list, most) {
    const items = itemsOf(list);
    if (items.length > most || !items.every((item) => isQuoted.test(item))) throw new SyntaxError('not a string');
    const unescaped = (/** @type {string} */ each) => (/^\\[\da-f]/i.test(each) ? String.fromCodePoint(parseInt(each.slice(1), 16)) : each[1]);
    return items.map((item) => item.slice(1, -1).replace(new RegExp(escape, 'gi'), unescaped));
  }

  /**
   * An element's text, and the runs of it that are directly its own. A field's value is no part of either.
   * @returns {(node: Element | ShadowRoot) => {all: string, own: string[]} | undefined} Nothing for what is never shown.
   */
  function textReader() {
    const known = new Map();
    /** @param {Element | ShadowRoot} node */
    return function read(node) {
      if (node instanceof Element && (['script', 'noscript', 'style'].includes(node.localName) || document.head?.contains(node))) return undefined;
      if (node instanceof HTMLInputElement && ['submit', 'button'].includes(node.type)) return { all: node.value, own: [node.value] };
      if (!known.has(node)) {
        const runs = [''];
        let all = '';
        for (const child of node.childNodes) {
          if (child instanceof Text) runs[runs.length - 1] += child.data;
          else if (child instanceof Element) runs.push('');
          all += child instanceof Text ? child.data : child instanceof Element ? (read(child)?.all ?? '') : '';
        }
        if (node instanceof Element && node.shadowRoot) all += read(node.shadowRoot)?.all;
        known.set(node, { all, own: runs.filter(Boolean) });
      }
      return known.get(node);
    };
  }

  /**
   * @param {'contains' | 'innermost' | 'exact'} kind
   * @param {string | RegExp} wanted
   * @returns {(element: Element) => boolean}
   */
  function textTest(kind, wanted) {
    const read = textReader();
    const text = tidy(String(wanted));
    /** @param {Element | ShadowRoot | null} node */
    function has(node) {
      const found = node && read(node);
      if (!found) return false;
      if (wanted instanceof RegExp) return found.all.search(wanted) >= 0;
      if (kind === 'exact') return (found.own.length > 0 ? found.own : ['']).some((run) => tidy(run) === text);
      return tidy(found.all).toLowerCase().includes(text.toLowerCase());
    }
    return (element) => has(element) && (kind !== 'innermost' || ![...element.children, element.shadowRoot].some(has));
  }

  /**
   * @param {Scope} node
   * @param {string} combinator
   * @returns {Iterable<Element>}
   */
  function* reachedFrom(node, combinator) {
    if (node instanceof Document) {
      if (combinator === ' ') yield* batonLocators.elementsOf(node);
      else if (node.documentElement) yield* reachedFrom(node.documentElement, combinator);
    } else if (combinator === 'self') {
      yield node;
    } else if (combinator === '+' || combinator === '~') {
      for (let next = node.nextElementSibling; next; next = combinator === '~' ? next.nextElementSibling : null) yield next;
    } else {
      for (const root of node.shadowRoot ? [node.shadowRoot, node] : [node]) yield* combinator === '>' ? root.children : batonLocators.elementsOf(root);
    }
  }

  /**
   * @param {Steps} steps
   * @param {Scope} scope
   */
  function follow(steps, scope) {
    /** @type {Scope[]} */
    let found = [scope];
    for (const { combinator, test } of steps) {
      /** @type {Set<any>} */
      const reached = new Set();
      // What lies beyond a node that has been reached has been reached with it.
      const isTransitive = combinator === ' ' || combinator === '~';
      for (const node of found) if (!(isTransitive && reached.has(node))) for (const each of reachedFrom(node, combinator)) reached.add(each);
      found = [...reached].filter((element) => test(element, scope));
    }
    return /** @type {Element[]} */ (found);
  }

  /**
   * @param {(scope: Scope) => Element[]} find
   * @returns {Test}
   */
  function amongThoseOf(find) {
    /** @type {Map<Scope, Set<Element>>} */
    const known = new Map();
    return (element, scope) => !!(known.get(scope) ?? known.set(scope, new Set(find(scope))).get(scope))?.has(element);
  }

  /**
   * @param {string} list
   * @returns {Test}
   */
  function anyOf(list) {
    const tests = itemsOf(list).map(stepsOf).map((steps) => (steps.length === 1 && steps[0].combinator === ' ' ? steps[0].test : amongThoseOf((scope) => follow(steps, scope))));
    return (element, scope) => tests.some((test) => test(element, scope));
  }

  /**
   * @param {string} pseudo Such as `:has-text("Save")`.
   * @returns {Test}
   */
  function pseudoTest(pseudo) {
    const [, name, given = ''] = /^([^(]+)(?:\(([^]*)\))?$/.exec(pseudo) ?? [];
    switch (name.toLowerCase()) {
      case ':has-text':
        return textTest('contains', stringsOf(given, 1)[0]);
      case ':text':
        return textTest('innermost', stringsOf(given, 1)[0]);
      case ':text-is':
        return textTest('exact', stringsOf(given, 1)[0]);
      case ':text-matches': {
        const [source, flags] = stringsOf(given, 2);
        return textTest('innermost', new RegExp(source, flags));
      }
      case ':visible':
        if (given) throw new SyntaxError('an argument');
        return batonLocators.isVisible;
      case ':scope':
        return (element, scope) => element === (scope instanceof Document ? scope.documentElement : scope);
      case ':is':
      case ':where':
        return anyOf(given);
      case ':has': {
        const all = itemsOf(given).map(stepsOf);
        return (element) => all.some((steps) => follow(steps, element).length > 0);
      }
      case ':not': {
        // Recordings name the top of a shadow root as `:not(* > *)`, so plain CSS keeps its meaning here.
        if (isNative(given) && !/:(has|scope)\b/i.test(given)) break;
        const test = anyOf(given);
        return (element, scope) => !test(element, scope);
      }
      case ':nth-match': {
        const items = itemsOf(given);
        const place = items.pop() ?? '';
        if (!/^[1-9]\d*$/.test(place)) throw new SyntaxError('not a place');
        const test = anyOf(items.join());
        return amongThoseOf((scope) => follow([{ combinator: ' ', test }], scope).slice(Number(place) - 1, Number(place)));
      }
    }
    if (!isNative(pseudo)) throw unsupported(pseudo.endsWith(')') ? `${name}()` : name);
    return (element) => element.matches(pseudo);
  }

  /**
   * @param {string} selector With no comma.
   * @returns {Steps}
   */
  function stepsOf(selector) {
    /** @type {{combinator: string, plain: string, pseudos: string[]}[]} */
    const compounds = [];
    let combinator = ' ';
    for (const each of tokensOf(selector)) {
      if (!each.trim()) {
        combinator ||= ' ';
      } else if (['>', '+', '~'].includes(each)) {
        if (combinator.trim()) throw new SyntaxError('two combinators');
        combinator = each;
      } else {
        if (combinator) compounds.push({ combinator, plain: '', pseudos: [] });
        combinator = '';
        const last = compounds[compounds.length - 1];
        if (/^:./.test(each)) last.pseudos.push(each);
        else last.plain += each;
      }
    }
    if (combinator) throw new SyntaxError('nothing to match');
    return compounds.map(({ combinator, plain, pseudos }, index) => {
      if (plain && !isNative(plain)) throw new SyntaxError('not CSS');
      const tests = pseudos.map(pseudoTest);
      return {
        combinator: index === 0 && combinator === ' ' && pseudos.includes(':scope') ? 'self' : combinator,
        test: (element, scope) => (!plain || element.matches(plain)) && tests.every((test) => test(element, scope)),
      };
    });
  }

  return {
    tidy,
    tokensOf,
    textTest,
    unsupported,
    within: (scope) => [...reachedFrom(scope, ' ')],

    compile(selector) {
      const list = itemsOf(selector).map(stepsOf);
      const isPlain = isNative(selector) && !/:scope\b/i.test(selector);
      return (scope) => {
        const followed = () => list.flatMap((steps) => follow(steps, scope));
        if (!isPlain || scope !== document) return followed();
        // The browser is quicker, and knows forms such as `:host`.
        const all = [...batonLocators.elementsOf(document)];
        const native = all.filter((element) => element.matches(selector));
        return all.some(({ shadowRoot }) => shadowRoot) ? [...native, ...followed()] : native;
      };
    },
  };
})();
