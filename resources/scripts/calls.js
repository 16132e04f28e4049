// Hears the calls of stand-ins.js, which runs in the page's own world. The page can forge all that comes from there.
batonParts.calls = ({ argument: { standIns }, signal }) => {
  const longestCall = 1 << 24;
  /** @type {Map<string, (body: any) => boolean>} */
  const handlers = new Map([['ping', () => true]]);

  addEventListener(`${standIns}-call`, (event) => {
    const { detail } = /** @type {CustomEvent} */ (event);
    if (typeof detail !== 'string' || detail.length > longestCall) return;
    const { topic, body } = JSON.parse(detail);
    if (handlers.get(topic)?.(body)) event.preventDefault();
  }, { signal });
  signal.addEventListener('abort', () => dispatchEvent(new Event(`${standIns}-leaving`)));

  return {
    /**
     * @param {string} topic
     * @param {(body: any) => boolean} handler Says whether it has done what was asked.
     */
    onCall: (topic, handler) => void handlers.set(topic, handler),
  };
};
