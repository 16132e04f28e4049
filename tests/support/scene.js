import { Home } from './broker.js';
import { startBrowser, startSite } from './browser.js';
import { Desktop } from './desktop.js';
import { startKeyring } from './keyring.js';

/** A broker, a site, and an agent's browser with one of the site's pages open. */
export async function startScene(t, { at = '/sign-in', settings, flags, context, keyring } = {}) {
  keyring &&= await startKeyring(t);
  const home = new Home(t, settings);
  Object.assign(home.env, keyring?.session);
  const [site, browser] = await Promise.all([startSite(t), startBrowser(t, { flags }), home.serve()]);
  const page = await browser.open(site + at, context);
  const ask = (request, token) => home.ask('job', { cdp_url: browser.cdpUrl, ...request }, token);
  return { home, site, browser, page, ask, keyring };
}

/** The same, with the real console on a desktop. */
export async function startWindowScene(t, { screen, env, ...options } = {}) {
  const [scene, desktop] = await Promise.all([startScene(t, options), Desktop.start(t, screen)]);
  return { ...scene, desktop, window: await desktop.openConsole(scene.home, [], env) };
}

/** The real console with its built-in broker, and nothing else. */
export async function startBareConsole(t, { args, settings, before, screen } = {}) {
  const desktop = await Desktop.start(t, screen);
  await before?.(desktop);
  const home = new Home(t, settings);
  return { home, desktop, window: await desktop.openConsole(home, args) };
}
