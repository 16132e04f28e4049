// Reads the name of the error from the page that the browser shows in place of one that it could not load.
globalThis.batonLoadError = async () => {
  if (document.readyState !== 'complete') await new Promise((loaded) => addEventListener('load', loaded));
  return document.querySelector('.error-code, #error-code')?.textContent?.trim().replace(/^net::/i, '');
};
