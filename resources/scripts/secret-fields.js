// Remembers the secret fields that a person types in, so that they can be emptied.
// It runs in Baton's isolated world of every frame, once for each takeover.
(() => {
  // Leaving is asynchronous, so the next takeover's copy can arrive before the last one's has left.
  if (globalThis.batonSecretFields) return globalThis.batonSecretFields.join();

  const secretPurpose = /password|one-time-code|\bcc-/i;
  const secretName = /pass(word|wd|code|phrase)?\b|pwd|otp|mfa|2fa|code\b|\bpin\b|cv[cv]|card|secret|token/i;

  /** @type {Set<HTMLInputElement>} */
  const typedIn = new Set();
  const listening = new AbortController();
  let takeovers = 1;

  /** @param {HTMLInputElement} field */
  const isSecret = (field) =>
    field.type === 'password' ||
    field.maxLength === 1 || // one box of a code
    secretPurpose.test(field.getAttribute('autocomplete') ?? '') ||
    secretName.test(`${field.name} ${field.id}`);

  /** @param {Event} event */
  function remember(event) {
    const field = event.composedPath()[0];
    if (event.isTrusted && field instanceof HTMLInputElement && isSecret(field)) typedIn.add(field);
  }

  // Before the input, since the page's own handlers may move the focus or unmask the field.
  addEventListener('beforeinput', remember, { capture: true, signal: listening.signal });

  globalThis.batonSecretFields = {
    join() {
      takeovers++;
      typedIn.clear();
    },
    empty() {
      for (const field of typedIn) {
        field.value = '';
        // Frameworks keep a copy of the value until they hear of the change.
        field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
      }
    },
    leave() {
      if (--takeovers > 0) return;
      listening.abort();
      globalThis.batonSecretFields = undefined;
    },
  };
})();
