import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import { test } from 'node:test';
import { Home, sessions, startBroker } from '../support/broker.js';
import { listen, makeCertificate, startBrowser, startSite, targetIdOf } from '../support/browser.js';
import { ProtocolConsole } from '../support/console.js';
import { colours, Desktop } from '../support/desktop.js';
import { connect, libraries, RawClient } from '../support/gateway.js';
import { page as html, startApp } from '../support/identity.js';
import { startKeyring } from '../support/keyring.js';
import { eventually, program, start, until } from '../support/processes.js';
import { startLine, startTeam } from '../support/team.js';

const auditOf = async (home, query) => (await home.expect(200, 'GET', `/api/audit?${query}`, undefined, home.endpoint.admin_token)).entries.reverse().map(({ who, deed }) => `${who} ${deed}`);

test('off loopback it refuses to run without TLS, and names a bad certificate or key', async (t) => {
  const { code, stderr } = await new Home(t).ctl(['serve', '--listen', '0.0.0.0:0']);
  assert.deepEqual([code, /without TLS.*"behind_proxy"/.test(stderr)], [2, true], stderr);
  const [{ file, keyFile }, other] = [await makeCertificate(t), await makeCertificate(t)];
  for (const [certificate, key, expected] of [[keyFile, keyFile, /"tls_certificate" must/], [file, file, /"tls_key" must/], [file, other.keyFile, /"tls_key" is not the certificate's/], [file, '/none', /none cannot be read/]])
    assert.match((await new Home(t, { tls_certificate: certificate, tls_key: key }).ctl(['serve', '--listen', '127.0.0.1:0'])).stderr, expected);
});

test('a client verifies the certificate, or has its fingerprint', async (t) => {
  const home = await startTeam(t);
  assert.ok(await until(() => home.server.stdout.includes(home.fingerprint)));
  assert.equal((await home.ctl(['token', 'list'])).code, 0);
  const env = { BATON_URL: home.endpoint.url, BATON_TOKEN: home.endpoint.admin_token };
  const from = async (settings, more) => new Home(t, settings).ctl(['token', 'list'], { ...env, ...more });
  for (const more of [{}, { BATON_FINGERPRINT: 'AB'.repeat(32) }]) assert.ok((await from({}, more)).stderr.includes(`not trusted. Its SHA-256 fingerprint is ${home.fingerprint}`));
  assert.equal((await from({}, { BATON_FINGERPRINT: home.fingerprint.toLowerCase() })).code, 0);
  assert.equal((await from({ ca_file: home.certificate.file })).code, 0);

  const plain = net.connect(new URL(home.endpoint.url).port, '127.0.0.1').on('error', () => {});
  plain.write('GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n');
  assert.doesNotMatch(String(Buffer.concat(await plain.toArray().catch(() => []))), /HTTP/);
});

test('behind a proxy: the public URL, its Host and Origin, and failed sign-ins by address', async (t) => {
  const home = await startBroker(t, { behind_proxy: true, public_url: 'https://Baton.example.com/' });
  const statusOf = (headers) =>
    new Promise((answered) => http.get(`${home.endpoint.url}/api/me`, { headers: { authorization: `Bearer ${home.endpoint.token}`, ...headers } }, (response) => answered(response.resume().statusCode)));
  const own = { host: 'baton.example.com', origin: 'https://baton.example.com' };
  assert.deepEqual([await statusOf(own), await statusOf({ host: 'other.example.com' }), await statusOf({ ...own, origin: 'https://other.example.com' })], [200, 403, 403]);
  const session = await home.expect(201, 'POST', sessions);
  const links = [session.live_view_url, session.connect_url, (await home.ask(session.id)).takeover_url];
  assert.deepEqual(links.map((link) => new URL(link).origin), ['https://baton.example.com', 'wss://baton.example.com', 'https://baton.example.com']);

  const wrongFrom = (address) => statusOf({ authorization: 'Bearer wrong', 'x-forwarded-for': address });
  for (let i = 0; i < 10; i++) assert.equal(await wrongFrom(`192.0.2.${i}, 2001:db8::${i}`), 401);
  assert.deepEqual([await wrongFrom('2001:db8::ff'), await wrongFrom('192.0.2.1'), await statusOf({ 'x-forwarded-for': '2001:db8::1' })], [429, 401, 200]);
});

test('a shared broker attaches only listed hosts, wherever a redirect or /json/version points', async (t) => {
  let knocks = 0;
  const unlisted = await listen(t, net.createServer((socket) => socket.destroy(void knocks++)));
  const listed = await startApp(t, '127.0.0.1', ({ pathname }, _, response) =>
    pathname.startsWith('/moved') ? void response.writeHead(302, { location: `http://${unlisted}/json/version` }).end() : JSON.stringify({ webSocketDebuggerUrl: `ws://${unlisted}/devtools/browser/x` }),
  );
  const browser = await startBrowser(t);
  const home = await startTeam(t, { attach_hosts: [new URL(listed).host, new URL(browser.cdpUrl).host] });
  const attaching = async (url) => (await home.call('POST', sessions, { cdp_url: url })).status;
  assert.equal(await attaching(browser.cdpUrl), 201);
  const tried = [`http://${unlisted}`, `ws://${unlisted}`, listed, `${listed}/moved`, `${listed.replace('http', 'ws')}/moved`];
  assert.deepEqual([await Promise.all(tried.map(attaching)), knocks], [[403, 403, 403, 502, 502], 0]);
  for (const [hosts, status] of [[[], 403], [['127.0.1.0/24'], 403], [['127.0.0.0/24'], 201]])
    assert.equal((await (await startTeam(t, { attach_hosts: hosts })).call('POST', sessions, { cdp_url: browser.cdpUrl })).status, status);
  assert.match((await new Home(t, { attach_hosts: ['127.0.0.*'] }).ctl(['serve', '--listen', '127.0.0.1:0'])).stderr, /attach_hosts.*10.0.0.0\/24/);
});

test("on a shared broker a started browser's uploads and downloads stay in its folder", async (t) => {
  const home = await startTeam(t);
  const site = await startApp(t, '127.0.0.1', ({ pathname }, _, response) => (pathname === '/report.txt' ? void response.setHeader('content-disposition', 'attachment').end('figures') : '<a href="/report.txt">Get</a><input type="file">'));
  const browser = await connect(t, libraries.Playwright, (await home.expect(201, 'POST', sessions)).connect_url);
  const [page] = browser.contexts()[0].pages();
  await page.goto(site);
  const cdp = await page.context().newCDPSession(page);
  const wanted = `${home.env.HOME}/wanted`;
  await cdp.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: wanted });
  await page.click('a');
  const folder = `${home.env.TMPDIR}/${fs.readdirSync(home.env.TMPDIR).find((name) => name.startsWith('baton-'))}/files`;
  await until(() => fs.readFileSync(`${folder}/report.txt`, 'utf8') === 'figures');
  assert.equal(fs.existsSync(wanted), false);

  const { objectId } = (await cdp.send('Runtime.evaluate', { expression: 'document.querySelector("input")' })).result;
  const secret = `${home.folder}/endpoint.json`;
  for (const file of [secret, `${folder}/../../home/endpoint.json`]) await assert.rejects(cdp.send('DOM.setFileInputFiles', { objectId, files: [file] }), /file guard/);
  await assert.rejects(cdp.send('Input.dispatchDragEvent', { type: 'drop', x: 1, y: 1, data: { items: [], files: [secret], dragOperationsMask: 1 } }), /file guard/);
  await cdp.send('DOM.setFileInputFiles', { objectId, files: [`${folder}/report.txt`] });
  assert.equal(await page.evaluate(() => document.querySelector('input').files[0].text()), 'figures');
});

test('over TLS, two operators and a supervisor work one queue, and the figures add up', async (t) => {
  const [home, browser, site] = await Promise.all([startTeam(t, { console_grace: 0.5 }), startBrowser(t), startSite(t)]);
  const page = await browser.open(`${site}/sign-in`);
  const targetId = await targetIdOf(page);
  const ask = (request) => home.ask('job', { cdp_url: browser.cdpUrl, target_id: targetId, ...request });
  const tokens = { ann: await home.addToken('ann', 'operator', ['inspect']), bob: await home.addToken('bob', 'operator'), sam: await home.addToken('sam', 'supervisor') };
  const [ann, bob, sam] = await Promise.all(Object.values(tokens).map((token) => ProtocolConsole.connect(home, { token })));
  const viewOf = (desk, { takeover_id: id }) => desk.messages.findLast(({ takeover }) => takeover?.id === id)?.takeover;
  const made = [];

  await t.test('everyone sees who holds what; a supervisor watches in plain sight, and can put it back', async () => {
    const takeover = (made[0] = await ask());
    await ann.control(takeover);
    await eventually(() => assert.deepEqual([ann, bob, sam].map((desk) => [viewOf(desk, takeover).operator, viewOf(desk, takeover).mine]), [['ann', true], ['ann', false], ['ann', false]]));
    await sam.watch({ takeover: takeover.takeover_id });
    await eventually(() => assert.deepEqual(ann.page.watchers, ['sam']));
    const inspector = await RawClient.connect(t, home.endpoint.url.replace('http', 'ws') + (await ann.must({ type: 'inspect' })));
    assert.equal((await inspector.send('Runtime.evaluate', { expression: '6 * 7' })).result.result.value, 42);
    await sam.must({ type: 'recall', takeover: takeover.takeover_id });
    await sam.must({ type: 'watch', view: ++sam.view, subject: {} });
    await eventually(() => assert.deepEqual([viewOf(ann, takeover).status, ann.page.watchers], ['pending', []]));
    await bob.control(takeover);
    await bob.must({ type: 'complete', takeover: takeover.takeover_id });
    assert.deepEqual(await auditOf(home, `subject=${takeover.takeover_id}`), ['ann took', 'sam watched', 'ann inspected', 'sam put_back', 'bob took']);
  });

  await t.test('a takeover goes on from another desk when a machine sleeps', async (t) => {
    const takeover = (made[1] = await ask({ reason: 'CAPTCHA' }));
    const line = await startLine(t, home.endpoint.url);
    const sleeper = await ProtocolConsole.connect({ t, endpoint: { url: line.url } }, { token: tokens.ann });
    await sleeper.control(takeover);
    await sleeper.typeInto(page.getByLabel('Email'), 'half');
    line.sleep();
    await home.reaches(takeover, 'pending');
    await bob.control(takeover);
    await bob.must({ type: 'text', text: ' done' });
    await bob.must({ type: 'complete', takeover: takeover.takeover_id });
    assert.deepEqual([await page.getByLabel('Email').inputValue(), (await home.get(takeover)).operator], ['half done', 'bob']);
  });

  await t.test("revoking closes a token's console and its waiting calls, and puts back what it held", async () => {
    const takeover = (made[2] = await ask());
    await ann.control(takeover);
    const waiting = assert.rejects(home.call('GET', `${takeover.route}?wait=60`, undefined, tokens.ann));
    await home.expect(200, 'GET', takeover.route, undefined, tokens.ann);
    await home.expect(200, 'DELETE', '/api/tokens/ann', undefined, home.endpoint.admin_token);
    await Promise.all([ann.closed, waiting, home.reaches(takeover, 'pending')]);
    await sam.must({ type: 'cancel', takeover: takeover.takeover_id });
  });

  await t.test('the figures equal those worked out from each takeover', async () => {
    await home.ended((made[3] = await ask({ timeout: 0.05 })));
    made[4] = await ask({ reason: 'CAPTCHA' });
    const all = await Promise.all(made.map((takeover) => home.get(takeover)));
    assert.deepEqual(all.map(({ status }) => status), ['completed', 'completed', 'cancelled', 'timeout', 'pending']);
    const spans = (from, to) => all.filter((each) => each[from] && each[to]).map((each) => (Date.parse(each[to]) - Date.parse(each[from])) / 1000);
    const mean = (values) => values.reduce((a, b) => a + b) / values.length;
    const [waits, resolutions] = [spans('created_at', 'taken_at'), spans('taken_at', 'ended_at')];
    const expected = { total: 5, success_rate: 2 / 4, timeout_rate: 1 / 4, avg_wait_s: mean(waits), median_wait_s: waits.sort((a, b) => a - b)[1], avg_resolution_s: mean(resolutions) };
    const figures = await home.expect(200, 'GET', '/api/metrics', undefined, tokens.sam);
    for (const [name, value] of Object.entries(expected)) assert.ok(Math.abs(figures[name] - value) < 1e-9, `${name}: ${figures[name]}, and not ${value}`);
    assert.deepEqual(figures.reasons, [{ name: 'Sign in', count: 3 }, { name: 'CAPTCHA', count: 2 }]);
    assert.equal((await home.expect(200, 'GET', '/api/metrics', undefined, tokens.bob)).total, 3, "an operator's own, and the open one");

    const text = await (await fetch(`${home.endpoint.url}/metrics`, { headers: { authorization: `Bearer ${tokens.sam}` } })).text();
    const checked = await start(t, program('../../tools/usr/bin/promtool'), ['check', 'metrics'], process.env, text).finished;
    assert.deepEqual([checked.code, checked.stderr], [0, '']);
    const valueOf = (name) => Number(text.split('\n').find((line) => line.startsWith(`baton_${name} `)).split(' ')[1]);
    assert.deepEqual(['takeovers_requested_total', 'takeovers_ended_total{status="completed"}', 'takeovers_open{status="pending"}', 'wait_seconds_count'].map(valueOf), [5, 2, 1, 3]);
    assert.ok(Math.abs(valueOf('resolution_seconds_sum') - 3 * mean(resolutions)) < 1e-6);
  });
});

test('the window connects to a team by its fingerprint, remembers it in the keychain, and inspects over it', async (t) => {
  const [team, desktop] = await Promise.all([startTeam(t), Desktop.start(t)]);
  const url = await startApp(t, '127.0.0.1', () => html(colours.page, '<script>console.log("%cDevTools shows this", "background: #a0e0ff; padding: 20px")</script>'));
  const [keyring, token, laptop] = [await startKeyring(t, desktop), await team.addToken('ann', 'operator', ['inspect']), new Home(t)];
  const session = await team.expect(201, 'POST', sessions, { url });
  const takeover = await team.ask(session.id);
  const titled = (title) => until(async () => (await desktop.activeTitle()) === title, title);

  const first = await desktop.openConsole(laptop);
  await desktop.keys('alt+t');
  await titled('Connect to a team');
  await desktop.type(`${new URL(team.endpoint.url).host}\t${token}\n`);
  await titled('Trust it');
  assert.equal(await keyring.entries(), 0);
  await desktop.keys('Tab', 'space');
  await titled('Baton (1)');
  assert.deepEqual([JSON.parse(fs.readFileSync(`${laptop.folder}/team.json`)).fingerprint, laptop.filesWith(token), await keyring.entries()], [team.fingerprint, [], 1]);
  await first.kill('SIGTERM');

  start(t, program('baton'), [], { ...laptop.env, ...desktop.session });
  await desktop.takeNext();
  await desktop.shows(colours.page);
  await desktop.keys('F12');
  await titled('Baton inspector');
  await until(async () => (await desktop.keys('ctrl+grave'), desktop.find(colours.account)));
  await (await ProtocolConsole.connect(team)).must({ type: 'recall', takeover: takeover.takeover_id });
  await titled('Baton (1)');
});
