import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import { test } from 'node:test';
import { sessions, startBroker } from '../support/broker.js';
import { listen } from '../support/browser.js';
import { ProtocolConsole, consoleSocket } from '../support/console.js';
import { relay } from '../support/gateway.js';
import { eventually, until } from '../support/processes.js';
import { startScene } from '../support/scene.js';

const about = (type, { takeover_id: takeover }, more) => ({ type, takeover, ...more });
const secondsLeft = ({ expires_at: deadline }) => (Date.parse(deadline) - Date.now()) / 1000;

test('two consoles take at once: one wins, and the other is told who, and can only watch', async (t) => {
  const { home, page, ask } = await startScene(t, { at: '/input' });
  const names = ['desk-1', 'desk-2'];
  const desks = await Promise.all(names.map(async (name) => ProtocolConsole.connect(home, { token: await home.addToken(name, 'operator') })));
  const takeover = await ask();
  const replies = await Promise.all(desks.map((desk) => desk.call(about('take', takeover))));
  const won = replies.findIndex((reply) => !reply.error_code);
  const [winner, loser] = [desks[won], desks[1 - won]];
  assert.match(replies[1 - won].error_message, new RegExp(`^${names[won]} has this request`));
  assert.equal((await home.get(takeover)).operator, names[won]);
  const numbers = loser.messages.filter(({ type }) => type === 'change').map(({ number }) => number);
  assert.deepEqual(numbers, [1, 2, 3].slice(0, Math.max(2, numbers.length)));

  for (const desk of desks) await desk.watch({ takeover: takeover.takeover_id });
  await loser.must({ type: 'text', text: 'intruder' });
  for (const type of ['complete', 'cancel', 'put_back', 'extend', 'navigate']) {
    assert.equal((await loser.call(about(type, takeover))).error_code, 'CONFLICT');
  }
  await winner.must({ type: 'text', text: 'holder' });
  await winner.must(about('complete', takeover, { note: 'All set' }));
  assert.deepEqual([await page.inputValue('textarea'), (await home.get(takeover)).note], ['holder', 'All set']);
  assert.equal(loser.page.trouble, 'closed');
});

test('taking and input leave a minute, extending adds time, and waiting calls follow', async (t) => {
  const { home, ask } = await startScene(t);
  const desk = await ProtocolConsole.connect(home);
  const takeover = await ask({ timeout: 5 });
  const waiting = home.ended(takeover);
  await desk.control(takeover);
  const taken = await home.get(takeover);
  assert.equal(Date.parse(taken.expires_at) - Date.parse(taken.taken_at), 60_000);
  await until(() => secondsLeft(takeover) < 0);
  await desk.mouse('move', 5, 5);
  const worked = await home.get(takeover);
  assert.ok(worked.expires_at > taken.expires_at);
  await desk.must(about('extend', takeover, { seconds: 300 }));
  assert.equal(Date.parse((await home.get(takeover)).expires_at) - Date.parse(worked.expires_at), 300_000);
  await desk.must(about('complete', takeover));
  assert.equal((await waiting).status, 'completed');
});

test('a console keeps its request across a reconnect, and loses it by silence or a revoked token', async (t) => {
  const { home, ask } = await startScene(t, { settings: { console_grace: 3 } });
  const token = await home.addToken('desk-1', 'operator');
  const takeover = await ask();
  const first = await ProtocolConsole.connect(home, { token });
  await first.control(takeover);
  assert.equal((await ProtocolConsole.connect(home, { id: first.id })).snapshot.takeovers[0].mine, false);

  const silent = await ProtocolConsole.connect(home, { token, id: first.id, autoPong: false });
  assert.equal(silent.snapshot.takeovers[0].mine, true);
  await Promise.all([first.closed, silent.closed]);
  await home.reaches(takeover, 'pending');

  const last = await ProtocolConsole.connect(home, { token });
  await last.control(takeover);
  await home.expect(200, 'DELETE', '/api/tokens/desk-1', undefined, home.endpoint.admin_token);
  await last.closed;
  await home.reaches(takeover, 'pending');
});

test('an agent that ends its own takeover finds the typed secrets gone, in cross-site frames too', async (t) => {
  const { home, page, ask } = await startScene(t, { at: '/framed' });
  const desk = await ProtocolConsole.connect(home);
  const fields = [page.locator('[name=code]'), page.frameLocator('iframe').getByLabel('Password'), page.locator('[name=comment]')];
  const values = () => Promise.all(fields.map((field) => field.inputValue()));
  const typeEverywhere = async () => {
    for (const field of fields) await desk.typeInto(field, field === fields[2] ? 'plain' : 'typed');
  };

  const withdrawn = await ask();
  await desk.control(withdrawn);
  await typeEverywhere();
  await home.expect(200, 'POST', `${withdrawn.route}/complete`);
  assert.deepEqual(await values(), ['', '', 'plain']);

  const reloaded = await ask();
  await desk.control(reloaded);
  await page.reload();
  await typeEverywhere();
  await home.expect(200, 'DELETE', `${sessions}/job`);
  assert.deepEqual([(await home.get(reloaded)).status, ...(await values())], ['cancelled', '', '', 'plain']);

  await page.reload();
  const returned = await ask();
  await desk.control(returned);
  await typeEverywhere();
  await desk.must(about('complete', returned));
  assert.deepEqual(await values(), ['typed', 'typed', 'plain']);
});

test('secrets are emptied behind a dialog or an endless script too', async (t) => {
  const { home, page, ask } = await startScene(t);
  const desk = await ProtocolConsole.connect(home);
  page.on('dialog', () => {});
  for (const block of ['alert()', 'for (;;);']) {
    const takeover = await ask();
    await desk.control(takeover);
    await desk.typeInto(page.getByLabel('Password'), 'typed');
    await Promise.all([page.waitForEvent('console'), page.evaluate(`setTimeout(() => { console.log(1); ${block} })`)]);
    await home.expect(200, 'DELETE', takeover.route);
    assert.equal(await page.getByLabel('Password').inputValue(), '');
  }
});

test('the address is the shown page’s, not that of a navigation which never arrives', async (t) => {
  const { home, site, page, ask } = await startScene(t);
  const server = http.createServer();
  page.goto(`http://${await listen(t, server)}/bank`).catch(() => {});
  const [, response] = await once(server, 'request');
  const takeover = await ask();
  response.writeHead(204).end();
  const desk = await ProtocolConsole.connect(home);
  await desk.control(takeover);
  await until(async () => desk.page.url === `${site}/sign-in` && (await home.get(takeover)).site === new URL(site).host);
});

test('an agent cannot end a takeover that a person started', async (t) => {
  const { home, browser } = await startScene(t);
  const session = await home.expect(201, 'POST', sessions, { cdp_url: browser.cdpUrl });
  const desk = await ProtocolConsole.connect(home);
  const id = await desk.must({ type: 'take_over', session: desk.snapshot.sessions[0].key });
  const route = `${sessions}/${session.id}/takeover/${id}`;
  assert.equal((await home.get({ route })).status, 'active');
  await home.expect(403, 'DELETE', route);
  await home.expect(403, 'POST', `${route}/complete`);
  await home.expect(403, 'DELETE', `${sessions}/${session.id}`);
  await desk.must({ type: 'complete', takeover: id });
});

test('one frame is in flight, the newest follows it, and a slow viewer holds up no other', async (t) => {
  const { home, page, ask } = await startScene(t);
  const subject = { takeover: (await ask()).takeover_id };
  const [slow, quick] = [await ProtocolConsole.connect(home), await ProtocolConsole.connect(home)];
  slow.acknowledges = false;
  const first = await slow.watch(subject);
  assert.deepEqual([first.width, first.height, first.patches, first.jpeg.readUInt16BE(0)], [800, 600, 1, 0xffd8]);
  await quick.watch(subject);
  for (const colour of ['red', 'green', 'blue']) {
    const before = quick.frames.at(-1).jpeg;
    await page.evaluate((value) => (document.body.style.background = value), colour);
    await until(() => !quick.frames.at(-1).jpeg.equals(before));
  }
  assert.equal(slow.frames.length, 1);
  await slow.must({ type: 'frame_done', view: slow.view });
  assert.equal(slow.frames.length, 2);
  assert.ok(slow.frames[1].jpeg.equals(quick.frames.at(-1).jpeg));
});

test('a cast whose first picture is lost starts again', async (t) => {
  const { home, browser, ask } = await startScene(t);
  const server = http.createServer();
  const isLost = (text) => text.includes('"Page.screencastFrame"') && !link.sent.some((sent) => sent.includes('Page.stopScreencast'));
  const link = relay(t, server, browser.wsUrl, { isLost });
  const takeover = await ask({ cdp_url: `ws://${await listen(t, server)}` });
  assert.equal((await (await ProtocolConsole.connect(home)).control(takeover)).width, 800);
});

test('a click aimed at a picture of another size is dropped', async (t) => {
  const { home, page, ask } = await startScene(t, { at: '/input' });
  const desk = await ProtocolConsole.connect(home);
  const old = await desk.control(await ask());
  await page.setViewportSize({ width: 640, height: 480 });
  await until(() => desk.frames.at(-1).width === 640);
  for (const action of ['press', 'release']) await desk.mouse(action, 600, 20, old);
  for (const action of ['press', 'release']) await desk.mouse(action, 500, 30);
  await eventually(async () => assert.deepEqual(await page.evaluate('seen.filter((e) => e.type === "click").map((e) => e.x)'), [500]));
});

test('a key never overtakes the click before it, into a cross-site frame or out of one', async (t) => {
  const { home, page, ask } = await startScene(t, { at: '/framed' });
  const fields = [page.frameLocator('iframe').getByLabel('Password'), page.locator('[name=comment]')];
  const boxes = await Promise.all(fields.map((field) => field.boundingBox()));
  const desk = await ProtocolConsole.connect(home);
  const { width, height } = await desk.control(await ask());
  for (let i = 0; i < 20; i++) {
    const at = { x: boxes[i % 2].x + 140, y: boxes[i % 2].y + 5, width, height };
    for (const action of ['press', 'release']) desk.send({ type: 'mouse', action, at, button: 'left', clicks: 1 });
    desk.send({ type: 'key', key: 'pc'[i % 2], text: 'pc'[i % 2] });
    await until(async () => (await Promise.all(fields.map((field) => field.inputValue()))).join('').length > i);
  }
  assert.deepEqual(await Promise.all(fields.map((field) => field.inputValue())), ['p'.repeat(10), 'c'.repeat(10)]);
});

test('navigation follows the history, and keeps out of files and scripts', async (t) => {
  const { home, site, page, ask } = await startScene(t);
  const desk = await ProtocolConsole.connect(home);
  await desk.control(await ask());
  await desk.must({ type: 'navigate', to: 'url', url: `${new URL(site).host}/input#top` });
  await until(() => desk.page.url === `${site}/input#top` && desk.page.can_go_back && !desk.page.loading);
  await desk.must({ type: 'navigate', to: 'back' });
  await until(() => desk.page.url === `${site}/sign-in` && desk.page.can_go_forward && !desk.page.loading);
  for (const url of ['file:///etc/hostname', ' FILE:/etc/hostname', 'view-source:file:///etc/hostname', 'javascript:alert(1)']) {
    assert.match((await desk.call({ type: 'navigate', to: 'url', url })).error_code, /FORBIDDEN|VALIDATION/);
  }
  assert.equal(page.url(), `${site}/sign-in`);
});

test('a crash, a dialog and a hang are named, and a reload brings the picture back', async (t) => {
  const { home, page, ask } = await startScene(t);
  const desk = await ProtocolConsole.connect(home);
  const takeover = await ask();
  await desk.control(takeover);
  const recover = async (trouble) => {
    await until(() => desk.page.trouble === trouble, trouble);
    const frames = desk.frames.length;
    desk.send({ type: 'navigate', to: 'reload' });
    await until(() => desk.page.trouble === 'none' && !desk.page.loading && desk.frames.length > frames, `the end of ${trouble}`);
  };

  page.on('dialog', () => {});
  await page.evaluate(() => setTimeout(alert));
  await recover('dialog');
  await page.evaluate('onbeforeunload = (event) => event.preventDefault()');
  await desk.typeInto(page.getByLabel('Email'), 'unsaved');
  desk.send({ type: 'navigate', to: 'reload' });
  await recover('dialog');
  await until(async () => (await page.getByLabel('Email').inputValue()) === '');
  await page.evaluate('onmousedown = () => { for (;;); }');
  await desk.mouse('press', 5, 5);
  await recover('unresponsive');
  (await page.context().newCDPSession(page)).send('Page.crash').catch(() => {});
  await recover('crashed');
  assert.equal((await home.get(takeover)).status, 'active');
});

test('a tab in the background is live too, and sleeps again when nobody watches', async (t) => {
  const { home, browser, site } = await startScene(t);
  // Playwright would keep every page awake.
  await browser.playwright.close();
  const open = async () => (await fetch(`${browser.cdpUrl}/json/new?${site}/visibility`, { method: 'PUT' })).json();
  const back = await open();
  await open();
  const title = async () => (await (await fetch(`${browser.cdpUrl}/json`)).json()).find(({ id }) => id === back.id).title;
  await until(async () => (await title()) === 'hidden');

  const desk = await ProtocolConsole.connect(home);
  await desk.control(await home.ask('job', { cdp_url: browser.cdpUrl, target_id: back.id }));
  await until(async () => (await title()) === 'visible');
  await desk.must({ type: 'watch', view: ++desk.view });
  await until(async () => (await title()) === 'hidden');
});

test('a bad message gets an error, and an unknown version ends the conversation', async (t) => {
  const home = await startBroker(t);
  const desk = await ProtocolConsole.connect(home);
  assert.match((await desk.call({ type: 'dance' })).error_message, /"type"/);
  assert.match((await desk.call({ type: 'take', takeover: 7 })).error_message, /"takeover" must be a string/);
  assert.equal((await desk.call({ type: 'take', takeover: 'tk_0' })).error_code, 'NOT_FOUND');

  const socket = consoleSocket(home);
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'hello', versions: [99], console: 'x' }));
  const [[answer]] = await Promise.all([once(socket, 'message'), once(socket, 'close')]);
  assert.match(JSON.parse(answer).error_message, /version 1.*Upgrade/);
});
