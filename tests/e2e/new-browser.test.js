import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Home, sessions, startBroker } from '../support/broker.js';
import { listen } from '../support/browser.js';
import { RawClient, connect, libraries } from '../support/gateway.js';
import { processesWith, run, temporaryFolder, until } from '../support/processes.js';
import { startWeb } from '../support/web.js';

const addressOf = (home, options, token = home.endpoint.token) => `${home.endpoint.url.replace('http', 'ws')}/cdp/new?${new URLSearchParams({ token, ...options })}`;

test("a connection's login", async (t) => {
  const keyFile = `${temporaryFolder(t)}/key`;
  fs.writeFileSync(keyFile, 'k'.repeat(32), { mode: 0o600 });
  const [home, web] = await Promise.all([new Home(t, { vault_key_file: keyFile }).serve(), startWeb(t)]);
  const stored = (name) => home.expect(200, 'GET', `/api/states/${name}`);
  async function handOff(page, work) {
    const cdp = await page.context().newCDPSession(page);
    await work?.();
    await cdp.send('Cloudflare.handoff');
    await cdp.send('Cloudflare.handoffComplete');
  }

  await t.test('is saved by the first run, and is in the next context at once', async (t) => {
    const browser = await connect(t, libraries.Playwright, addressOf(home, { login: 'wiki' }));
    const page = await browser.newPage();
    assert.equal(await web.userAt(page, 'wiki'), undefined);
    await handOff(page, () => web.signIn(page, 'wiki').then(() => page.evaluate(() => (sessionStorage.tab = 'kept', localStorage.token = 'one'))));
    assert.equal(await web.userAt(await browser.newPage(), 'wiki'), 'ada');
  });

  await t.test('goes into each new context, for either library', async (t) => {
    for (const [library, option] of [[libraries.Playwright, 'state'], [libraries.Puppeteer, 'login']]) {
      const context = await library.newContext(await connect(t, library, addressOf(home, { [option]: 'wiki' })));
      const pages = await Promise.all([context.newPage(), context.newPage()]);
      for (const page of pages) assert.equal(await web.userAt(page, 'wiki'), 'ada');
      assert.deepEqual((await Promise.all(pages.map((page) => page.evaluate('localStorage.token + sessionStorage.tab')))).sort(), ['onekept', 'oneundefined']);
    }
  });

  await t.test('is there for a first page that starts at the site, and for a request with no page', async (t) => {
    const client = await RawClient.connect(t, addressOf(home, { state: 'wiki' }));
    const { targetId } = await client.call('Target.createTarget', { url: web.at('wiki'), ...(await client.call('Target.createBrowserContext')) });
    const { sessionId } = await client.call('Target.attachToTarget', { targetId, flatten: true });
    await until(async () => (await client.call('Runtime.evaluate', { expression: 'document.querySelector("h1").textContent' }, sessionId)).result.value === 'ada');
    assert.equal((await client.call('Storage.getCookies', await client.call('Target.createBrowserContext'))).cookies[0].name, 'sid');
  });

  await t.test("stays out of a context with a state of the client's own, and is not saved from it", async (t) => {
    const before = await stored('wiki');
    const browser = await connect(t, libraries.Playwright, addressOf(home, { login: 'wiki' }));
    const signedOut = await browser.newPage({ storageState: { cookies: [], origins: [] } });
    assert.equal(await web.userAt(signedOut, 'wiki'), undefined);
    await handOff(signedOut, () => web.signIn(signedOut, 'wiki', 'bob'));
    const bobs = await browser.newPage({ storageState: await signedOut.context().storageState() });
    assert.deepEqual([await web.userAt(bobs, 'wiki'), await bobs.evaluate('localStorage.token')], ['bob', undefined]);
    await browser.close();
    const emptied = await (await connect(t, libraries.Puppeteer, addressOf(home, { state: 'wiki' }))).createBrowserContext();
    await emptied.setCookie();
    assert.equal(await web.userAt(await emptied.newPage(), 'wiki'), undefined);
    assert.deepEqual(await stored('wiki'), before);
  });

  await t.test("reaches Playwright Test's page, test after test, while the site rotates it", async (t) => {
    const folder = fileURLToPath(new URL('../support/playwright-suite', import.meta.url));
    const cli = fileURLToPath(new URL('../../node_modules/@playwright/test/cli.js', import.meta.url));
    const env = { ...home.env, GATEWAY: addressOf(home, { state: 'wiki' }), SITE: web.at('wiki', '') };
    const { stdout, stderr } = await run(t, process.execPath, [cli, 'test', '--config', folder, '--output', temporaryFolder(t), '--reporter', 'line'], env);
    assert.match(stdout, /2 passed/, stderr);
  });

  await t.test('is refused by name, instead of going on signed out', async (t) => {
    await assert.rejects(RawClient.connect(t, addressOf(home, { login: 'wiki', state: 'wiki' })), /400/);
    await assert.rejects(RawClient.connect(t, addressOf(home, { login: 'absent' }, await home.addToken('robot', 'agent'))), /403/);
    const browser = await connect(t, libraries.Playwright, addressOf(home, { state: 'wiki' }));
    await home.expect(200, 'DELETE', '/api/states/wiki', undefined, home.endpoint.admin_token);
    await assert.rejects(browser.newPage(), /could not give this context its login.*wiki/);
  });
});

/** A proxy that wants a password, and takes every name to `site`. It keeps the hosts that it has let through. Tinyproxy `posesAsSite`. */
async function startProxy(t, site, credentials, { posesAsSite } = {}) {
  const proxy = { hosts: [], offered: [] };
  const admits = ({ headers }) => {
    proxy.offered.push(headers['proxy-authorization']);
    return !credentials || headers['proxy-authorization'] === `Basic ${btoa(credentials)}`;
  };
  const server = http.createServer((request, response) => {
    if (posesAsSite && request.headers['proxy-authorization']) return response.writeHead(401, { 'www-authenticate': 'Basic realm="p"' }).end();
    if (!admits(request)) return response.writeHead(407, { 'proxy-authenticate': 'Basic realm="p"' }).end();
    const { hostname, pathname, search } = new URL(request.url);
    proxy.hosts.push(hostname);
    http.get(`http://${site}${pathname}${search}`, { headers: request.headers, agent: false }, (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers))).on('error', () => response.destroy());
  });
  server.on('connect', (request, socket) =>
    socket.on('error', () => {}).end(`HTTP/1.1 ${admits(request) || (posesAsSite && request.headers['proxy-authorization']) ? '502 No' : '407 Who\r\nProxy-Authenticate: Basic realm="p"'}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`),
  );
  return Object.assign(proxy, { host: await listen(t, server) });
}

test("a started browser's options", async (t) => {
  const home = await startBroker(t);
  const seen = '[navigator.language, Intl.DateTimeFormat().resolvedOptions().locale, Intl.DateTimeFormat().resolvedOptions().timeZone, navigator.userAgent]';
  const site = await listen(t, http.createServer(({ url, headers }, response) => {
    const frame = url === '/framing' ? '<iframe src="http://other.test/"></iframe>' : '';
    response.setHeader('content-type', 'text/html').end(`<script>seen = ["${headers['accept-language']?.split(',')[0]}", ...${seen}]</script>${frame}`);
  }));
  const proxy = await startProxy(t, site, 'ann:p@ss word');
  const options = { locale: 'de_ch', timezone: 'Asia/Tokyo', user_agent: 'Agent/1' };
  const expected = ['de-CH', 'de-CH', 'de-CH', 'Asia/Tokyo', 'Agent/1'];

  await t.test('through the gateway, in every context, frame and popup, from the first script', async (t) => {
    const query = { ...options, viewport: '900x500', proxy: `http://ann:p%40ss%20word@${proxy.host}` };
    const browser = await connect(t, libraries.Playwright, addressOf(home, query).replace('ws', 'http'));
    for (const context of [browser.contexts()[0], await browser.newContext({ viewport: null })]) {
      const page = await context.newPage();
      await page.route('**/*', (route) => route.continue());
      await page.goto('http://shop.test/framing');
      const [popup] = await Promise.all([page.waitForEvent('popup'), page.evaluate('open("http://popup.test/", "", "noopener") ?? 0').catch(() => {})]);
      await popup.waitForURL('http://popup.test/');
      for (const frame of [...page.frames(), popup]) assert.deepEqual(await frame.evaluate('seen'), expected);
      assert.deepEqual(await page.evaluate('[innerWidth, innerHeight]'), [900, 500]);
    }
    assert.deepEqual([...processesWith('proxy-server').values()].filter((line) => /p(@|%40)ss/.test(line)), []);
    assert.deepEqual(home.filesWith('ss word'), []);

    const french = await browser.newPage({ locale: 'fr-FR', timezoneId: 'Europe/Paris' });
    await french.goto(`http://${site}/`);
    assert.deepEqual(await french.evaluate('seen'), ['fr-FR', 'fr-FR', 'fr-FR', 'Europe/Paris', 'Agent/1']);
    assert.ok(proxy.hosts.includes('127.0.0.1'));

    const another = await startProxy(t, site, 'bob:other');
    const own = await browser.newPage({ proxy: { server: another.host, username: 'bob', password: 'other' } });
    await own.goto('http://shop.test/');
    assert.ok(another.hosts.includes('shop.test') && !another.offered.includes(`Basic ${btoa('ann:p@ss word')}`));
  });

  await t.test("through the API, and in Feather's dialect", async (t) => {
    const open = await startProxy(t, site);
    const session = await home.expect(201, 'POST', sessions, { ...options, url: 'http://api.test/', proxy: { server: proxy.host, username: 'ann', password: 'p@ss word' } });
    const [page] = await (await connect(t, libraries.Puppeteer, session.connect_url)).pages();
    assert.deepEqual(await page.evaluate('seen'), expected);

    const { data } = await home.expect(200, 'POST', '/v1/sessions', { profile: { kind: 'disposable' }, proxy: { server: `http://${open.host}`, bypass: '127.0.0.1' } });
    for (const url of ['http://feather.test/', `http://${site}/`]) await home.expect(200, 'POST', `/v1/sessions/${data.sessionId}/navigate`, { url });
    assert.deepEqual([open.hosts.includes('feather.test'), open.hosts.includes('127.0.0.1')], [true, false]);
  });

  await t.test('one that cannot be honoured is named', async (t) => {
    const dead = await listen(t, net.createServer((socket) => socket.destroy()));
    for (const [body, field] of [
      [{ timezone: 'Mars/Base' }, 'timezone'],
      [{ timezone: 'UTC+01:00' }, 'timezone'],
      [{ locale: 'German' }, 'locale'],
      [{ viewport: 'large' }, 'viewport'],
      [{ timezoneId: 'UTC' }, 'timezoneId'],
      [{ proxy: 'ftp://a' }, 'proxy'],
      [{ proxy: `socks5://ann:x@${dead}` }, 'proxy'],
      [{ proxy: `http://ann:wrong@${proxy.host}` }, 'proxy'],
      [{ proxy: `http://ann:wrong@${(await startProxy(t, site, 'ann:right', { posesAsSite: true })).host}` }, 'proxy'],
      [{ proxy: { server: dead, user: 'ann' } }, 'proxy.user'],
      [{ cdp_url: `http://${dead}`, locale: 'de' }, 'locale'],
    ]) {
      assert.equal((await home.expect(400, 'POST', sessions, body)).error.details.field, field);
    }
    await assert.rejects(libraries.Playwright.connect(addressOf(home, { stealth: 'true' }).replace('ws', 'http')), /stealth.{1,2} is no option/);
    await RawClient.connect(t, addressOf(home, { keep_alive: 600000 }));
  });
});
