// Carries WebAuthn calls between credentials.js and the broker. The page can forge all that comes from there.
batonParts.keys = ({ name, send, signal }) => {
  const longestCall = 1 << 20;

  addEventListener(name, (event) => {
    const { detail } = /** @type {CustomEvent} */ (event);
    if (typeof detail !== 'string' || detail.length > longestCall) return;
    event.preventDefault();
    send('key', JSON.parse(detail));
  }, { signal });
  signal.addEventListener('abort', () => dispatchEvent(new Event(`${name}-end`)));

  return {
    describeDocument: () => ({ origin, secure: isSecureContext, ancestors: [...location.ancestorOrigins], active: navigator.userActivation.isActive }),
    /** @param {object} answer */
    answerKey: (answer) => void dispatchEvent(new CustomEvent(`${name}-answer`, { detail: JSON.stringify(answer) })),
  };
};
