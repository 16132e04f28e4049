// Styles a document without adding an element to it, whatever its content security policy.
batonParts.sheets = ({ signal }) => {
  /** @type {Map<string, CSSStyleSheet>} */
  const sheets = new Map();

  /**
   * Replaces the rules of that name. Empty text removes them.
   * @param {string} name
   * @param {string} rules
   */
  function setRules(name, rules) {
    const others = document.adoptedStyleSheets.filter((each) => each !== sheets.get(name));
    if (sheets.delete(name)) document.adoptedStyleSheets = others;
    if (!rules) return;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(rules);
    sheets.set(name, sheet);
    document.adoptedStyleSheets.push(sheet);
  }

  signal.addEventListener('abort', () => [...sheets.keys()].forEach((name) => setRules(name, '')));
  return { setRules };
};
