// Reports what the browser would ask a person, and carries calls between permissions.js and the broker. The page can
// forge all that comes from there.
batonParts.questions = ({ name, on, send, signal }) => {
  const longestCall = 1000;
  const reportingInterval = 1000;
  const needingClick = ['storage-access', 'idle-detection', 'local-fonts', 'window-management'];
  const ofPage = ['geolocation', 'camera', 'microphone', 'notifications', 'midi', 'idle-detection', 'local-fonts', 'window-management'];
  const ofLocalNetwork = ['local-network-access', 'local-network', 'loopback-network'];
  const askable = [...ofPage, 'storage-access', 'clipboard-read'];
  const isSite = isSecureContext && origin !== 'null';
  const policy = Reflect.get(document, 'featurePolicy');

  /** @param {string} feature */
  const policyAllows = (feature) => !policy?.features().includes(feature) || policy.allowsFeature(feature);

  /** @param {string} permission */
  const statusOf = (permission) => navigator.permissions.query({ name: /** @type {PermissionName} */ (permission) }).catch(() => undefined);

  /** @param {object} answer */
  const resume = (answer) => void dispatchEvent(new CustomEvent(`${name}-answer`, { detail: JSON.stringify(answer) }));

  /**
   * Whether the browser would consider the request at all.
   * @param {string} permission
   */
  function mayAskFor(permission) {
    if (!isSite || !policyAllows(permission)) return false;
    if (permission === 'notifications') return [...location.ancestorOrigins].every((above) => above === origin);
    if (permission === 'clipboard-read') return document.hasFocus();
    return !needingClick.includes(permission) || navigator.userActivation.isActive;
  }

  /**
   * @param {number} id
   * @param {unknown[]} wanted
   */
  async function consider(id, wanted) {
    const all = askable.filter((permission) => wanted.includes(permission));
    if (!all.every(mayAskFor) || (all.includes('storage-access') && (all.length > 1 || (await document.hasStorageAccess())))) return resume({ id });
    // Some editors answer a paste by reading the clipboard, which tells them nothing new.
    if (globalThis.batonPasted && all.join() === 'clipboard-read') return resume({ id, allowed: true, text: globalThis.batonPasted.text });
    const states = (await Promise.all(all.map(statusOf))).map((status) => status?.state);
    const names = all.filter((permission, index) => states[index] !== 'granted' || permission === 'clipboard-read');
    if (names.length) send('permission', { id, origin, names, denied: states.includes('denied') });
    else resume({ id });
  }

  addEventListener(name, (event) => {
    const { detail } = /** @type {CustomEvent} */ (event);
    if (typeof detail !== 'string' || detail.length > longestCall) return;
    event.preventDefault();
    const { id, names, feature } = JSON.parse(detail);
    if (Number.isInteger(id) && Array.isArray(names)) consider(id, names).catch(() => resume({ id }));
    else if (navigator.userActivation.isActive) send('refused', { feature });
  }, { signal });
  signal.addEventListener('abort', () => dispatchEvent(new Event(`${name}-end`)));

  /**
   * A browser that nobody sees denies a request at once, so a denial shows that the page has asked.
   * @param {string} permission
   */
  async function watchForDenial(permission) {
    const status = await statusOf(permission);
    const report = async () => {
      // An agent that grants some permissions denies all the others, even this one, for which no page has to ask.
      if (status?.state !== 'denied' || (await statusOf('background-sync'))?.state === 'denied') return;
      send('permission', { origin, names: [ofLocalNetwork.includes(permission) ? ofLocalNetwork[0] : permission] });
    };
    status?.addEventListener('change', report, { signal });
    await report();
  }
  if (isSite && window === top) [...ofPage, ...ofLocalNetwork].filter(policyAllows).forEach(watchForDenial);

  // This keeps the browser from starting a program, or asking whether to.
  Reflect.get(globalThis, 'navigation')?.addEventListener('navigate', (/** @type {Event & {destination: {url: string}}} */ event) => {
    const { url } = event.destination;
    if (!event.isTrusted || /^(https?|about|blob|data|file|filesystem|javascript|view-source|devtools|chrome[a-z-]*):/.test(url)) return;
    event.preventDefault();
    send('app link', { url });
  }, { signal });

  let lastReport = -Infinity;
  for (const type of /** @type {const} */ (['pointerdown', 'pointerup', 'keydown', 'keyup'])) {
    on(type, () => {
      if (performance.now() - lastReport < reportingInterval) return;
      lastReport = performance.now();
      send('input', {});
    });
  }

  /**
   * A request that can never succeed. The browser says first if the frame has another one pending.
   * @param {AbortSignal} [abort]
   */
  const tryKey = (abort) => navigator.credentials.get({ signal: abort, publicKey: { challenge: new Uint8Array(16), rpId: '/' } }).catch((error) => error.name);
  const hasKeyRequest = async () => isSite && policyAllows('publickey-credentials-get') && (await tryKey()) === 'OperationError';

  return {
    resume,
    hasKeyRequest,

    /** Aborting any request cancels the one that the frame has pending. */
    async endKeyRequest() {
      if (!(await hasKeyRequest())) return;
      const stop = new AbortController();
      tryKey(stop.signal);
      stop.abort();
    },

    /** Whether loading the document again would give the same document. */
    isUntouched() {
      const fields = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll('textarea, input:not([type=checkbox], [type=radio])'));
      const hasMoved = window === top && performance.getEntriesByType('navigation')[0]?.name !== location.href;
      return !hasMoved && ['pointerdown', 'keydown', 'input'].every((type) => !performance.eventCounts.get(type)) && [...fields].every((field) => field.value === field.defaultValue);
    },
  };
};
