// Tells which fields hold a secret, and remembers those that a person types in, so that they can be emptied.
batonParts.secrets = ({ on, send, signal }) => {
  const secretPurpose = /password|one-time-code|\bcc-/i;
  const secretName = /pass(word|wd|code|phrase)?\b|pwd|otp|mfa|2fa|code\b|\bpin\b|cv[cv]|card|secret|token/i;
  const cardOrCode = /^(\d[ -]?){13,19}$|^\d{3}[ -]?\d{3}$/;
  /** @type {WeakSet<Node>} */
  const known = new WeakSet();
  /** @type {Set<HTMLInputElement | HTMLTextAreaElement>} */
  const typedIn = new Set();

  /** @param {HTMLInputElement | HTMLTextAreaElement} field */
  function isSecret(field) {
    const words = `${field.name} ${field.id}`.replace(/_|(?<=[a-z])(?=[A-Z])/g, ' ');
    const secret =
      known.has(field) ||
      field.type === 'password' ||
      field.maxLength === 1 || // one box of a code
      getComputedStyle(field).getPropertyValue('-webkit-text-security') !== 'none' ||
      secretPurpose.test(field.getAttribute('autocomplete') ?? '') ||
      secretName.test(`${words} ${field.placeholder} ${batonLocators.nameOf(field)}`) ||
      cardOrCode.test(field.value);
    if (secret) known.add(field);
    return secret;
  }

  // A password stays one when the page unmasks it.
  const unmasking = new MutationObserver((changes) => {
    for (const { target, oldValue } of changes) {
      if (oldValue !== 'password') continue;
      known.add(target);
      send('secret', {});
    }
  });
  unmasking.observe(document, { subtree: true, attributeFilter: ['type'], attributeOldValue: true });
  signal.addEventListener('abort', () => unmasking.disconnect());

  // Before the input too, since the page's own handlers may move the focus or unmask the field.
  for (const type of /** @type {const} */ (['beforeinput', 'input'])) {
    on(type, (_, field) => {
      const isField = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
      if (!isField || typedIn.has(field) || ['checkbox', 'radio'].includes(field.type) || !isSecret(field)) return;
      typedIn.add(field);
      if (field.type !== 'password') send('secret', {});
    });
  }

  return {
    isSecret,
    showsSecret: () => [...typedIn].some((field) => field.value && field.type !== 'password' && field.checkVisibility()),
    emptySecrets() {
      for (const field of typedIn) {
        field.value = '';
        // Frameworks keep a copy of the value until they hear of the change.
        field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
      }
    },
  };
};
