// WebAuthn's extensions, for credentials.js. credProtect goes to the key. For those that do not, the page gets
// the errors and results that a browser gives with a key that lacks them.
/* exported credentialExtensions */

const credentialExtensions = (() => {
  /** @typedef {Record<string, any>} Inputs The `extensions` of a call. */

  const protections = new Map([
    [undefined, 'unspecified'],
    ['userVerificationOptional', 'optional'],
    ['userVerificationOptionalWithCredentialIDList', 'optional_with_id'],
    ['userVerificationRequired', 'required'],
  ]);

  /**
   * @param {unknown} condition
   * @param {string} message
   */
  function refuseIf(condition, message, name = 'NotSupportedError') {
    if (condition) throw new DOMException(message, name);
  }

  /** @param {string | undefined} appId */
  const checkAppId = (appId) => refuseIf(appId && !URL.canParse(appId), 'The AppID is not a URL.', 'SyntaxError');

  /** @param {unknown} value */
  const isGiven = (value) => value !== undefined;

  return {
    /**
     * Throws if they are wrong or cannot be met. Gives their fields of the protocol's KeyRequest.
     * @param {Inputs} inputs
     */
    ofRegistration({ appid, appidExclude, largeBlob, prf, credentialProtectionPolicy: policy, enforceCredentialProtectionPolicy: enforces }) {
      refuseIf(isGiven(appid), '"appid" is only for signing in.');
      checkAppId(appidExclude);
      refuseIf(isGiven(largeBlob?.read) || isGiven(largeBlob?.write), 'A large blob is read or written only when signing in.');
      refuseIf(isGiven(prf?.evalByCredential), '"evalByCredential" is only for signing in.');
      refuseIf(!protections.has(policy), 'The protection policy is not a known one.');
      refuseIf(largeBlob?.support === 'required', 'No key that stores large blobs is available.', 'NotAllowedError');
      return { protection: protections.get(policy), enforces_protection: Boolean(enforces) };
    },

    /**
     * Throws if they are wrong.
     * @param {Inputs} inputs
     * @param {string[]} allowed The ids of the credentials that may sign in, in base64url.
     */
    checkSignIn({ appid, credProps, largeBlob, prf }, allowed) {
      checkAppId(appid);
      refuseIf(credProps, '"credProps" is only for registering.');
      refuseIf(isGiven(largeBlob?.support), 'Support for large blobs is asked for only when registering.');
      refuseIf(isGiven(largeBlob?.write) && largeBlob.read, 'A large blob cannot be both read and written.');
      refuseIf(isGiven(largeBlob?.write) && allowed.length !== 1, 'A large blob is written for exactly one credential.');
      refuseIf(isGiven(prf?.evalByCredential) && !allowed.length, '"evalByCredential" needs "allowCredentials".');
      refuseIf(Object.keys(prf?.evalByCredential ?? {}).some((id) => !allowed.includes(id)), '"evalByCredential" names a credential that is not allowed.', 'SyntaxError');
    },

    /**
     * @param {Inputs} inputs
     * @param {boolean} resident
     */
    registrationResults: ({ credProps, largeBlob, prf, hmacCreateSecret, credBlob }, resident) => ({
      ...(credProps && { credProps: { rk: resident } }),
      ...(largeBlob?.support && { largeBlob: { supported: false } }),
      ...(prf && { prf: { enabled: false } }),
      ...(hmacCreateSecret && { hmacCreateSecret: false }),
      ...(credBlob && { credBlob: false }),
    }),

    /** @param {Inputs} inputs */
    signInResults: ({ appid, largeBlob, prf }) => ({
      ...(appid && { appid: false }),
      ...(largeBlob?.read && { largeBlob: {} }),
      ...(largeBlob?.write && { largeBlob: { written: false } }),
      ...(prf && { prf: {} }),
    }),
  };
})();
