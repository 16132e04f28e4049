import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { test } from 'node:test';
import { Home, sessions, startBroker } from '../support/broker.js';
import { listen } from '../support/browser.js';
import { Canvas, formats } from '../support/canvas.js';
import { consoleSocket, ProtocolConsole } from '../support/console.js';
import { colours, Desktop } from '../support/desktop.js';
import { startLink } from '../support/link.js';
import { eventually, program, start, until } from '../support/processes.js';
import { startScene } from '../support/scene.js';

const takesTiles = { capabilities: ['jpeg', 'tiles'] };

/** Fills the page with text, inside a border of its own colour. The caret does not blink. */
function write(page, word) {
  const html = `<input style="caret-color: transparent"><p style="height: 440px; overflow: hidden; margin: 30px">${`${word} `.repeat(2000)}`;
  return page.evaluate((content) => (document.body.innerHTML = content) && document.querySelector('input').focus(), html);
}

test('a typed letter is a small frame, and a watcher who has stopped reading holds up nobody', async (t) => {
  const { home, page, ask } = await startScene(t, { at: '/claim' });
  await write(page, 'ledger');
  const takeover = await ask();
  const subject = { takeover: takeover.takeover_id };
  const [operator, stuck, local] = await Promise.all([takesTiles, takesTiles, {}].map((options) => ProtocolConsole.connect(home, options)));
  stuck.acknowledges = false;
  await stuck.watch(subject);
  stuck.socket.pause();
  await Promise.all([operator.control(takeover), local.watch(subject)]);

  // The first frames may still carry what sharpens the page.
  await until(async () => {
    const before = operator.frames.length;
    await operator.press('x', { text: 'x' });
    const frame = await until(() => operator.frames[before]);
    return frame.patches === 1 && frame.jpeg.length < local.frames.at(-1).jpeg.length / 20;
  });
  for (let letters = 0; letters < 15; letters++) {
    const before = operator.frames.length;
    await operator.press('y', { text: String(letters % 10) });
    await until(() => operator.frames[before]);
  }
});

test('over a slow link the real window ends with the pixels that a local one shows', async (t) => {
  const { home, page, ask } = await startScene(t, { at: '/claim' });
  const [near, far] = await Promise.all([Desktop.start(t), Desktop.start(t)]);
  const link = await startLink(t, { port: new URL(home.endpoint.url).port }, { bitsPerSecond: 2e6, roundTripMs: 40 });
  await ask();
  await near.openConsole(home);
  start(t, program('baton'), ['--broker', `http://${link.host}`], { ...new Home(t).env, ...far.session, BATON_TOKEN: home.endpoint.admin_token });
  await Promise.all([near, far].map((desktop) => desktop.shows(colours.page)));

  const shown = (desktop) => desktop.pixelsIn(desktop.find(colours.page));
  for (const word of ['supplier', 'balance', 'refund']) {
    const before = shown(near);
    await write(page, word);
    await until(() => !shown(near).equals(before) && shown(far).equals(shown(near)), `both windows to show "${word}" alike`);
  }
});

/** Text that scrolls between a header and a gradient, inside a frame of the page's colour. Keys scroll it. */
const ledger = `<!doctype html><body style="margin: 0; padding: 30px; background: #ffe0a0; overflow: hidden">
  <div id="pane" style="height: 340px; overflow: scroll; background: white; margin-right: 90px">
    <h3 style="position: sticky; top: 0; left: 0; margin: 0; background: #ddd">Ledger</h3>
    <p style="width: 1500px">${Array.from({ length: 4000 }, (_, i) => ((i * 7919) % 10007).toString(36)).join(' ')}
  </div>
  <div style="position: fixed; right: 30px; top: 30px; width: 80px; height: 340px; background: conic-gradient(red, lime, blue)"></div>
  <script>onkeydown = ({ key }) => pane.scrollBy(key === 'x' ? 23 : 0, key === 'y' ? 17 : 0)</script>`;

test("a window's pixels reach every kind of console", async (t) => {
  const [home, near, far] = await Promise.all([startBroker(t), Desktop.start(t), Desktop.start(t)]);
  const site = await listen(t, http.createServer((request, response) => response.setHeader('content-type', 'text/html').end(ledger)));
  const viewport = { width: 640, height: 400 };
  const takeover = await home.ask((await home.expect(201, 'POST', sessions, { url: `http://${site}/`, viewport })).id);
  const link = await startLink(t, { port: new URL(home.endpoint.url).port }, { bitsPerSecond: 2e6, roundTripMs: 40 });
  const local = await near.openConsole(home);
  const remote = start(t, program('baton'), ['--broker', `http://${link.host}`], { ...new Home(t).env, ...far.session, BATON_TOKEN: home.endpoint.admin_token });
  const desk = await ProtocolConsole.connect(home, { capabilities: ['jpeg', 'tiles', 'rectangles'] });
  const canvas = new Canvas(desk.socket);
  await desk.control(takeover);
  // Xvfb draws the pointer into its screen.
  await Promise.all([near, far].map((desktop) => desktop.xdotool('mousemove', 0, 0)));

  function assertShowsCanvas(desktop) {
    const box = desktop.find(colours.page, { tolerance: 0 });
    assert.deepEqual([box.width, box.height], [canvas.width, canvas.height]);
    const [shown, { rgb }] = [desktop.pixelsIn(box), canvas];
    for (let i = 0; 3 * i < rgb.length; i++) if (shown.readUIntLE(4 * i, 3) !== rgb.readUIntBE(3 * i, 3)) assert.fail(`They differ at ${i % box.width}, ${Math.floor(i / box.width)}`);
  }
  const allAlike = () => eventually(() => [near, far].forEach(assertShowsCanvas));

  await t.test('a local window, a remote one and a reader of the protocol have the same pixels', async () => {
    await allAlike();
    assert.ok([formats.palette, formats.rgb].every((format) => canvas.patches.some((patch) => patch.format === format)));
    const mapsMemory = ({ pid }) => fs.readFileSync(`/proc/${pid}/maps`, 'utf8').includes('/memfd:baton-');
    assert.deepEqual([local, remote].map(mapsMemory), [true, false]);
  });

  for (const [key, direction] of [['y', 'down'], ['x', 'sideways']]) {
    await t.test(`what scrolls ${direction} is copied`, async () => {
      // A busy machine can make the source fall back to the screencast for a moment.
      await until(async () => {
        const [before, first] = [Buffer.from(canvas.rgb), canvas.patches.length];
        await desk.press(key);
        await until(() => !canvas.rgb.equals(before));
        await allAlike();
        const copies = canvas.patches.slice(first).filter(({ format }) => format === formats.copy);
        return copies.reduce((sum, { width, height }) => sum + width * height, 0) > 100_000;
      }, 'a copy of most of the text');
    });
  }

  await t.test('a console that knows only JPEGs gets only those', async () => {
    for (const capabilities of [['jpeg'], ['jpeg', 'tiles']]) {
      const old = await ProtocolConsole.connect(home, { capabilities });
      const { patches } = new Canvas(old.socket);
      await old.watch({ takeover: takeover.takeover_id });
      await desk.press('y');
      await until(() => old.frames.length > 1);
      const isWhole = ({ format, width, height }) => format === formats.jpeg && width === viewport.width && height === viewport.height;
      assert.ok(patches.every((patch) => patch.data.readUInt16BE(0) === 0xffd8 && (isWhole(patch) || capabilities.includes('tiles'))));
    }
  });

  await t.test('memory is not offered through a proxy', async () => {
    for (const headers of [{}, { 'x-forwarded-for': '192.0.2.7' }]) {
      const socket = consoleSocket(home, undefined, { headers: { authorization: `Bearer ${home.endpoint.admin_token}`, ...headers } });
      await once(socket, 'open');
      socket.send(JSON.stringify({ type: 'hello', versions: [1], capabilities: ['jpeg', 'shared_memory'], console: 'another' }));
      const [, isOffer] = await once(socket, 'message');
      socket.terminate();
      assert.equal(isOffer, !headers['x-forwarded-for']);
    }
  });
});

test('consoles that arrive together each get the queue, and its changes in order', async (t) => {
  const { home, ask } = await startScene(t);
  const { takeover_id: takeover } = await ask();
  const desks = await Promise.all(Array.from({ length: 30 }, () => ProtocolConsole.connect(home)));
  await desks[0].must({ type: 'take', takeover });
  const changes = await Promise.all(desks.map((desk) => desk.message((message) => message.takeover?.status === 'active')));
  assert.deepEqual(changes.map(({ takeover: { mine } }) => mine), desks.map((_, index) => index === 0));
  for (const { snapshot, messages } of desks) {
    const numbers = messages.filter(({ type }) => type === 'change').map(({ number }) => number);
    assert.deepEqual([snapshot.takeovers.map(({ id }) => id), snapshot.sessions.length, numbers], [[takeover], 1, numbers.map((_, index) => index + 1)]);
  }
  const [again, late] = [await ProtocolConsole.connect(home, { id: desks[0].id }), await ProtocolConsole.connect(home)];
  assert.deepEqual([again, late].map(({ snapshot: { takeovers: [first] } }) => [first.status, first.mine]), [['active', true], ['active', false]]);
});
