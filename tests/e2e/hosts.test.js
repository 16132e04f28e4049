import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { test } from 'node:test';
import { Home, sessions, startBroker } from '../support/broker.js';
import { chromiumPath, listen, makeCertificate, quietFlags, startBrowser, targetIdOf } from '../support/browser.js';
import { ProtocolConsole } from '../support/console.js';
import { Desktop } from '../support/desktop.js';
import { RawClient, relay } from '../support/gateway.js';
import { atEnd, freePort, temporaryFolder, until } from '../support/processes.js';
import { startTeam } from '../support/team.js';
import { startWebScene } from '../support/web.js';

test('addresses and headers, as hosts write them', async (t) => {
  const [browser, certificate] = await Promise.all([startBrowser(t), makeCertificate(t)]);
  const home = await new Home(t, { ca_file: certificate.file }).serve();
  let named;
  const handshakes = [];
  const server = https.createServer(certificate, ({ socket }, response) => {
    // A connection that is kept for the next discovery may die unnoticed.
    if (!socket.hasServed) response.end(JSON.stringify({ webSocketDebuggerUrl: named }));
    socket.hasServed = true;
  });
  relay(t, server, browser.wsUrl, { verifyClient: ({ req }) => handshakes.push(req) });
  const host = await listen(t, server);
  const attach = async (cdp_url, cdp_headers) => (await home.expect(201, 'POST', sessions, { cdp_url, cdp_headers }), handshakes.at(-1));

  await t.test('a key with no path', async () => assert.equal((await attach(`wss://${host}?key=K%2B`)).url, '/?key=K%2B'));

  await t.test('discovery keeps the token, TLS, and the way to a container', async () => {
    for (const [answer, asked] of [
      [`wss://${host}/s/1`, '/s/1?token=T%26'],
      [`ws://${host}?id=2`, '/?id=2&token=T%26'],
      ['ws://0.0.0.0:3000/', '/?token=T%26'],
      [`wss://${host}/s?token=own`, '/s?token=own'],
    ]) {
      named = answer;
      assert.equal((await attach(`https://${host}?token=T%26`)).url, asked);
    }
  });

  await t.test('the token does not follow to another host', async (t) => {
    const other = http.createServer();
    relay(t, other, browser.wsUrl, { verifyClient: ({ req }) => handshakes.push(req) });
    named = `ws://localhost:${(await listen(t, other)).split(':')[1]}/s`;
    assert.equal((await attach(`https://${host}?token=T`)).url, '/s');
  });

  await t.test("signed headers that include the handshake's own", async () => {
    const signed = { Host: host, 'X-Amz-Date': '20261229T120000Z', Authorization: 'AWS4-HMAC-SHA256 SignedHeaders=host;x-amz-date' };
    const own = { Upgrade: 'websocket', Connection: 'Upgrade', 'Sec-WebSocket-Version': '13', 'Sec-WebSocket-Key': randomBytes(16).toString('base64') };
    const { rawHeaders, headers } = await attach(`wss://${host}/automation`, { ...signed, ...own });
    const names = rawHeaders.filter((_, i) => i % 2 === 0).map((name) => name.toLowerCase());
    assert.deepEqual(names, [...new Set(names)]);
    for (const [name, value] of Object.entries(signed)) assert.equal(headers[name.toLowerCase()], value);
    const { error } = await home.expect(400, 'POST', sessions, { cdp_url: `wss://${host}/`, cdp_headers: { Host: 'elsewhere' } });
    assert.equal(error.details.field, 'cdp_headers');
  });
});

/** A TCP relay that can stop halfway through the next piece that goes one way. It counts its connections. */
async function startHaltingLine(t, url, way) {
  const line = { connections: 0 };
  const server = net.createServer((near) => {
    line.connections++;
    const far = net.connect(new URL(url).port, '127.0.0.1');
    atEnd(t, () => [near, far].forEach((socket) => socket.destroy()));
    const [from, to] = way === 'out' ? [near, far] : [far, near];
    to.pipe(from);
    from.on('data', (bytes) => {
      if (!line.halts) return to.write(bytes);
      to.write(bytes.subarray(0, 3));
      from.pause();
      Object.assign(line, { halts: false, haltedAt: Date.now(), goOn: () => (to.write(bytes.subarray(3)), from.resume()) });
    });
    for (const socket of [near, far]) socket.on('error', () => {});
  });
  line.url = url.replace(new URL(url).host, await listen(t, server));
  return line;
}

test('a frame may stall halfway, from a browser, a client or a console', async (t) => {
  const [home, browser] = await Promise.all([startBroker(t), startBrowser(t)]);
  const fromBrowser = await startHaltingLine(t, browser.wsUrl, 'in');
  const session = await home.expect(201, 'POST', sessions, { cdp_url: fromBrowser.url });
  const takeover = await home.ask(session.id);
  const fromClient = await startHaltingLine(t, session.connect_url, 'out');
  const fromConsole = await startHaltingLine(t, home.endpoint.url, 'out');
  const [client, other] = await Promise.all([RawClient.connect(t, fromClient.url), RawClient.connect(t, session.connect_url)]);
  const desk = await ProtocolConsole.connect({ t, endpoint: { ...home.endpoint, url: fromConsole.url } });

  const lines = [fromBrowser, fromClient, fromConsole];
  for (const line of lines) line.halts = true;
  const answers = [client.call('Browser.getVersion'), other.call('Browser.getVersion'), desk.must({ type: 'take', takeover: takeover.takeover_id })];
  await until(() => lines.every(({ haltedAt }) => Date.now() > haltedAt + 6000), "Qt's own patience to pass");
  for (const line of lines) line.goOn();
  await Promise.race([Promise.all(answers), client.closed.then(assert.fail), other.closed.then(assert.fail)]);
  assert.deepEqual([(await home.get(takeover)).status, fromBrowser.connections], ['active', 1]);
});

test('a host that drops the socket while its browser lives on', async (t) => {
  const { home, web, browser, stored, sidOf, letGo } = await startWebScene(t, { settings: { browser_grace: 5 } });
  await letGo();
  const server = http.createServer();
  let [refusal, refused, leadsTo] = [0, 0, browser.wsUrl];
  const host = relay(t, server, () => leadsTo, { verifyClient: (_, decide) => decide(!refusal || !++refused, refusal) });
  const cdp_url = `ws://${await listen(t, server)}/?jwt=hush`;
  const attach = () => home.expect(201, 'POST', sessions, { cdp_url });
  const drop = (status = 0) => {
    [refusal, refused] = [status, 0];
    host.clients.forEach((socket) => socket.terminate());
  };
  const session = await attach();
  const S = `${sessions}/${session.id}`;
  const desk = await ProtocolConsole.connect(home);

  await t.test('keeps the sign-in, its operator and its secrets, and goes on writing back', async (t) => {
    const page = await browser.open('about:blank');
    const signingIn = home.expect(200, 'POST', `${S}/login`, { ...web.login('wiki'), target_id: await targetIdOf(page) });
    const takeover = await until(async () => (await home.expect(200, 'GET', '/api/takeovers')).takeovers[0]);
    const agent = await RawClient.connect(t, session.connect_url);
    await desk.control(takeover);
    await desk.typeInto(page.getByLabel('Password'), 'Planted-7-password');

    drop(503);
    await until(() => refused > 1 && desk.page.trouble === 'detached');
    const [frames, reconnecting] = [desk.frames.length, RawClient.connect(t, session.connect_url)];
    refusal = 0;
    assert.match(await agent.closed, /dropped. Connect again/);
    await until(() => desk.frames.length > frames);
    const again = await reconnecting;
    const { sessionId } = await again.call('Target.attachToTarget', { targetId: takeover.target_id, flatten: true });
    await assert.rejects(again.call('Page.reload', {}, sessionId), /a person is in control/);

    await desk.typeInto(page.getByLabel('User'), 'ada');
    await desk.press('Enter', { code: 'Enter', key_code: 13, text: '\r' });
    const { status, via, save_error } = await signingIn;
    assert.deepEqual([status, via, save_error], ['completed', 'human', undefined]);
    assert.match((await again.call('Runtime.evaluate', { expression: '"Planted-7" + "-password"' }, sessionId)).result.value, /^withheld/);

    drop();
    await again.closed;
    await page.evaluate(() => fetch('/rotate'));
    await home.expect(200, 'GET', `${S}/state?target_id=${takeover.target_id}`);
    await page.evaluate(() => (localStorage.refresh = 'later'));
    await until(async () => web.isValid(await sidOf('wiki')) && (await stored('wiki')).origins[0].localStorage[0].value === 'later');
  });

  await t.test('a cancel in the gap still empties the password', async () => {
    const page = await browser.open(web.at('bank', '/login'));
    const takeover = await home.ask(session.id, { target_id: await targetIdOf(page) });
    await desk.control(takeover);
    await desk.typeInto(page.getByLabel('Password'), 'half typed');
    drop(503);
    await until(() => refused > 0);
    const cancelling = home.expect(200, 'DELETE', takeover.route);
    await until(async () => (await desk.call({ type: 'extend', takeover: takeover.takeover_id, seconds: 1 })).error_code === 'CONFLICT');
    refusal = 0;
    assert.equal((await cancelling).resumed_by, 'api');
    assert.equal(await page.getByLabel('Password').inputValue(), '');
  });

  await t.test('is lost if it stays away, says that it has ended, or is another browser', async (t) => {
    const target_id = await targetIdOf(await browser.open('about:blank'));
    const another = await startBrowser(t);
    await home.expect(200, 'DELETE', S);
    for (const [strike, isRetried] of [[() => drop(503), true], [() => drop(404), false], [() => ((leadsTo = another.wsUrl), drop()), false]]) {
      refusal = 0;
      const { id, connect_url } = await attach();
      const agent = await RawClient.connect(t, connect_url);
      await agent.call('Cloudflare.handoff', { targetId: target_id });
      strike();
      assert.match((await agent.event('Cloudflare.handoffComplete')).params.reason, /is gone/);
      assert.deepEqual([(await home.expect(200, 'GET', `${sessions}/${id}`)).status, refused > 1], ['closed', isRetried]);
      await until(() => host.clients.size === 0);
    }
  });
});

test("an everyday profile that asks for the person's consent", async (t) => {
  const [home, desktop, port] = await Promise.all([startBroker(t), Desktop.start(t), freePort()]);
  const profile = temporaryFolder(t);
  const file = `${profile}/DevToolsActivePort`;
  fs.writeFileSync(`${profile}/Local State`, JSON.stringify({ devtools: { remote_debugging: { 'user-enabled': true } } }));
  // Chromium takes the port that it had last time.
  fs.writeFileSync(file, `${port}\n/`);
  desktop.launch(chromiumPath, [...quietFlags, ...(process.getuid() === 0 ? ['--no-sandbox'] : []), `--user-data-dir=${profile}`, 'data:text/html,<title>Everyday</title>']);
  await until(() => desktop.xdotool('search', '--name', 'Everyday'));
  await until(async () => fs.readFileSync(file, 'utf8').includes('/devtools') && (await fetch(`http://127.0.0.1:${port}/json/version`)).status === 404);

  /** Clicks at one end of the row of Cancel and Allow until the call has its answer, since the dialog ignores early and quick clicks. */
  async function answering(call, choice) {
    let answer;
    call.then((given) => (answer = given));
    const [dimmed, button] = [0x666666, 0xd3e3fd];
    await desktop.xdotool('mousemove', 0, 0);
    await desktop.shows(dimmed);
    const { left, width, y } = await desktop.shows(button, { tolerance: 0, within: { top: 200, bottom: 600 } });
    await until(async () => {
      await desktop.click({ x: choice === 'Allow' ? left + width - 15 : left + 15, y });
      return until(() => answer, 'the answer', 1500);
    });
    await desktop.hides(dimmed);
    return answer;
  }
  const attach = (cdp_url) => home.call('POST', sessions, { cdp_url });

  assert.match((await answering(attach(profile), 'Cancel')).body.error.message, /not allowed in the browser/);
  for (const address of [file, `http://127.0.0.1:${port}`]) {
    const { status, body } = await answering(attach(address), 'Allow');
    assert.equal(status, 201, body.error?.message);
    // A second session shares the connection, so nobody is asked again.
    const second = await home.expect(201, 'POST', sessions, { cdp_url: address });
    await (await ProtocolConsole.connect(home)).watch({ takeover: (await home.ask(body.id)).takeover_id });
    for (const { id } of [body, second]) await home.expect(200, 'DELETE', `${sessions}/${id}`);
  }
  assert.match((await attach(`${profile}/Local State`)).body.error.message, /leads to no DevToolsActivePort file/);
  await (await startTeam(t)).expect(403, 'POST', sessions, { cdp_url: file });
});
