// Finds where a one-time code goes, and readies that for each of its keys. See core/chromium/drive/Code.
globalThis.batonCodes ??= (() => {
  const typable = 'input:is(:not([type]), [type=text], [type=tel], [type=number], [type=password]):is(:read-write, [maxlength="1"])';
  const widestBox = 90;
  const fewestBoxes = 3;

  /** @param {HTMLInputElement} field */
  const isBox = (field) => batonLocators.isVisible(field) && (field.maxLength === 1 || (field.offsetWidth <= widestBox && field.maxLength !== 2));

  /** @param {Element} parent */
  const fieldsIn = (parent) => /** @type {HTMLInputElement[]} */ ([parent, parent.shadowRoot ?? []].flat().flatMap((root) => [...batonLocators.elementsOf(root)]).filter((each) => each.matches(typable)));

  /** @param {HTMLInputElement} field */
  function rowOf(field) {
    if (!isBox(field)) return [field];
    const isBeside = (/** @type {Element} */ other) => Math.abs(other.getBoundingClientRect().top - field.getBoundingClientRect().top) < field.offsetHeight / 2;
    // The widest reach, since the boxes may come in groups.
    const boxes = fieldsIn(batonGeometry.lineage(field).slice(0, 6).at(-1) ?? field).filter((each) => isBox(each) && (each.maxLength === 1 || isBeside(each)));
    return boxes.length >= fewestBoxes ? boxes : [field];
  }

  /**
   * The target is a field, its label, one of a row of boxes, or something around them.
   * @param {Target} target
   */
  function fieldsOf(target) {
    const named = batonLocators.find(target).flatMap((each) => (each instanceof HTMLLabelElement && each.control ? [each.control] : each.matches(typable) ? [each] : fieldsIn(each)));
    const field = named.find((each) => each.matches(typable) && batonLocators.isVisible(each));
    return field ? rowOf(/** @type {HTMLInputElement} */ (field)) : [];
  }

  /** @type {HTMLInputElement[]} */
  let chosen = [];
  let keysHeard = 0;
  addEventListener('keydown', ({ isTrusted }) => isTrusted && keysHeard++, true);

  return {
    typable,
    rowOf,

    choose({ target }) {
      chosen = fieldsOf(target);
      keysHeard = 0;
      const lasting = target.by === 'ref' && chosen[0] ? batonSelectors.describe(chosen[0]).target : undefined;
      return { origin, fields: chosen.length, longest: chosen[0]?.maxLength, lasting };
    },

    focus({ origin: expected, target, index }) {
      // A framework may draw the boxes anew at each key.
      if (chosen.some(({ isConnected }) => !isConnected)) chosen = fieldsOf(target);
      const field = chosen[chosen.length > 1 ? index : 0];
      // A key that did not arrive went to whoever took the focus, and no second one may.
      if (origin !== expected || !field || keysHeard < index) return false;
      field.focus();
      if (index === 0 || chosen.length > 1) field.select();
      return /** @type {Document} */ (field.getRootNode()).activeElement === field;
    },
  };
})();
