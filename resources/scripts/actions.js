// Readies elements for an agent's input, which the broker then sends as real events. See core/chromium/drive/Elements.
globalThis.batonActions ??= (() => {
  const { find, isVisible } = batonLocators;
  /** Keys would fill these in the order of the browser's locale, if at all. */
  const picked = 'select, input:is([type=color], [type=range], [type^=date], [type=time], [type=month], [type=week])';

  /** @param {Target} target */
  function first(target) {
    const all = find(target);
    return /** @type {HTMLElement | undefined} */ (all.find(isVisible) ?? all[0]);
  }

  /** @param {HTMLElement} element */
  const fieldOf = (element) => (element instanceof HTMLLabelElement && element.control) || element;

  /** A frame that is out of view draws nothing, hence the time limit. */
  const nextDrawing = () =>
    new Promise((drawn) => {
      requestAnimationFrame(drawn);
      setTimeout(drawn, 100);
    });

  /** @param {Element | undefined} cover */
  const covered = (cover) => ({ problem: cover ? `is covered by <${cover.localName}>` : 'is out of view' });

  return {
    look({ target }) {
      const element = first(target);
      return element && { visible: isVisible(element), hidden: document.hidden };
    },

    async aim({ target, typing }) {
      const element = first(target);
      if (!element || !isVisible(element)) return { problem: 'is not visible' };
      if (batonLocators.isDisabled(element)) return { problem: 'is disabled' };
      if (typing && !fieldOf(element).matches(`:read-write, ${picked}`)) return { problem: 'takes no text' };
      if (window !== top || !batonGeometry.reach(element).point) element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
      await nextDrawing();
      const place = JSON.stringify(element.getBoundingClientRect());
      await nextDrawing();
      if (place !== JSON.stringify(element.getBoundingClientRect())) return { problem: 'is moving' };
      const { point, cover } = batonGeometry.reach(element);
      return point ?? covered(cover);
    },

    lift({ x, y }, frame) {
      const { point, cover } = batonGeometry.reach(frame, batonGeometry.inParent({ x: x - 0.5, y: y - 0.5, w: 1, h: 1 }, frame));
      return point ?? covered(cover);
    },

    isHovered({ target }) {
      const element = first(target);
      // In a page with no doctype, a bare :hover matches only links.
      return !!element && (element.matches(`${CSS.escape(element.localName)}:hover`) || !!element.querySelector('slot:hover'));
    },

    isInReach({ target }) {
      const element = first(target);
      return !!element && isVisible(element) && !!batonGeometry.reach(element).point;
    },

    focus({ target, replacing, text }) {
      const field = /** @type {HTMLInputElement} */ (fieldOf(first(target) ?? document.body));
      field.focus();
      if (text !== undefined && field.matches(picked)) {
        const option = [...field.querySelectorAll('option')].find(({ value, label }) => value === text || label === text);
        const before = field.value;
        field.value = option?.value ?? text;
        if (!option && field.value !== text.toLowerCase() && field.value !== text) return (field.value = before), 'refused';
        for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
        return 'set';
      }
      if (replacing && field.isContentEditable) getSelection()?.selectAllChildren(field);
      else if (replacing) field.select();
      return field.matches(':focus-within') || field.isContentEditable ? 'focused' : 'unfocused';
    },

    text({ target }) {
      const element = first(target);
      return element?.innerText ?? element?.textContent ?? '';
    },
  };
})();
