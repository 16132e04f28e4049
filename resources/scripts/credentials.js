// Stands in for navigator.credentials while an operator is in control. It runs in the page's own world, so
// nothing that it says is trusted: see keys.js and core/chromium/assist/SecurityKeys.
/* exported relayCredentials */
/* global credentialExtensions */

/** @param {{name: string}} order */
const relayCredentials = ({ name }) => {
  if (!globalThis.PublicKeyCredential) return;
  // Chromium's bounds for a timeout, in milliseconds.
  const [shortestTime, longestTime] = [3 * 60_000, 20 * 3_600_000];
  const wishes = ['discouraged', 'preferred', 'required'];
  const transports = ['usb'];
  let lastId = 0;

  const notAllowed = () => new DOMException('The operation either timed out or was not allowed.', 'NotAllowedError');

  /** @param {BufferSource} source */
  function encode(source) {
    if (Object.prototype.toString.call(source) !== '[object ArrayBuffer]' && !ArrayBuffer.isView(source)) throw new TypeError('An id or a challenge must be an ArrayBuffer or a view of one.');
    const bytes = ArrayBuffer.isView(source) ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength) : new Uint8Array(source);
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  }

  /** @param {string} text */
  const decode = (text) => (text ? Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (letter) => letter.charCodeAt(0)).buffer : null);

  /**
   * @template {object} T
   * @param {T} dictionary
   * @param {(keyof T & string)[]} members
   */
  function having(dictionary, ...members) {
    const missing = members.find((member) => dictionary?.[member] === undefined);
    if (missing) throw new TypeError(`The required member "${missing}" is undefined.`);
    return dictionary;
  }

  /** @param {PublicKeyCredentialDescriptor[] | undefined} list */
  const idsOf = (list) => Array.from(list ?? [], (each) => encode(having(each, 'type').id));

  /** @param {PublicKeyCredentialParameters[]} given */
  function algorithmsOf(given) {
    const all = Array.from(given, (each) => having(each, 'type', 'alg'));
    const usable = all.filter(({ type }) => type === 'public-key').map(({ alg }) => alg | 0);
    if (all.length && !usable.length) throw new DOMException('No entry of pubKeyCredParams has the type "public-key".', 'NotSupportedError');
    return all.length ? usable : [-7, -257];
  }

  /** @param {number | undefined} timeout The browser reads it as an unsigned 32-bit number. */
  const timeFor = (timeout) => (timeout === undefined ? longestTime : Math.min(Math.max(timeout >>> 0, shortestTime), longestTime));

  /**
   * @param {string | undefined} wish
   * @param {string} otherwise
   */
  const known = (wish, otherwise) => wishes.find((each) => each === wish) ?? otherwise;

  /** @param {PublicKeyCredentialRequestOptions} options */
  function signInOf({ rpId, challenge, allowCredentials, userVerification, extensions }) {
    const request = { rp_id: rpId, challenge: encode(challenge), credentials: idsOf(allowCredentials), verification: known(userVerification, 'preferred') };
    credentialExtensions.checkSignIn(extensions ?? {}, request.credentials);
    return request;
  }

  /** @param {PublicKeyCredentialCreationOptions} options */
  function registrationOf({ rp, user, challenge, pubKeyCredParams, excludeCredentials, authenticatorSelection: wanted, attestation, extensions }) {
    const request = {
      creates: true,
      rp_id: rp.id,
      rp_name: String(having(rp, 'name').name),
      challenge: encode(challenge),
      credentials: idsOf(excludeCredentials),
      verification: known(wanted?.userVerification, 'preferred'),
      user_id: encode(user.id),
      user_name: String(having(user, 'name').name),
      user_display_name: String(having(user, 'displayName').displayName),
      algorithms: algorithmsOf(pubKeyCredParams),
      resident_key: known(wanted?.residentKey, wanted?.requireResidentKey ? 'required' : 'discouraged'),
      attests: ['indirect', 'direct', 'enterprise'].includes(attestation ?? 'none'),
      ...credentialExtensions.ofRegistration(extensions ?? {}),
    };
    // The operator's machine lends its security keys, and not itself.
    if (wanted?.authenticatorAttachment === 'platform') throw notAllowed();
    return request;
  }

  /**
   * An instance of one of the browser's classes, whose own members stand in for those of the class.
   * @param {{prototype: object}} kind
   * @param {object} members
   */
  const instanceOf = (kind, members) => Object.create(kind.prototype, Object.fromEntries(Object.entries(members).map(([key, value]) => [key, { value, configurable: true, writable: true }])));

  /**
   * @param {Record<string, any>} result The protocol's KeyResult.
   * @param {AuthenticationExtensionsClientInputs | undefined} extensions
   */
  function credentialOf(result, extensions) {
    const { id, client_data: clientDataJSON, authenticator_data: authenticatorData, attestation: attestationObject, public_key: publicKey, algorithm: publicKeyAlgorithm, signature } = result;
    const [response, json] = attestationObject
      ? [
          instanceOf(AuthenticatorAttestationResponse, {
            clientDataJSON: decode(clientDataJSON),
            attestationObject: decode(attestationObject),
            getAuthenticatorData: () => decode(authenticatorData),
            getPublicKey: () => decode(publicKey),
            getPublicKeyAlgorithm: () => publicKeyAlgorithm,
            getTransports: () => [...transports],
          }),
          { attestationObject, publicKey, publicKeyAlgorithm, transports },
        ]
      : [
          instanceOf(AuthenticatorAssertionResponse, { clientDataJSON: decode(clientDataJSON), authenticatorData: decode(authenticatorData), signature: decode(signature), userHandle: decode(result.user_handle) }),
          { signature, ...(result.user_handle && { userHandle: result.user_handle }) },
        ];
    const getClientExtensionResults = () => (attestationObject ? credentialExtensions.registrationResults(extensions ?? {}, result.resident) : credentialExtensions.signInResults(extensions ?? {}));
    const common = { id, type: 'public-key', authenticatorAttachment: 'cross-platform' };
    const toJSON = () => ({ ...common, rawId: id, response: { clientDataJSON, authenticatorData, ...json }, clientExtensionResults: getClientExtensionResults() });
    return instanceOf(PublicKeyCredential, { ...common, rawId: decode(id), response, getClientExtensionResults, toJSON });
  }

  /**
   * Whether Baton has heard it.
   * @param {object} call
   */
  const tell = (call) => !dispatchEvent(new CustomEvent(name, { cancelable: true, detail: JSON.stringify(call) }));

  /**
   * @param {(options: any) => object} requestOf
   * @param {CredentialRequestOptions} options
   * @param {() => Promise<Credential | null>} natively
   */
  const relay = (requestOf, { publicKey, signal }, natively) => new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const id = ++lastId;
    if (!tell({ id, request: requestOf(publicKey) })) return resolve(natively());

    const over = new AbortController();
    const giveUp = (/** @type {unknown} */ reason) => {
      over.abort();
      tell({ id });
      reject(reason);
    };
    const timer = setTimeout(() => giveUp(notAllowed()), timeFor(publicKey?.timeout));
    over.signal.addEventListener('abort', () => clearTimeout(timer));
    signal?.addEventListener('abort', () => giveUp(signal.reason), { signal: over.signal });
    addEventListener(`${name}-end`, () => giveUp(notAllowed()), { signal: over.signal });
    addEventListener(`${name}-answer`, (event) => {
      const answer = JSON.parse(/** @type {CustomEvent} */ (event).detail);
      if (answer.id !== id) return;
      over.abort();
      if (answer.result?.excluded) reject(new DOMException('The key holds a credential that is registered already.', 'InvalidStateError'));
      else if (answer.result) resolve(credentialOf(answer.result, publicKey?.extensions));
      else if (answer.name === 'TypeError') reject(new TypeError(answer.message));
      else reject(answer.name ? new DOMException(answer.message, answer.name) : notAllowed());
    }, { signal: over.signal });
  });

  const container = CredentialsContainer.prototype;
  for (const [method, requestOf] of /** @type {const} */ ([['get', signInOf], ['create', registrationOf]])) {
    const original = container[method];
    const standIn = new Proxy(original, {
      apply(target, self, given) {
        const natively = () => Reflect.apply(target, self, given);
        // A conditional call only offers passkeys in a field's suggestions, and blocks nothing. An immediate one
        // asks only for those that the browser holds itself.
        const { publicKey, mediation, uiMode } = given[0] ?? {};
        const asksForKey = publicKey && mediation !== 'conditional' && ![mediation, uiMode].includes('immediate');
        return asksForKey ? relay(requestOf, given[0], natively) : natively();
      },
    });
    Reflect.set(container, method, standIn);
    addEventListener(`${name}-end`, () => container[method] === standIn && Reflect.set(container, method, original), { once: true });
  }
};
