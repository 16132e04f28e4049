// The HTTP status that the page came with. It is 0 once a script has moved the page to another path, as a single-page
// application does after a sign-in on a page that was sent with 401.
globalThis.batonStatus ??= () => {
  const [loaded] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  return loaded && URL.parse(loaded.name)?.pathname === location.pathname ? loaded.responseStatus : 0;
};
