// What the console itself costs: its share of a key's delay, a letter's bytes, the steps of a takeover, memory and start.
import http from 'node:http';
import { test } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import WebSocket, { WebSocketServer } from 'ws';
import { Home, sessions } from '../support/broker.js';
import { listen, startBrowser } from '../support/browser.js';
import { ProtocolConsole } from '../support/console.js';
import { colours, Desktop } from '../support/desktop.js';
import { atEnd, program, start } from '../support/processes.js';
import { median } from '../support/statistics.js';
import { cpuTime, pss, Samples } from './parts/figures.js';
import { Glass, keys, now } from './parts/glass.js';
import { findProbe, lampColours, serveProbe, viewport } from './parts/probe.js';
import { resize, screencast } from './parts/viewers.js';

const ms = (values) => `${median(values).toFixed(1)} ms`;

async function startDesk(t) {
  const desktop = await Desktop.start(t, '1920x1080');
  return { desktop, glass: await Glass.start(t, desktop), url: await serveProbe(t) };
}

/** Stands between the broker and a browser, and notes when keys and pictures pass. */
async function startTap(t, browser) {
  const [server, tap] = [http.createServer(), { keys: [], pictures: [] }];
  new WebSocketServer({ server }).on('connection', (near) => {
    const far = new WebSocket(browser.wsUrl, { perMessageDeflate: false });
    atEnd(t, () => [near, far].forEach((socket) => socket.terminate()));
    near.pause();
    far.on('open', () => near.resume());
    near.on('message', (data) => {
      if (data.includes('"keyDown"')) tap.keys.push(now());
      far.send(data, { binary: false });
    });
    far.on('message', (data) => {
      if (data.subarray(0, 40).includes('Page.screencastFrame')) tap.pictures.push(now());
      near.send(data, { binary: false });
    });
  });
  return Object.assign(tap, { url: `ws://${await listen(t, server)}/` });
}

test("Baton's own share of a key's delay, with the screencast", async (t) => {
  const { desktop, glass, url } = await startDesk(t);
  const [home, browser] = [new Home(t), await startBrowser(t)];
  await browser.open(url, { viewport });
  const tap = await startTap(t, browser);
  await desktop.openConsole(home);
  await home.ask('probe', { cdp_url: tap.url, page_url: url });
  await desktop.takeNext();
  const samples = new Samples();
  const windows = { 'at actual size': [1900, 1000], 'fitted to the default window': [1500, 860] };
  // They take turns, or the first would meet a browser that is still busy with its start.
  for (let round = 0; round < 4; round++) {
    for (const [size, extent] of Object.entries(windows)) {
      await resize(desktop, ...extent);
      await delay(3000);
      for (const { pressedAt, seenAt } of await glass.type(await findProbe(desktop), 40)) {
        const keyAt = tap.keys.find((time) => time > pressedAt);
        const pictureAt = tap.pictures.find((time) => time > keyAt);
        samples.add(size, { up: keyAt - pressedAt, browser: pictureAt - keyAt, down: seenAt - pictureAt });
      }
    }
  }
  for (const size of Object.keys(windows)) {
    const [own, up, down, inside] = [(each) => each.up + each.down, (each) => each.up, (each) => each.down, (each) => each.browser].map((part) => ms(samples.get(size).map(part)));
    t.diagnostic(`${size}: ${own} (target 6): key to CDP ${up}, frame to pixel ${down}; the browser took ${inside}`);
  }
});

test('bytes for a typed letter, to a remote console, with the screencast', async (t) => {
  const { desktop, glass, url } = await startDesk(t);
  const { home, link } = await screencast(t, desktop, `${url}?field`, { bitsPerSecond: 5e6, roundTripMs: 40 });
  const watcher = await ProtocolConsole.connect(home);
  const whole = (await watcher.watch({ takeover: watcher.snapshot.takeovers[0].id })).jpeg.length;
  await delay(3000);
  const each = await glass.bytesPerLetter(link);
  t.diagnostic(`${each.toFixed(0)} bytes on the wire, of ${whole} for a whole frame: 1/${(whole / each).toFixed(0)} (target 1/20)`);
});

test('the steps of a takeover', async (t) => {
  const { desktop, glass, url } = await startDesk(t);
  const [home, samples] = [new Home(t), new Samples()];
  await desktop.openConsole(home);
  const [other, probed] = await Promise.all([{}, { url, viewport }].map((options) => home.expect(201, 'POST', sessions, options)));
  // This one stays selected, so that nobody is looking at the probe page before it is taken.
  await home.ask(other.id, { urgency: 'low' });
  await delay(3000);

  const red = 0xb92a1a;
  let bar, lamp;
  for (let round = 0; round <= 20; round++) {
    const row = bar && glass.waitFor(bar, red);
    const askedAt = now();
    const takeover = await home.ask(probed.id, { urgency: 'high' });
    if (bar) samples.add('row', (await row).seenAt - askedAt);
    bar ??= await desktop.shows(red, { run: 100 });
    const ended = home.ended(takeover).then(now);
    await delay(500);

    if (lamp) {
      const { pressedAt, seenAt } = await glass.waitFor(lamp, lampColours[0], keys.control, keys.n);
      samples.add('picture', seenAt - pressedAt);
    } else {
      await desktop.takeNext();
      ({ lamp } = await findProbe(desktop));
    }
    await delay(500);
    const pressedAt = await glass.press(keys.control, keys.enter);
    samples.add('answer', (await ended) - pressedAt);
    await desktop.hides(lampColours[0]);
    await delay(300);
  }
  t.diagnostic(`request sent to row on screen: ${ms(samples.get('row'))} (target 50)`);
  t.diagnostic(`Ctrl+N to first picture: ${ms(samples.get('picture'))} (target 150)`);
  t.diagnostic(`Ctrl+Enter to the agent's answer: ${ms(samples.get('answer'))} (target 20)`);
});

test('a console with its broker, viewing one still page', async (t) => {
  const { desktop, glass, url } = await startDesk(t);
  const home = new Home(t);
  let running = await desktop.openConsole(home);
  // The demo's button shows once the window is drawn and has its broker's queue.
  const button = await desktop.shows(colours.primary);
  const starts = [];
  for (let round = 0; round < 9; round++) {
    await running.kill('SIGTERM');
    await desktop.hides(colours.primary);
    const [shown, startedAt] = [glass.waitFor({ x: button.x, y: button.top + 2 }, colours.primary), now()];
    running = start(t, program('baton'), ['--listen', '127.0.0.1:0'], { ...home.env, ...desktop.session });
    starts.push((await shown).seenAt - startedAt);
  }
  t.diagnostic(`start to a connected window: ${ms(starts)} (target 300)`);

  await home.ask((await home.expect(201, 'POST', sessions, { url, viewport })).id);
  await desktop.takeNext();
  await glass.type(await findProbe(desktop), 40);
  const [seconds, before] = [30, cpuTime(running.pid)];
  await delay(1000 * seconds);
  t.diagnostic(`${pss(running.pid).toFixed(0)} MB PSS (target 100), ${((cpuTime(running.pid) - before) / seconds / 10).toFixed(2)}% of a core (target 1)`);
});
