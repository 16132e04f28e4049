// Holds back the calls for which the browser would show a bubble, while an operator is in control. It runs in the
// page's own world, so nothing that it says is trusted: see questions.js and core/chromium/assist/SitePermissions.
/* exported relayPermissions */

/** @param {{name: string}} order */
const relayPermissions = ({ name }) => {
  if (!isSecureContext) return;
  let lastId = 0;
  /** @type {Map<number, number>} The browser's ids of watched positions, by the ids that the page was given. */
  const watches = new Map();
  const firstWatch = 2 ** 30;

  /**
   * Whether Baton has heard it.
   * @param {object} call
   */
  const tell = (call) => !dispatchEvent(new CustomEvent(name, { cancelable: true, detail: JSON.stringify(call) }));

  /**
   * Gives nothing if no operator is in control any more.
   * @param {string[]} names
   * @returns {Promise<{allowed?: boolean, text?: string} | undefined>}
   */
  const ask = (names) => new Promise((resolve) => {
    const id = ++lastId;
    const over = new AbortController();
    const finish = (/** @type {object | undefined} */ answer) => {
      over.abort();
      resolve(answer);
    };
    addEventListener(`${name}-end`, () => finish(undefined), { signal: over.signal });
    addEventListener(`${name}-answer`, (event) => {
      const answer = JSON.parse(/** @type {CustomEvent} */ (event).detail);
      if (answer.id === id) finish(answer);
    }, { signal: over.signal });
    if (!tell({ id, names })) finish(undefined);
  });

  /**
   * @param {string} path Such as `Clipboard.prototype.read`.
   * @param {(natively: (given?: any[]) => any, given: any[]) => unknown} instead
   * @param {() => boolean} [mustStay]
   */
  function replace(path, instead, mustStay) {
    const steps = path.split('.');
    const method = String(steps.pop());
    const owner = steps.reduce((/** @type {any} */ each, step) => each?.[step], globalThis);
    const original = owner?.[method];
    if (typeof original !== 'function') return;
    const standIn = new Proxy(original, { apply: (target, self, given) => instead((other = given) => Reflect.apply(target, self, other), given) });
    Reflect.set(owner, method, standIn);
    addEventListener(`${name}-end`, () => owner[method] === standIn && !mustStay?.() && Reflect.set(owner, method, original), { once: true });
  }

  for (const [path, permission] of Object.entries({
    'Notification.requestPermission': 'notifications',
    'PushManager.prototype.subscribe': 'notifications',
    'Navigator.prototype.requestMIDIAccess': 'midi',
    'Document.prototype.requestStorageAccess': 'storage-access',
    'IdleDetector.requestPermission': 'idle-detection',
    queryLocalFonts: 'local-fonts',
    getScreenDetails: 'window-management',
  })) {
    replace(path, (natively) => ask([permission]).then(() => natively()));
  }

  replace('MediaDevices.prototype.getUserMedia', (natively, [wanted]) => ask([...(wanted?.video ? ['camera'] : []), ...(wanted?.audio ? ['microphone'] : [])]).then(() => natively()));

  replace('Geolocation.prototype.getCurrentPosition', (natively) => void ask(['geolocation']).then(() => natively()));
  replace('Geolocation.prototype.watchPosition', (natively) => {
    const id = firstWatch + ++lastId;
    watches.set(id, 0);
    ask(['geolocation']).then(() => watches.has(id) && watches.set(id, natively()));
    return id;
  });
  replace('Geolocation.prototype.clearWatch', (natively, [id]) => {
    natively([watches.get(id) ?? id]);
    watches.delete(id);
  }, () => watches.size > 0);

  const asItems = (/** @type {string} */ text) => [new ClipboardItem({ 'text/plain': new Blob([text], { type: 'text/plain' }) })];
  for (const [method, resultOf] of Object.entries({ readText: String, read: asItems })) {
    replace(`Clipboard.prototype.${method}`, async (natively) => {
      const answer = await ask(['clipboard-read']);
      if (answer && !answer.allowed) throw new DOMException('Read permission denied.', 'NotAllowedError');
      return answer ? resultOf(answer.text ?? '') : natively();
    });
  }

  // The page gets what it would get if a person cancelled the browser's chooser.
  for (const [path, feature, error] of [
    ['USB.prototype.requestDevice', 'device', 'NotFoundError'],
    ['Bluetooth.prototype.requestDevice', 'device', 'NotFoundError'],
    ['Serial.prototype.requestPort', 'device', 'NotFoundError'],
    ['HID.prototype.requestDevice', 'device'],
    ['MediaDevices.prototype.getDisplayMedia', 'screen', 'NotAllowedError'],
    ['PaymentRequest.prototype.show', 'payment', 'AbortError'],
  ]) {
    replace(path, async (natively) => {
      if (!tell({ feature })) return natively();
      if (error) throw new DOMException('The request was cancelled.', error);
      return [];
    });
  }
};
