// Reports what can be done in a frame, and takes in the reports of its own frames. See core/chromium/drive/Observation.
globalThis.batonObserve ??= (() => {
  const { lineage, reach, inParent } = batonGeometry;
  const { isVisible } = batonLocators;
  const roles = 'button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option combobox textbox searchbox slider spinbutton treeitem';
  const interactive = `a[href], button, input, select, textarea, summary, [onclick], [tabindex]:not([tabindex^="-"], iframe),
    [contenteditable]:not([contenteditable=false]), ${roles.split(' ').map((role) => `[role=${role}]`)}`;
  const states = ['actionable', 'covered', 'disabled', 'offscreen'];
  const longestText = 4000;

  /** @type {Map<Element, Survey>} */
  let children = new Map();
  /** @type {Element[]} */
  let listed = [];
  /** @type {WeakMap<Element, string>} By these the broker knows an element again in the next survey. */
  const keys = new WeakMap();

  /** @param {Element} element */
  function keyOf(element) {
    const key = keys.get(element) ?? crypto.getRandomValues(new Uint32Array(2)).join();
    keys.set(element, key);
    return key;
  }

  const tidy = (/** @type {string} */ text, /** @type {number} */ longest) => text.replace(/\s+/g, ' ').trim().slice(0, longest).toWellFormed();
  const boxOf = (/** @type {DOMRect} */ box) => ({ x: Math.round(box.x), y: Math.round(box.y), w: Math.round(box.width), h: Math.round(box.height) });

  /**
   * What a person would read there, less what anybody has typed.
   * @param {Element} root
   */
  function textOf(root, longest = longestText) {
    let text = '';
    /** @param {Node} node */
    function read(node) {
      if (node instanceof Text) text += node.data.replace(/\s+/g, ' ');
      if (!(node instanceof Element) || node.matches('textarea, select, :read-write')) return;
      const { display, visibility } = getComputedStyle(node);
      if (visibility !== 'visible' || (display !== 'contents' && !node.checkVisibility())) return;
      const gap = node.localName === 'br' ? '\n' : display === 'contents' || display === 'inline' ? '' : display.startsWith('inline') ? ' ' : '\n';
      const slotted = node instanceof HTMLSlotElement ? node.assignedNodes({ flatten: true }) : undefined;
      text += gap + (children.get(node)?.text ?? '') + (node instanceof HTMLInputElement && node.type === 'submit' ? node.value : '');
      for (const child of slotted ?? (node.shadowRoot ?? node).childNodes) {
        if (text.length > longest) break;
        read(child);
      }
      text += gap;
    }
    read(root);
    return text.replace(/\s*\n\s*/g, '\n').replace(/ +/g, ' ').trim().slice(0, longest).toWellFormed();
  }

  /**
   * @param {Layer} layer
   * @param {Layer[]} all
   * @returns {Overlay}
   */
  function describeLayer(layer, all) {
    const { element, share } = layer;
    const text = layer.text || all.find(({ backdrop }) => backdrop === layer)?.text;
    const name = element.ariaLabel || element.getAttribute('title') || text || '';
    return { kind: element.localName === 'iframe' ? 'iframe' : share >= 90 ? 'modal' : 'banner', name: tidy(name, 60), coverPct: Math.round(share), blocking: share >= 60 };
  }

  /** @param {Order} order */
  function survey({ frame, cap }) {
    const root = document.body ?? document.documentElement;
    const elements = root && innerWidth > 0 ? [...batonLocators.elementsOf(root)] : [];
    const text = root ? textOf(root) : '';
    const layers = batonLayers(elements, textOf);
    const all = [...layers.values()];
    const big = all.filter(({ isListed }) => isListed);
    const overlays = big.map((layer) => describeLayer(layer, all));
    const signs = batonWalls.signs(elements, text);
    const isChallenge = batonWalls.readsAsCaptcha(text);

    /** @param {Element | undefined} element */
    const layerOf = (element) => (layers.size ? lineage(element).map((each) => layers.get(each)).find(Boolean) : undefined);
    /** @param {Layer | undefined} layer */
    const indexOf = (layer) => [layer, layer?.backdrop].map((each) => big.findIndex((other) => other === each)).find((index) => index >= 0);
    /** @param {Element} element */
    const guards = (element) => lineage(element).some(batonWalls.isCaptcha) || batonWalls.readsAsCaptcha(layerOf(element)?.text ?? '');

    /**
     * @param {Element} element
     * @param {DOMRect} [box]
     * @returns {Pick<Action, 'state' | 'occludedBy'>}
     */
    function stateOf(element, box) {
      const { point, cover } = reach(element, box);
      if (!cover) return { state: point ? 'actionable' : 'offscreen' };
      const index = indexOf(layerOf(cover));
      const kind = cover.localName === 'iframe' ? 'iframe' : index === undefined ? 'element' : 'overlay';
      const name = overlays[index ?? -1]?.name ?? tidy(cover.getAttribute('title') ?? layerOf(cover)?.text ?? textOf(cover), 60);
      return { state: 'covered', occludedBy: { kind, name: name || undefined } };
    }

    // What floats comes first, so that no cap can hide the way out of it. Past the cap nothing is hit-tested.
    const candidates = elements.filter((each) => each.matches(interactive));
    const view = new DOMRect(0, 0, innerWidth, innerHeight);
    const urgent = new Set(candidates.filter((each) => each === signs.code || layerOf(each)));
    let total = candidates.filter((each) => each.checkVisibility({ visibilityProperty: true })).length;
    const found = [];
    let actionable = 0;
    for (const element of [...urgent, ...candidates.filter((each) => !urgent.has(each))]) {
      if ((found.length >= cap && !batonGeometry.clip(element.getBoundingClientRect(), view)) || !isVisible(element)) continue;
      found.push({ element, ...(batonLocators.isDisabled(element) ? { state: 'disabled' } : stateOf(element)) });
      if (found.at(-1)?.state === 'actionable' && ++actionable === cap) break;
    }
    const kept = found.sort((a, b) => states.indexOf(a.state) - states.indexOf(b.state)).slice(0, cap);
    listed = kept.map(({ element }) => element);
    /** @type {Action[]} */
    const actions = kept.map(({ element, ...state }, index) => ({
      ...state,
      role: batonLocators.roleOf(element) ?? (element.matches(':read-write') ? 'textbox' : null),
      name: tidy(batonLocators.nameOf(element) || element.getAttribute('name') || '', 100),
      tag: element.tagName.toUpperCase(),
      box: boxOf(element.getBoundingClientRect()),
      overlayIndex: indexOf(layerOf(element)),
      own: { frame, key: keyOf(element), index, floats: !!layerOf(element), guarded: guards(element), isCode: element === signs.code },
    }));

    const walls = {
      ...signs,
      code: !!signs.code,
      captcha: signs.captcha || isChallenge || all.some((layer) => batonWalls.readsAsCaptcha(layer.text)),
      consent: all.some(({ consent }) => consent),
      blocked: all.some(({ consent, share, backdrop }) => consent && (backdrop?.share ?? share) >= 60),
    };
    for (const [element, child] of children) {
      // The frame of a check that asks nothing.
      if (!isVisible(element) || element.matches('[src*="size=invisible"]')) continue;
      const [layer, share] = [layerOf(element), batonGeometry.shareOf(element.getBoundingClientRect())];
      const inner = child.overlays.map((each) => ({ ...each, coverPct: Math.round(each.coverPct * share) }));
      const lifted = layer ? [] : inner.filter(({ coverPct }) => coverPct > 25);
      // In another origin's frame, only a plain request for consent is surely no CAPTCHA.
      const isForeign = child.origin !== origin && !batonWalls.asksForConsent(child.text);
      const guarded = guards(element) || child.walls.captcha || isForeign;
      total += child.total;
      for (const action of child.actions) {
        const box = inParent(action.box, element);
        const at = lifted.indexOf(inner[action.overlayIndex ?? -1]);
        const own = { ...action.own, floats: action.own.floats || !!layer, guarded: action.own.guarded || guarded };
        const state = action.state === 'actionable' ? stateOf(element, box) : {};
        actions.push({ ...action, ...state, box: boxOf(box), overlayIndex: at < 0 ? indexOf(layer) : overlays.length + at, own });
      }
      for (const each of lifted) overlays.push({ ...each, kind: each.coverPct >= 90 ? each.kind : 'banner', blocking: each.coverPct >= 60 });
      for (const sign of /** @type {const} */ (['captcha', 'solved', 'code', 'login', 'consent'])) walls[sign] ||= child.walls[sign];
    }
    children = new Map();
    const rank = (/** @type {Action} */ action) => 2 * states.indexOf(action.state) + (action.own.floats || action.own.isCode ? 0 : 1);
    return { origin, title: document.title, text, overlays, walls, total, actions: actions.sort((a, b) => rank(a) - rank(b)).slice(0, cap) };
  }

  return {
    survey,
    textOf,
    adopt: (report, frame) => void children.set(frame, report),

    name({ refs }) {
      batonLocators.refs.clear();
      for (const [ref, index] of Object.entries(refs)) batonLocators.refs.set(ref, listed[index]);
      listed = [];
    },
  };
})();
