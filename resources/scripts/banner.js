// The message and a Continue button, for a person at the browser's own window. The page's scripts cannot reach
// into its closed shadow root, and its policy does not govern styles that are set by script.
batonParts.banner = ({ argument, send, signal }) => {
  if (window !== top) return {};

  const host = document.createElement('div');
  const root = host.attachShadow({ mode: 'closed' });
  const sheet = new CSSStyleSheet();
  // Important rules inside a shadow root outrank the page's, so it cannot hide the button under a lure.
  sheet.replaceSync(`
    :host { all: initial !important; position: fixed !important; inset: auto 0 16px !important; margin: auto !important;
      width: fit-content !important; max-width: min(720px, 92vw) !important; display: block !important; z-index: 2147483647 !important; }
    :host::before, :host::after, :host::backdrop { display: none !important; }
    div { display: flex; gap: 16px; align-items: center; padding: 10px 10px 10px 16px; border-radius: 10px;
      background: #1b2233; color: #fff; font: 14px/1.4 system-ui, sans-serif; box-shadow: 0 0 0 1px #fff4, 0 4px 16px #0006; }
    p { margin: 0; max-height: 7em; overflow: auto; white-space: pre-wrap; overflow-wrap: anywhere; }
    button { padding: 8px 16px; border: 0; border-radius: 6px; background: #2f62f0; color: #fff; font: 600 14px system-ui, sans-serif; cursor: pointer; }`);
  root.adoptedStyleSheets = [sheet];

  const [bar, text, button] = ['div', 'p', 'button'].map((name) => document.createElement(name));
  bar.role = 'status';
  text.textContent = argument.message;
  button.textContent = argument.button;
  button.addEventListener('click', (event) => event.isTrusted && send('continue', {}));
  bar.append(text, button);
  root.append(bar);

  function show() {
    // Outside an open modal dialog it would be inert.
    const parent = [...document.querySelectorAll('dialog:modal')].at(-1) ?? (document.body && document.documentElement);
    if (!parent || (host.parentNode === parent && host.matches(':popover-open'))) return;
    host.popover = 'manual';
    parent.append(host);
    host.showPopover();
  }

  show();
  const keeping = setInterval(show, 200);
  signal.addEventListener('abort', () => {
    clearInterval(keeping);
    host.remove();
  });
  return {};
};
