import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import { Home, sessions } from './broker.js';
import { listen, startBrowser, targetIdOf } from './browser.js';
import { temporaryFolder } from './processes.js';

const form = `<body style="margin: 0"><form method="post">
  <input name="user" aria-label="User"><input name="password" type="password" aria-label="Password"><button>Sign in</button></form>`;

/**
 * Any number of sites, such as `bank`, each at NAME.localhost. A session's cookie is SITE.USER.SESSION.COUNT. /rotate counts it up,
 * and a site signs out whoever brings an older count.
 */
export async function startWeb(t) {
  const counts = [];
  const web = {
    at: (site, path = '/home') => `http://${site}.localhost:${port}${path}`,
    /** A page with this HTML. */
    page: (site, html, status = 200) => web.at(site, `/page?${new URLSearchParams({ html, status })}`),
    /** Sets a cookie on its way. */
    hop: (site, to) => web.at(site, `/hop?${new URLSearchParams({ to })}`),
    isValid: (sid) => counts[sid?.split('.')[2]] === Number(sid?.split('.')[3] ?? NaN),
    expire: (sid) => counts[sid.split('.')[2]]++,
    login: (site, name = site) => ({ name, url: web.at(site), logged_in: { url: '/home' } }),
    async signIn(page, site, user = 'ada') {
      if (site) await page.goto(web.at(site, '/login'));
      await page.getByLabel('User').fill(user);
      await page.getByLabel('Password').fill('planted-password');
      await Promise.all([page.waitForURL('**/home'), page.keyboard.press('Enter')]);
    },
    /** Undefined if the site turns it away. */
    async userAt(page, site, path) {
      await page.goto(web.at(site, path));
      return page.evaluate('document.querySelector("h1")?.textContent');
    },
  };
  const server = http.createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://site');
    const site = request.headers.host.split('.').at(-2);
    const sid = request.headers.cookie?.match(/\bsid=([^;]+)/)?.[1];
    const [, user, session] = sid?.split('.') ?? [];
    const setSession = (value) => response.setHeader('set-cookie', `sid=${value}; HttpOnly; Path=/; Max-Age=${value ? 3600 : 0}`);
    const go = (location) => response.writeHead(303, { location }).end();
    response.setHeader('content-type', 'text/html').setHeader('cache-control', 'no-store');
    if (request.method === 'POST') {
      const name = new URLSearchParams(String(Buffer.concat(await request.toArray()))).get('user');
      setSession(`${site}.${name}.${counts.push(0) - 1}.0`);
      go('/home');
    } else if (pathname === '/login') {
      response.end(form);
    } else if (pathname === '/page') {
      response.writeHead(Number(searchParams.get('status'))).end(searchParams.get('html'));
    } else if (pathname === '/hop') {
      response.setHeader('set-cookie', `hop=${site}; SameSite=None; Secure; Partitioned`);
      go(searchParams.get('to'));
    } else if (!['/home', '/rotate', '/logout'].includes(pathname)) {
      response.end();
    } else if (pathname === '/logout' || !web.isValid(sid)) {
      setSession('');
      go('/login');
    } else {
      if (pathname === '/rotate') setSession(`${site}.${user}.${session}.${++counts[session]}`);
      response.end(`<h1>${user}</h1>`);
    }
  });
  const port = (await listen(t, server)).split(':')[1];
  return web;
}

/** Those sites, a broker with a vault, and an agent's own browser with a session. */
export async function startWebScene(t, { flags, settings } = {}) {
  const keyFile = `${temporaryFolder(t)}/key`;
  fs.writeFileSync(keyFile, 'k'.repeat(32), { mode: 0o600 });
  const home = new Home(t, { vault_key_file: keyFile, log_level: 'debug', ...settings });
  const [web, browser] = await Promise.all([startWeb(t), startBrowser(t, { flags }), home.serve()]);
  const route = (name) => `/api/states/${name}`;
  const scene = {
    home,
    web,
    browser,
    async attach() {
      scene.session = (await home.expect(201, 'POST', sessions, { cdp_url: browser.cdpUrl })).id;
    },
    letGo: () => home.expect(200, 'DELETE', `${sessions}/${scene.session}`),
    /** A call under the session, about the page's context. */
    on: async (page, method, path, body, status = 200) => home.expect(status, method, `${sessions}/${scene.session}/${path}?target_id=${await targetIdOf(page)}`, body),
    save: (page, name, more, status) => scene.on(page, 'POST', 'state/save', { name, ...more }, status),
    load: (page, name) => scene.on(page, 'PUT', 'state', { name }),
    ask: async (page, request) => home.ask(scene.session, { target_id: await targetIdOf(page), ...request }),
    asAdmin: (status, method, path, body) => home.expect(status, method, route(path), body, home.endpoint.admin_token),
    stored: (name) => home.expect(200, 'GET', route(name)),
    described: async (name) => (await home.expect(200, 'GET', '/api/states')).states.find((each) => each.name === name),
    sidOf: async (name) => (await scene.stored(name)).cookies.find((cookie) => cookie.name === 'sid')?.value,
    /** Saves a new session of the site's, from a context that is then closed. */
    async makeLogin(site, name = site, user = undefined) {
      const page = await browser.open('about:blank');
      await web.signIn(page, site, user);
      await scene.save(page, name);
      await page.context().close();
      assert.ok(web.isValid(await scene.sidOf(name)));
    },
  };
  await scene.attach();
  return scene;
}
