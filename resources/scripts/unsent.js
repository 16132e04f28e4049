// Tells whether a person has written something in the focused textarea or editor that is still there.
batonParts.unsent = ({ on, focused, kept }) => {
  /**
   * What each held before they first worked in it.
   * @type {WeakMap<Element, string>}
   */
  const original = (kept.originalTexts ??= new WeakMap());

  /**
   * Undefined unless it is a multi-line field.
   * @param {Element | null} element
   * @returns {string | undefined}
   */
  function textOf(element) {
    // Some search boxes are textareas.
    if (!(element instanceof HTMLElement) || element.matches('[aria-multiline=false], [role=combobox], [role=searchbox]')) return undefined;
    if (element instanceof HTMLTextAreaElement) return element.value;
    return Reflect.get(element, 'editContext')?.text ?? (element.isContentEditable ? element.innerText : undefined);
  }

  function noteWork() {
    const field = focused();
    if (!field || original.has(field)) return;
    const text = textOf(field);
    if (text !== undefined) original.set(field, text);
  }

  // An editor may take a key or a paste for itself, and then no input event comes.
  on('keydown', ({ key }) => key.length === 1 && noteWork());
  on('contextmenu', noteWork);
  on('compositionstart', noteWork);
  on('beforeinput', noteWork);

  return {
    hasUnsentText() {
      const field = focused();
      if (!field || !original.has(field) || !document.hasFocus()) return false;
      // Editors keep a character of no width in an empty line.
      const text = textOf(field) ?? '';
      return /[^\s\u200b]/.test(text) && text !== original.get(field);
    },
  };
};
