import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import https from 'node:https';
import path from 'node:path';
import { test } from 'node:test';
import { chromium } from 'playwright-core';
import { Home, sessions, startBroker } from '../support/broker.js';
import { listen, makeCertificate, startBrowser } from '../support/browser.js';
import { ProtocolConsole } from '../support/console.js';
import { RawClient, connect, libraries, relay, startGateway } from '../support/gateway.js';
import { eventually, temporaryFolder, until } from '../support/processes.js';
import { startShop } from '../support/shop.js';

test('clients share a browser, and none can use the sessions of another', async (t) => {
  const { url } = await startGateway(t);
  const [one, two] = await Promise.all([RawClient.connect(t, url), RawClient.connect(t, url)]);
  const page = await one.open('data:text/html,<title>Shared</title>');
  const playwright = await connect(t, libraries.Playwright, url);
  assert.ok((await Promise.all(playwright.contexts()[0].pages().map((each) => each.title()))).includes('Shared'));
  assert.equal((await two.send('Runtime.evaluate', { expression: '1' }, page.sessionId)).error.code, -32001);

  const { browserContextId } = await one.call('Target.createBrowserContext', { disposeOnDetach: true });
  assert.deepEqual((await two.call('Target.getBrowserContexts')).browserContextIds, [browserContextId]);
  one.socket.terminate();
  await eventually(async () => assert.deepEqual((await two.call('Target.getBrowserContexts')).browserContextIds, []));

  for (const text of ['nonsense', '{"method":"A.b"}', '{"id":90}', '{"id":91,"method":"A.b","params":{a}}']) two.socket.send(text);
  await two.call('Browser.getVersion');
  assert.deepEqual(two.messages.slice(-5, -1).map(({ id, error }) => [id, error.code]), [[undefined, -32700], [undefined, -32600], [90, -32600], [91, -32602]]);
});

test('nothing of Baton’s shows while it reads storage, watches a condition and casts', async (t) => {
  const [{ home, session, url }, shop] = await Promise.all([startGateway(t), startShop(t)]);
  const client = await RawClient.connect(t, url);
  const page = await client.open(`${shop.url}/account`);
  await client.call('Target.setDiscoverTargets', { discover: true, filter: [{}] });
  await client.call('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: true, flatten: true, filter: [{ type: 'page', exclude: true }, {}] });
  await Promise.all([page.call('Runtime.enable'), page.call('Debugger.enable')]);
  // The browser opens pages for its own toolbar whenever it likes.
  const isToolbar = (info) => info?.url.startsWith('chrome://omnibox');
  const targets = async () => (await client.call('Target.getTargets', { filter: [{}] })).targetInfos.filter((info) => !isToolbar(info));
  const before = await targets();
  assert.ok(before.some(({ targetId }) => targetId === page.targetId));
  assert.deepEqual(before.filter(({ type }) => type === 'browser'), []);
  client.messages.length = 0;

  assert.deepEqual((await home.expect(200, 'GET', `${sessions}/${session.id}/state`)).covered, [shop.url]);
  const takeover = await home.ask(session.id, { resume_on: { target: { by: 'css', selector: '#never' } } });
  await (await ProtocolConsole.connect(home)).control(takeover);
  await home.expect(200, 'DELETE', takeover.route);
  assert.deepEqual(await targets(), before);
  await page.call('Page.getFrameTree');
  assert.deepEqual(client.messages.filter(({ method, params }) => method && !isToolbar(params.targetInfo)), []);
});

test('/cdp/new lasts as long as its connection, and clients find it by HTTP', async (t) => {
  const home = await startBroker(t, { max_browsers: 1 });
  const { url, token } = home.endpoint;
  const open = async () => (await home.expect(200, 'GET', sessions)).sessions;
  const browser = await chromium.connectOverCDP(`${url}/?token=${token}&agent=invoice-sync`);
  const [session] = await open();
  await assert.rejects(RawClient.connect(t, `${url}/cdp/new?token=${token}`), /429/);
  await assert.rejects(RawClient.connect(t, `${url}/cdp/new?token=${token}&state=absent`), /404|503/);

  const again = await chromium.connectOverCDP(session.connect_url.replace('ws', 'http'));
  assert.equal(again.version(), browser.version());
  const disconnected = once(again, 'disconnected');
  await browser.close();
  await disconnected;
  assert.deepEqual(await open(), []);
  assert.deepEqual(home.filesWith(token), ['endpoint.json']);
});

test('an address opens its own session alone, until its token is revoked', async (t) => {
  const home = await startBroker(t);
  const token = await home.addToken('robot', 'agent');
  const session = await home.expect(201, 'POST', sessions, { idle_timeout: 3 }, token);
  const client = await RawClient.connect(t, session.connect_url);
  const [bare, ticket] = session.connect_url.split('?token=');
  await RawClient.connect(t, bare, { headers: { authorization: `Bearer ${token}` } });
  await assert.rejects(RawClient.connect(t, bare), /401/);
  await assert.rejects(RawClient.connect(t, `${bare}?token=${home.endpoint.token}`), /404/);
  await assert.rejects(RawClient.connect(t, `${home.endpoint.url}/cdp/new?token=${ticket}`), /401/);
  await assert.rejects(RawClient.connect(t, session.connect_url, { origin: 'http://site.example' }), /403/);
  await home.expect(401, 'GET', sessions, undefined, ticket);

  const idle = await home.expect(201, 'POST', sessions, { idle_timeout: 3 }, token);
  await until(async () => (await home.expect(200, 'GET', `${sessions}/${idle.id}`, undefined, token)).status === 'closed');
  await client.call('Browser.getVersion');
  await home.ctl(['token', 'revoke', 'robot']);
  assert.match(await client.closed, /revoked/);
  await assert.rejects(RawClient.connect(t, session.connect_url), /401|404/);
});

test('a started browser opens no file unless a setting allows it', async (t) => {
  const file = path.join(temporaryFolder(t), 'private.txt');
  fs.writeFileSync(file, 'private');
  const [guarded, open] = await Promise.all([startGateway(t), startGateway(t, { allow_file_urls: true })]);
  const client = await RawClient.connect(t, guarded.url);
  await assert.rejects(client.open(`file://${file}`), /file guard.*allow_file_urls/);
  await assert.rejects(client.call('Target.createTarget', { url: `view-source:file://${file}` }), /file guard/);
  assert.equal(await (await (await RawClient.connect(t, open.url)).open(`file://${file}`)).evaluate('document.body.innerText'), 'private');
});

test('a client that stops reading is dropped, and harms no other', async (t) => {
  const { home, url } = await startGateway(t);
  const [deaf, other] = await Promise.all([RawClient.connect(t, url), RawClient.connect(t, url)]);
  const page = await deaf.open('about:blank');
  deaf.socket.pause();
  for (let i = 0; i < 20; i++) page.evaluate('"x".repeat(8 << 20)');
  await until(() => home.filesWith('more than 128 MiB unread').length, 'the drop', 60_000);
  assert.equal(await (await other.open('about:blank')).evaluate('1 + 1'), 2);
  deaf.socket.resume();
  await deaf.closed;
});

test('a hosted browser: wss, a key and a header, one client, and commands to keep it awake', async (t) => {
  const [browser, certificate] = await Promise.all([startBrowser(t), makeCertificate(t)]);
  const server = https.createServer(certificate);
  const verifyClient = ({ req }) => req.url === '/?apiKey=hush' && req.headers.authorization === 'Bearer hush' && host.clients.size === 0;
  const host = relay(t, server, browser.wsUrl, { verifyClient });
  const order = { cdp_url: `wss://${await listen(t, server)}/?apiKey=hush`, cdp_headers: { Authorization: 'Bearer hush' } };

  assert.match((await (await startBroker(t)).expect(502, 'POST', sessions, order)).error.message, /certificate/);
  const home = await new Home(t, { ca_file: certificate.file }).serve();
  const session = await home.expect(201, 'POST', sessions, order);
  for (const library of Object.values(libraries)) {
    const page = await (await library.newContext(await connect(t, library, session.connect_url))).newPage();
    assert.equal(await page.evaluate('6 * 7'), 42);
  }
  await home.ask(session.id, order);
  host.sent.length = 0;
  await until(() => host.sent.some((text) => text.includes('Browser.getVersion')));
  assert.deepEqual([host.clients.size, JSON.stringify(session).includes('hush'), home.filesWith('hush')], [1, false, []]);

  const client = await RawClient.connect(t, session.connect_url);
  host.clients.forEach((socket) => socket.pause());
  const flood = Array.from({ length: 20 }, () => client.send('Browser.getVersion', { padding: 'x'.repeat(8 << 20) }));
  assert.match((await flood.at(-1)).error.message, /too far behind/);
});
