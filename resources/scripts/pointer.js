// Reports what a local browser would show around the pointer and the caret: its shape, its place, a tooltip, a link, a menu.
batonParts.pointer = ({ on, send, focused, signal, methods }) => {
  const textField = 'textarea, input:not([type=button], [type=submit], [type=reset], [type=image], [type=checkbox], [type=radio], [type=file], [type=range], [type=color])';
  const [longestTooltip, longestLink] = [1000, 2000];
  let lastHover = '';
  /** @type {Element | undefined} */
  let menuImage;
  /** @type {OffscreenCanvasRenderingContext2D | null | undefined} */
  let ruler;

  const isEditable = (/** @type {Element} */ element) => element.matches(':read-write');

  /**
   * Under pinch zoom, the picture shows only a part of the area that the page measures from.
   * @param {DOMRect} box
   */
  function inView({ x, y, width, height }) {
    const zoom = methods.inheritedZoom();
    return new DOMRect((x - (visualViewport?.offsetLeft ?? 0)) * zoom, (y - (visualViewport?.offsetTop ?? 0)) * zoom, width * zoom, height * zoom);
  }

  /** @param {Event} event */
  const elementsOf = (event) => event.composedPath().filter((each) => each instanceof Element);

  /** @param {Element[]} path */
  function linkIn(path) {
    const link = path.find((each) => each.matches(':any-link'));
    if (!(link instanceof SVGAElement)) return /** @type {HTMLAnchorElement | undefined} */ (link)?.href ?? '';
    return URL.canParse(link.href.baseVal, link.baseURI) ? new URL(link.href.baseVal, link.baseURI).href : '';
  }

  /** @param {Element[]} path An empty title hides those further out. */
  function tooltipIn(path) {
    for (const each of path) {
      const title = each instanceof SVGElement ? each.querySelector(':scope > title')?.textContent : each.getAttribute('title');
      if (typeof title === 'string') return title.trim();
    }
    return '';
  }

  /** @param {MouseEvent} event */
  function isOverText({ clientX, clientY }) {
    const range = document.caretRangeFromPoint(clientX, clientY);
    if (!(range?.startContainer instanceof Text)) return false;
    range.selectNodeContents(range.startContainer);
    return [...range.getClientRects()].some(({ left, right, top, bottom }) => clientX >= left && clientX <= right && clientY >= top && clientY <= bottom);
  }

  for (const type of /** @type {const} */ (['pointerover', 'pointermove'])) {
    on(type, (event, element) => {
      // The frame reports for itself, from a process that may be faster than this one.
      if (element.matches('iframe, frame')) return;
      const style = getComputedStyle(element);
      // The last of a list of cursors is always a keyword.
      let cursor = style.cursor.split(/[\s,]/).at(-1) ?? '';
      if (cursor === 'auto') cursor = isEditable(element) || (style.userSelect !== 'none' && isOverText(event)) ? 'text' : 'default';
      const path = elementsOf(event);
      const hover = { cursor, tooltip: tooltipIn(path).slice(0, longestTooltip).toWellFormed(), link: linkIn(path).slice(0, longestLink) };
      // The pointer may come from another frame, whose report is the one on show.
      if (type === 'pointerover' || JSON.stringify(hover) !== lastHover) send('hover', hover);
      lastHover = JSON.stringify(hover);
    });
  }

  /**
   * Fields do not tell where their caret is, so the text before it is measured.
   * @param {HTMLInputElement | HTMLTextAreaElement} field
   */
  function caretIn(field) {
    const [box, style] = [field.getBoundingClientRect(), getComputedStyle(field)];
    const left = box.left + field.clientLeft + parseFloat(style.paddingLeft);
    // The place of a password's caret would tell its length.
    const lines = field.type === 'password' ? [''] : field.value.slice(0, field.selectionEnd ?? undefined).split('\n');
    ruler ??= new OffscreenCanvas(1, 1).getContext('2d');
    if (ruler) ruler.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const widths = lines.slice(-200).map((line) => ruler?.measureText(line).width ?? 0);
    const last = widths.at(-1) ?? 0;
    if (field instanceof HTMLInputElement) return new DOMRect(Math.min(left + last - field.scrollLeft, box.right), box.top, 1, box.height);
    const height = parseFloat(style.lineHeight) || parseFloat(style.fontSize) * 1.2;
    const row = widths.reduce((rows, width) => rows + Math.floor(width / field.clientWidth), lines.length - 1);
    return new DOMRect(left + (last % field.clientWidth), Math.min(box.top + row * height - field.scrollTop, box.bottom - height), 1, height);
  }

  function reportCaret() {
    const element = focused();
    if (!element || !isEditable(element) || !document.hasFocus()) return;
    const selection = getSelection();
    const area = element.matches(textField)
      ? caretIn(/** @type {HTMLInputElement} */ (element))
      : ((selection?.rangeCount && selection.getRangeAt(0).getClientRects()[0]) || element.getBoundingClientRect());
    send('caret', { area: inView(area) });
  }
  // Later, so that measuring never holds up a key's picture.
  let caretTimer = 0;
  for (const type of /** @type {const} */ (['focusin', 'keyup', 'input', 'pointerup'])) {
    on(type, () => {
      clearTimeout(caretTimer);
      caretTimer = window.setTimeout(reportCaret, 30);
    });
  }

  on('contextmenu', (event, element) => {
    const link = linkIn(elementsOf(event));
    const decided = new AbortController();
    const decide = () => {
      if (decided.signal.aborted) return;
      decided.abort();
      if (event.defaultPrevented) return;
      event.preventDefault();
      menuImage = element instanceof HTMLCanvasElement || (element instanceof HTMLImageElement && element.naturalWidth) ? element : undefined;
      send('prompt', { kind: 'menu', area: inView(new DOMRect(event.clientX, event.clientY)), editable: isEditable(element), value: link, image: Boolean(menuImage) });
    };
    // After the page's own handlers, which may show a menu of theirs.
    addEventListener('contextmenu', decide, { signal: decided.signal });
    setTimeout(decide);
  });

  if (window === top) {
    const touch = navigator.maxTouchPoints > 0 && matchMedia('(pointer: coarse)').matches;
    send('document', { touch, width: innerWidth, height: innerHeight });
  }
  reportCaret();
  signal.addEventListener('abort', () => clearTimeout(caretTimer));
  return {
    inView,
    addressOfMenuImage() {
      if (!(menuImage instanceof HTMLCanvasElement)) return /** @type {HTMLImageElement | undefined} */ (menuImage)?.currentSrc;
      try {
        return menuImage.toDataURL();
      } catch {
        return ''; // It holds another site's pixels.
      }
    },
  };
};
