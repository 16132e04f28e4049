// Hears the calls of stand-ins.js, which runs in the page's own world. The page can forge all that comes from there.
batonParts.calls = ({ name, signal }) => {
  const longestCall = 1 << 24;
  /** @type {Map<string, (body: any) => boolean>} */
  const handlers = new Map([['ping', () => true]]);

  addEventListener(`${name}-call`, (event) => {
    const { detail } = /** @type {CustomEvent} */ (event);
    if (typeof detail !== 'string' || detail.length > longestCall) return;
    const { topic, body } = JSON.parse(detail);
    if (handlers.get(topic)?.(body)) event.preventDefault();
  }, { signal });
  signal.addEventListener('abort', () => dispatchEvent(new Event(`${name}-leaving`)));

  return {
    /**
     * @param {string} topic
     * @param {(body: any) => boolean} handler Says whether it has done what was asked.
     */
    onCall: (topic, handler) => void handlers.set(topic, handler),
  };
};
