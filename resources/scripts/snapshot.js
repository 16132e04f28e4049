// Reads a page as text, links and Markdown, less what anybody has typed. See core/chromium/drive/Observation.
globalThis.batonSnapshot ??= (() => {
  const typed = 'textarea, select, :read-write';
  const furniture = 'nav, header, footer, aside, [role=navigation], [role=banner], [role=contentinfo], [aria-hidden=true]';
  const longestAddress = 16384;

  const oneLine = (/** @type {string} */ text) => text.replace(/\s+/g, ' ').trim();
  const paragraph = (/** @type {string} */ text) => `\n\n${text}\n\n`;
  const tidy = (/** @type {string} */ text) => text.replace(/ +\n/g, '\n').replace(/\n{3,}/g, '\n\n').trim();
  /** Markdown's marks must touch their text, so the spaces at its ends go outside them. */
  const marked = (/** @type {string} */ text, /** @type {string} */ before, after = before) =>
    text.trim() ? `${/^\s/.test(text) ? ' ' : ''}${before}${oneLine(text)}${after}${/\s$/.test(text) ? ' ' : ''}` : text;

  /** @param {Element} link */
  const addressOf = (link) => ((link instanceof HTMLAnchorElement || link instanceof HTMLAreaElement) && link.href.length <= longestAddress ? link.href : '');

  /** @param {Element} item */
  function bulletOf(item) {
    const list = item.parentElement;
    if (!(list instanceof HTMLOListElement)) return '- ';
    return `${list.start + [...list.children].filter(({ localName }) => localName === 'li').indexOf(item)}. `;
  }

  /**
   * @param {Element} element
   * @param {string} text Its content, as Markdown.
   * @param {string} display
   */
  function wrap(element, text, display) {
    const tag = element.localName;
    if (/^h[1-6]$/.test(tag)) return paragraph(marked(text.trim(), `${'#'.repeat(Number(tag[1]))} `, ''));
    switch (tag) {
      case 'p': return paragraph(text.trim());
      case 'br': return '\n';
      case 'hr': return paragraph('---');
      case 'b': case 'strong': return marked(text, '**');
      case 'i': case 'em': return marked(text, '*');
      case 'code': return marked(text, '`');
      case 'a': return addressOf(element) ? marked(text, '[', `](${addressOf(element)})`) : text;
      case 'img': return marked(element.getAttribute('alt') ?? '', '![', ']');
      case 'pre': return paragraph(`\`\`\`\n${text.trimEnd()}\n\`\`\``);
      case 'blockquote': return paragraph(tidy(text).replace(/^/gm, '> '));
      case 'ul': case 'ol': return paragraph(text.trim());
      case 'li': return `${bulletOf(element)}${tidy(text).replace(/\n+/g, '\n   ')}\n`;
      case 'tr': return `${oneLine(text)}\n`;
      case 'td': case 'th': return `${oneLine(text)}${element.nextElementSibling ? ' | ' : ''}`;
      default: return display === 'contents' || display.startsWith('inline') ? text : `\n${text}\n`;
    }
  }

  /**
   * @param {Element} root
   * @param {number} longest
   */
  function markdownOf(root, longest) {
    let length = 0;
    /**
     * @param {Node} node
     * @param {boolean} isCode
     * @returns {string}
     */
    function read(node, isCode) {
      if (length > longest) return '';
      if (node instanceof Text) {
        length += node.data.trim() ? oneLine(node.data).length : 0;
        return isCode ? node.data : node.data.replace(/\s+/g, ' ');
      }
      if (!(node instanceof Element) || node.matches(`${typed}, ${furniture}`)) return '';
      const { display, visibility } = getComputedStyle(node);
      if (visibility !== 'visible' || (display !== 'contents' && !node.checkVisibility())) return '';
      const holdsCode = isCode || node.localName === 'pre';
      let text = '';
      let startsLine = false;
      for (const child of node instanceof HTMLSlotElement ? node.assignedNodes({ flatten: true }) : (node.shadowRoot ?? node).childNodes) {
        const whole = read(child, holdsCode);
        const part = /** @type {string} */ (startsLine && !holdsCode ? whole.replace(/^ +/, '') : whole);
        text += part;
        if (part) startsLine = part.endsWith('\n');
      }
      if (isCode) return node.localName === 'br' ? '\n' : text;
      return wrap(node, holdsCode || display.startsWith('inline') ? text : text.replace(/^ +/, ''), display);
    }
    return tidy(read(root, false)).slice(0, longest);
  }

  /**
   * @param {Element} root
   * @param {number} most
   * @param {number} longest
   */
  function linksOf(root, most, longest) {
    const links = [];
    for (const element of batonLocators.elementsOf(root)) {
      if (links.length === most) break;
      if (!addressOf(element) || batonGeometry.lineage(element).some((each) => each.matches(typed))) continue;
      const text = batonObserve.textOf(element, longest) || oneLine(batonLocators.nameOf(element)).slice(0, longest);
      links.push({ text: text.toWellFormed(), href: addressOf(element) });
    }
    return links;
  }

  return ({ longest, links }) => {
    const root = document.body ?? document.documentElement;
    const description = document.querySelector('meta[name=description i]')?.getAttribute('content') ?? '';
    return {
      title: document.title.toWellFormed(),
      text: root ? batonObserve.textOf(root, longest) : '',
      markdown: root ? markdownOf(root, longest).toWellFormed() : '',
      links: root ? linksOf(root, links, longest) : [],
      meta: { description: description.slice(0, longest).toWellFormed() },
    };
  };
})();
