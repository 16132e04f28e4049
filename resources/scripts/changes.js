// Reports when the result of `batonLocators.look` changes, so that the broker need not poll for it.
globalThis.batonChanges ??= (() => {
  /** A wait ends by itself, so that a broker that has gone leaves nothing running. */
  const longestWaitMs = 60_000;
  const shortestGapMs = 50;
  /** Some changes cause no event: an edited style rule, a new shadow root, a box that a script ticks. */
  const shortestRecheckMs = 1000;
  const longestRecheckMs = 5000;
  /** These can change what matches or what is visible, with no change to the DOM. */
  const rootEvents = [
    'readystatechange', 'load', 'error', 'input', 'change', 'reset', 'toggle', 'focusin', 'focusout', 'pointerover', 'pointerout',
    'transitionend', 'transitioncancel', 'animationstart', 'animationend', 'animationcancel', 'fullscreenchange',
  ];
  const windowEvents = ['resize', 'hashchange'];
  /** @type {Map<string, () => void>} The function that ends each wait, by the id of its watch. */
  const waits = new Map();

  /**
   * @param {Look} look
   * @param {Partial<Look>} known
   */
  const isSame = (look, known) => look.attached === known.attached && look.visible === known.visible && look.parsed === known.parsed;

  /**
   * @param {string} id
   * @param {Target} target
   * @param {Look} known
   * @param {(look: Look) => void} answer
   */
  function wait(id, target, known, answer) {
    const listening = new AbortController();
    const options = { capture: true, passive: true, signal: listening.signal };
    const observer = new MutationObserver(checkSoon);
    /** @type {WeakSet<Node>} */
    const observed = new WeakSet();
    const expiry = setTimeout(() => end(batonLocators.look(target)), longestWaitMs);
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    let isCheckDue = false;
    let restUntil = 0;

    /** @param {Look} look */
    function end(look) {
      waits.delete(id);
      listening.abort();
      observer.disconnect();
      clearTimeout(timer);
      clearTimeout(expiry);
      answer(look);
    }

    /** @param {Node} root */
    function observe(root) {
      if (observed.has(root)) return;
      observed.add(root);
      observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
      for (const type of rootEvents) root.addEventListener(type, checkSoon, options);
    }

    /** The pauses grow with the time that a check takes, so that a large page is not slowed down. */
    function check() {
      const start = performance.now();
      const look = batonLocators.look(target);
      if (!isSame(look, known)) return end(look);
      observe(document);
      for (const { shadowRoot } of batonLocators.elementsOf(document)) if (shadowRoot) observe(shadowRoot);
      const cost = performance.now() - start;
      isCheckDue = false;
      restUntil = start + Math.max(shortestGapMs, 10 * cost);
      timer = setTimeout(check, Math.min(longestRecheckMs, Math.max(shortestRecheckMs, 100 * cost)));
    }

    function checkSoon() {
      // The browser delays the timers of a hidden page, so the broker sets the pace there.
      if (document.hidden) return end(batonLocators.look(target));
      if (isCheckDue) return;
      isCheckDue = true;
      clearTimeout(timer);
      timer = setTimeout(check, restUntil - performance.now());
    }

    waits.set(id, () => end(known));
    for (const type of windowEvents) addEventListener(type, checkSoon, options);
    check();
  }

  return {
    next({ id, target, known }) {
      waits.get(id)?.();
      const look = batonLocators.look(target);
      // Where scripts are turned off, no timer or observer runs, and the broker has to keep asking.
      if (!isSame(look, known) || matchMedia('(scripting: none)').matches) return look;
      return new Promise((resolve) => wait(id, target, look, resolve));
    },
    stop: ({ id }) => waits.get(id)?.(),
  };
})();
