// The browser's own way out of full screen is a key that an operator's input never reaches.
batonParts.fullscreen = ({ on, send, signal }) => {
  let isOperators = false;
  const leave = () => void (document.fullscreenElement && document.exitFullscreen().catch(() => {}));
  const leaveFullscreen = () => void (isOperators && leave());

  on(/** @type {any} */ ('fullscreenchange'), () => {
    isOperators = Boolean(document.fullscreenElement);
    if (isOperators && window === top) send('fullscreen', {});
  });
  on('keydown', ({ key }) => key === 'Escape' && leave());
  signal.addEventListener('abort', leaveFullscreen);
  return { leaveFullscreen };
};
