// Reports what a person does as steps. A step with the id of the one before it replaces that one.
// The broker keeps a value only if its field is `named` or the operator ticks it, and never a `secret` one.
batonParts.recorder = ({ on, send, methods, argument }) => {
  const clickable = 'a[href], button, input, textarea, select, summary, label, [role], [onclick], [tabindex]';
  const picking = 'select, option, input:is([type=file], [type=color], [type=range], [type^=date], [type=time], [type=month], [type=week])';
  const movingKeys = /^(Arrow|Page|Home$|End$| $)/;
  const keypadKey = /^\w$|^\D{0,7}\d\D{0,5}$/;
  const longestValue = 20000;
  const dragDistance = 5;
  const doubleClickTime = 500;
  /** @type {WeakMap<Element, {question: string, about: {id: string, named: boolean}}>} */
  const described = new WeakMap();
  /** @type {{event: PointerEvent, step: object, box: DOMRect} | undefined} */
  let pressed;
  /** @type {{event: PointerEvent, id: string} | undefined} */
  let lastClick;

  const newId = () => crypto.getRandomValues(new Uint32Array(2)).join();

  /** @param {object} step */
  const record = (step) => send('step', { ...step, frame: batonSelectors.framePath() });

  /** @param {Element} field */
  function isNamed(field) {
    /** @type {Target[]} */
    const targets = argument.recordValues ?? [];
    const found = targets.filter((target) => !batonLocators.faultOf(target)).flatMap(batonLocators.find);
    return found.some((element) => element === field || element.closest('label')?.control === field);
  }

  /** @param {Element} field */
  function describeField(field) {
    // A page may use one field for several questions in turn. A count of characters in the label makes no new one.
    const question = [batonLocators.nameOf(field).replace(/\d+/g, ''), field.id, field.getAttribute('name')].join();
    let known = described.get(field);
    if (known?.question !== question) described.set(field, (known = { question, about: { ...batonSelectors.describe(field), id: newId(), named: isNamed(field) } }));
    return known.about;
  }

  /**
   * @param {Element} field
   * @param {object} step
   */
  function recordValue(field, step) {
    const about = describeField(field);
    record({ ...about, ...step, secret: methods.isNeverRecorded(field, about.id) || undefined });
  }

  /** @param {HTMLSelectElement | HTMLInputElement} field */
  function recordChoice(field) {
    if (field instanceof HTMLInputElement && field.files) return recordValue(field, { type: 'upload', values: [...field.files].map(({ name }) => name) });
    const values = field instanceof HTMLSelectElement && field.multiple ? [...field.selectedOptions].map(({ value }) => value) : undefined;
    recordValue(field, { type: 'choose', value: field.value, values });
  }

  on('input', (_, field) => {
    if (field.matches('[type=checkbox], [type=radio]')) return;
    if (field.matches(picking)) return recordChoice(/** @type {HTMLInputElement} */ (field));
    const isField = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
    // What lies in a closed shadow root cannot be told from a password.
    if (!isField && !field.matches(':read-write')) return record({ ...describeField(field), type: 'type', secret: true });
    recordValue(field, { type: 'type', value: (isField ? field.value : /** @type {HTMLElement} */ (field).innerText).slice(0, longestValue) });
  });

  on('keydown', ({ key, shiftKey, isComposing }, element) => {
    // Inside a field, the field's value says it all. No key that types is ever recorded.
    const moves = movingKeys.test(key) && !element.matches(`:read-write, ${picking}`) && element.matches(`body, ${clickable}`);
    const acts = key === 'Tab' || key === 'Escape' || (key === 'Enter' && !element.matches(`textarea, ${picking}`));
    if ((moves || acts) && !isComposing) record({ type: 'key', key, shift: shiftKey || undefined });
  });

  on('pointerdown', (event, exact) => {
    const element = exact.closest(clickable) ?? exact;
    if (element.matches(picking)) return (pressed = undefined);
    const caption = batonLocators.nameOf(element).replace(/\s+/g, ' ').trim() || (element.getAttribute('name') ?? '');
    // The keys of an on-screen keypad would spell a PIN.
    pressed = { event, step: keypadKey.test(caption) ? { secret: true } : batonSelectors.describe(element), box: element.getBoundingClientRect() };
  });

  on('pointerup', (event) => {
    const press = pressed;
    pressed = undefined;
    // Baton lets go of a button outside the page when the operator has left it.
    if (!press || (event.screenX === -1 && event.screenY === -1) || (event.clientX < 0 && event.clientY < 0)) return;
    const isNear = (/** @type {PointerEvent} */ other) => Math.hypot(other.clientX - event.clientX, other.clientY - event.clientY) < dragDistance;
    const pointOf = (/** @type {PointerEvent} */ at) => ('secret' in press.step ? undefined : { x: Math.round(at.clientX - press.box.x), y: Math.round(at.clientY - press.box.y) });
    const step = { ...press.step, offset: pointOf(press.event), button: event.button || undefined };
    if (!isNear(press.event)) return record({ ...step, type: 'drag', to: pointOf(event) });
    const first = lastClick && event.timeStamp - lastClick.event.timeStamp < doubleClickTime && isNear(lastClick.event) ? lastClick : undefined;
    lastClick = first ? undefined : { event, id: newId() };
    record({ ...step, type: first ? 'double_click' : 'click', id: (first ?? lastClick)?.id });
  });

  return { recordChoice };
};
