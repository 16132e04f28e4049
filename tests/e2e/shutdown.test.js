import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { Home, sessions } from '../support/broker.js';
import { startBrowser, targetIdOf } from '../support/browser.js';
import { ProtocolConsole } from '../support/console.js';
import { css } from '../support/feather.js';
import { RawClient } from '../support/gateway.js';
import { spread, writeHistory } from '../support/history.js';
import { startApp } from '../support/identity.js';
import { atEnd, until } from '../support/processes.js';

/** A site that never answers a request below /hang. The page at /code hangs at its first key, in such a request. */
async function startHangingSite(t) {
  const hanging = new Set();
  const stall = `const request = new XMLHttpRequest(); request.open('GET', '/hang/key', false); request.send();`;
  const url = await startApp(t, '127.0.0.1', ({ pathname }) => {
    if (pathname.startsWith('/hang/')) return void hanging.add(pathname);
    return pathname === '/code' ? `<input onkeydown="${stall}">` : '<h1>Shop</h1>';
  });
  return { url, hangsAt: (path) => until(() => hanging.has(path), `a request for ${path}`) };
}

/** Sends a request. `outcome` is its `{status, body}`, or `{}` if the connection closes with no answer. */
function begin(home, method, route, body) {
  const call = { route, isOpen: true };
  const request = http.request(home.endpoint.url + route, { method, headers: { authorization: `Bearer ${home.endpoint.token}` }, agent: false });
  atEnd(home.t, () => request.destroy());
  call.outcome = new Promise((ended) => {
    request.on('response', async (response) => ended({ status: response.statusCode, body: await json(response).catch(() => {}) }));
    request.on('error', () => ended({}));
  }).finally(() => (call.isOpen = false));
  request.end(JSON.stringify(body));
  return call;
}

// The broker closes a browser that it started before it stops. It only lets go of an attached one, so the work in
// that browser is still in flight when the broker is destroyed.
test('SIGTERM with every kind of work in flight ends the broker cleanly', async (t) => {
  const home = new Home(t);
  const [site, browser] = await Promise.all([startHangingSite(t), startBrowser(t), writeHistory(home, spread(15_000, 10))]);
  fs.writeFileSync(`${home.folder}/key`, randomBytes(32), { mode: 0o600 });
  fs.writeFileSync(`${home.folder}/settings.json`, JSON.stringify({ vault_key_file: `${home.folder}/key` }));
  fs.writeFileSync(`${home.folder}/notifications.json`, JSON.stringify({ gather: 0.05, channels: [{ type: 'webhook', data: { url: `${site.url}/hang/webhook` } }] }));
  await home.serve({ BATON_WEBHOOK_SECRET: 'key' });

  const [started, attached, heldPage, idlePage, codePage] = await Promise.all([
    home.expect(201, 'POST', sessions),
    home.expect(201, 'POST', sessions, { cdp_url: browser.cdpUrl }),
    ...['/', '/', '/code'].map(async (path) => targetIdOf(await browser.open(site.url + path))),
  ]);
  const feather = `/v1/sessions/${attached.id}`;

  // Feather actions: one waits for an element, and one for a page.
  const waiting = begin(home, 'POST', `${feather}/wait`, { pageId: idlePage, target: css('#never'), until: 'visible', timeoutMs: 120_000 });
  const navigating = begin(home, 'POST', `${feather}/navigate`, { pageId: idlePage, url: `${site.url}/hang/page`, timeoutMs: 120_000 });
  await site.hangsAt('/hang/page');

  // In each browser: a gateway client that waits for a command, an operator with a key down, and a long poll.
  const handOver = async (session) => {
    const client = await RawClient.connect(t, session.connect_url);
    const targetId = session === attached ? heldPage : (await client.open(site.url)).targetId;
    const { sessionId } = await client.call('Target.attachToTarget', { targetId, flatten: true });
    client.send('Runtime.evaluate', { expression: `fetch('/hang/${session.id}')`, awaitPromise: true }, sessionId);
    await site.hangsAt(`/hang/${session.id}`);
    const takeover = await home.ask(session.id, { target_id: targetId });
    const poll = begin(home, 'GET', `${takeover.route}?wait=60`);
    const desk = await ProtocolConsole.connect(home);
    await desk.control(takeover);
    await desk.must({ type: 'key', key: 'Shift', down: true });
    return { client, takeover, poll, desk };
  };
  const [inStarted, inAttached] = await Promise.all([started, attached].map(handOver));
  await site.hangsAt('/hang/webhook');

  // A code whose first key the page has yet to handle.
  const { data: challenge } = await home.expect(200, 'POST', `${feather}/mfa/challenge`, { pageId: codePage, type: 'sms', prompt: 'Code', target: css('input') });
  const link = new URL((await until(() => home.server.stdout.match(RegExp(`http\\S+${challenge.challengeId}\\S+(?=\\n)`))))[0]);
  const relaying = begin(home, 'POST', `${link.pathname}/submit`, { code: '424242', humanToken: link.searchParams.get('t') });
  await site.hangsAt('/hang/key');

  // An export that nobody reads, and that is larger than the sockets hold.
  const headers = { authorization: `Bearer ${home.endpoint.admin_token}` };
  const exporting = await new Promise((begun) => http.get(`${home.endpoint.url}/api/takeovers/export?format=json`, { headers }, begun));

  for (const call of [waiting, navigating, relaying, inStarted.poll, inAttached.poll]) assert.ok(call.isOpen, `${call.route} has ended early`);
  home.server.signal('SIGTERM');
  await until(() => home.server.done, 'the broker to exit');
  const { code, stderr } = await home.server.finished;
  assert.equal(code, 0, stderr);
  // In a sanitized build the reports go to files instead, and `Home` fails the test if there is one.
  assert.doesNotMatch(stderr, /Sanitizer|runtime error:/);

  assert.equal((await inStarted.poll.outcome).body?.status, 'cancelled', 'an agent hears that its started browser has gone');
  assert.ok([undefined, 'active', 'pending'].includes((await inAttached.poll.outcome).body?.status), 'a takeover in an attached browser stays open');
  for (const call of [waiting, navigating, relaying]) assert.notEqual((await call.outcome).status, 200, `${call.route} claims success`);
  await assert.rejects(json(exporting), /aborted/);
  await Promise.all([inStarted, inAttached].flatMap(({ client, desk }) => [client.closed, desk.closed]));
  assert.ok(browser.playwright.isConnected(), 'an attached browser keeps running');
});
