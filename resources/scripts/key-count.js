// How many keys this frame has seen released. Null if it could miss one even while the tab takes input.
(() => {
  // A new page drops input until it has drawn something, or has given up waiting for that.
  const isSettled = document.readyState === 'complete' && !document.hidden && performance.now() > 1500;
  const takesInput = window !== top || isSettled || performance.getEntriesByType('paint').length > 0;
  return takesInput && document.contentType !== 'application/pdf' ? performance.eventCounts.get('keyup') : null;
})();
