// Tells which fields hold a secret, and remembers those that a person types in, so that they can be emptied.
batonParts.secrets = ({ on, send, signal, kept }) => {
  const secretPurpose = /password|one-time-code|\bcc-/i;
  const secretName = /pass(word|wd|code|phrase)?\b|pwd|otp|mfa|2fa|code\b|\bpin\b|\bdigit\b|cv[cv]|card|expir|secret|token/i;
  const cardOrCode = /^(\d[ -]?){13,19}$|^\d{3}[ -]?\d{3}$/;
  const typable = 'textarea, input:not([type=checkbox], [type=radio], [type=hidden], [type=file], [type=button], [type=submit])';
  /** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */
  /** @type {WeakSet<Node>} */
  const known = (kept.known ??= new WeakSet());
  /** @type {Set<Field>} */
  const typedIn = (kept.typedIn ??= new Set());

  /** @param {Element} element A field, a select or an editor. */
  function isSecret(element) {
    const read = (/** @type {string} */ name) => element.getAttribute(name) ?? '';
    const words = `${read('name')} ${element.id}`.replace(/_|\d+\b|(?<=[a-z])(?=[A-Z])/g, ' ');
    const label = element.matches('input, textarea, select') ? batonLocators.nameOf(element) : read('aria-label');
    const secret =
      known.has(element) ||
      element.matches('[type=password], [maxlength="1"]') ||
      getComputedStyle(element).getPropertyValue('-webkit-text-security') !== 'none' ||
      secretPurpose.test(read('autocomplete')) ||
      secretName.test(`${words} ${read('placeholder')} ${label}`) ||
      cardOrCode.test(element.matches(typable) ? /** @type {Field} */ (element).value : '');
    if (secret) known.add(element);
    return secret;
  }

  // A password stays one when the page unmasks it.
  const unmasking = new MutationObserver((changes) => {
    for (const { target, oldValue } of changes) if (oldValue === 'password') known.add(target);
  });
  unmasking.observe(document, { subtree: true, attributeFilter: ['type'], attributeOldValue: true });
  signal.addEventListener('abort', () => unmasking.disconnect());

  /** @param {Element} element */
  function noteTyping(element) {
    const field = /** @type {Field} */ (element);
    if (!element.matches(typable) || typedIn.has(field) || !isSecret(field)) return;
    typedIn.add(field);
    send('secret', {});
  }

  // Before the input too, since the page's own handlers may move the focus, unmask the field or fill it themselves.
  on('keydown', ({ key }, element) => key.length === 1 && noteTyping(element));
  on('beforeinput', (_, element) => noteTyping(element));
  on('input', (_, element) => noteTyping(element));

  /** Those that were typed in, and those that the page has filled from them: a copy, or the other boxes of a code. */
  function holders() {
    if (!typedIn.size) return [];
    const values = new Set([...typedIn].map(({ value }) => value));
    const fields = /** @type {Field[]} */ (batonLocators.find({ by: 'css', selector: typable, exact: false }));
    const filled = fields.filter((field) => (field.value.length === 1 ? isSecret(field) : values.has(field.value)));
    return [...new Set([...typedIn, ...filled])].filter(({ value }) => value);
  }

  function emptySecrets() {
    for (const field of holders()) {
      field.value = '';
      // Frameworks keep a copy of the value until they hear of the change.
      field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
    }
  }

  // Or going back would show them.
  on('pagehide', emptySecrets);

  return {
    isSecret,
    noteTyping,
    emptySecrets,
    showsSecret: () => holders().some((field) => field.type !== 'password' && field.checkVisibility()),
  };
};
