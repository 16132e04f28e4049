// What Chromium's own share of a key's delay depends on: from the key over CDP to the picture that shows it.
import { EventEmitter, once } from 'node:events';
import { test } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import WebSocket from 'ws';
import { atEnd } from '../support/processes.js';
import { median } from '../support/statistics.js';
import { apart, Samples } from './parts/figures.js';
import { hesitate, now } from './parts/glass.js';
import { openProbe, serveProbe } from './parts/probe.js';

const rounds = Number(process.env.BENCH_ROUNDS ?? 3);
const variants = {
  'as Baton starts it': {},
  'three frames in flight': { cast: { maxFramesInFlight: 3 } },
  'quality 50': { cast: { quality: 50 } },
  '--disable-gpu-vsync': { flags: ['--disable-gpu-vsync'] },
  '--in-process-gpu': { flags: ['--in-process-gpu'] },
  '--run-all-compositor-stages-before-draw': { flags: ['--run-all-compositor-stages-before-draw'] },
  '--disable-frame-rate-limit': { flags: ['--disable-frame-rate-limit'] },
};

/** Casts the probe page of a new browser. `pictures` emits each one that differs from the last. */
async function startCast(t, url, { flags, cast }) {
  const { browser, page, targetId } = await openProbe(t, url, flags);
  const socket = new WebSocket(new URL(`/devtools/page/${targetId}`, browser.wsUrl), { perMessageDeflate: false });
  atEnd(t, () => socket.terminate());
  await once(socket, 'open');
  let calls = 0;
  let last;
  const send = (method, params) => socket.send(JSON.stringify({ id: ++calls, method, params }));
  const pictures = new EventEmitter();
  socket.on('message', (text) => {
    const [at, { method, params }] = [now(), JSON.parse(text)];
    if (method !== 'Page.screencastFrame') return;
    send('Page.screencastFrameAck', { sessionId: params.sessionId });
    if (params.data !== last) pictures.emit('picture', at);
    last = params.data;
  });
  send('Page.startScreencast', { format: 'jpeg', quality: 80, maxFramesInFlight: 1, sendLastFrame: true, ...cast });
  return { page, send, pictures };
}

test('key to picture, inside Chromium', async (t) => {
  const [url, samples, names] = [await serveProbe(t), new Samples(), Object.keys(variants)];
  for (let round = 0; round < rounds; round++) {
    for (const name of round % 2 ? [...names].reverse() : names) {
      await apart(t, name, async (inner) => {
        const { page, send, pictures } = await startCast(inner, url, variants[name]);
        await delay(3000);
        for (let i = 0; i < 30; i++) {
          const [shown, pressedAt] = [once(pictures, 'picture', { signal: AbortSignal.timeout(5000) }), now()];
          for (const type of ['keyDown', 'keyUp']) send('Input.dispatchKeyEvent', { type, key: 'a' });
          samples.add(name, (await shown)[0] - pressedAt);
          await hesitate(i);
        }
        const frames = await page.evaluate(async () => {
          let count = 0;
          for (const end = performance.now() + 1000; performance.now() < end; count++) {
            document.querySelector('#counter').style.opacity = (count % 2) / 2;
            await new Promise(requestAnimationFrame);
          }
          return count;
        });
        samples.add(`${name} rate`, frames);
      });
    }
  }
  for (const name of names) {
    t.diagnostic(`${name}: ${median(samples.get(name)).toFixed(1)} ms; the page sees ${median(samples.get(`${name} rate`))} animation frames a second`);
  }
});
