// Key-to-pixel delay and frame rate of Baton, DevTools' screencast and TigerVNC, in interleaved rounds.
import { test } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { Desktop } from '../support/desktop.js';
import { median, percentile } from '../support/statistics.js';
import { apart, Samples } from './parts/figures.js';
import { Glass } from './parts/glass.js';
import { findProbe, serveProbe } from './parts/probe.js';
import { baton, devtools, tigervnc } from './parts/viewers.js';

const rounds = Number(process.env.BENCH_ROUNDS ?? 3);
const presses = 40;
const slowLink = { bitsPerSecond: 5e6, roundTripMs: 40 };

async function compare(t, viewers, shape) {
  const desktop = await Desktop.start(t, '1920x1080');
  const [glass, url, samples] = [await Glass.start(t, desktop), await serveProbe(t), new Samples()];
  for (let round = 0; round < rounds; round++) {
    for (const page of ['still', 'scroll']) {
      for (const viewer of round % 2 ? [...viewers].reverse() : viewers) {
        const name = `${viewer.name} ${page}`;
        await apart(t, name, async (inner) => {
          await viewer(inner, desktop, `${url}?${page}`, shape);
          await findProbe(desktop);
          // A browser is busy for a while after its start.
          await delay(3000);
          const probe = await findProbe(desktop);
          // Xvfb draws the pointer into its screen, so it must not rest on the lamp.
          await desktop.click({ x: probe.lamp.x, y: probe.lamp.y + 2 * probe.lamp.height });
          await glass.type(probe, 4);
          const delays = (await glass.type(probe, presses)).map(({ pressedAt, seenAt }) => seenAt - pressedAt);
          samples.add(name, ...delays);
          samples.add(`${name} first`, ...delays.slice(0, presses / 4));
          samples.add(`${name} last`, ...delays.slice(-presses / 4));
          if (page === 'scroll') samples.add(`${name} rate`, await glass.rate(probe.counter, 3000));
        });
      }
    }
  }
  const middle = (name) => median(samples.get(name));
  for (const { name } of viewers) {
    const [still, scroll] = ['still', 'scroll'].map((page) => `${middle(`${name} ${page}`).toFixed(1)} ms (p95 ${percentile(samples.get(`${name} ${page}`), 0.95).toFixed(0)})`);
    const drift = ['first', 'last'].map((part) => middle(`${name} scroll ${part}`).toFixed(0)).join(' to ');
    t.diagnostic(`${name}: still ${still}, scrolling ${scroll}, ${middle(`${name} scroll rate`).toFixed(0)} frames/s; scrolling, first to last quarter: ${drift} ms`);
  }
  return (measure, peer) => (middle(`baton ${measure}`) / middle(`${peer} ${measure}`)).toFixed(2);
}

test('on one machine', async (t) => {
  const ratio = await compare(t, [baton, devtools, tigervnc]);
  t.diagnostic(`still: ${ratio('still', 'devtools')} times DevTools (target at most 0.6)`);
  t.diagnostic(`scrolling: ${ratio('scroll', 'devtools')} times DevTools (target at most 0.35)`);
  t.diagnostic(`frames a second: ${ratio('scroll rate', 'devtools')} times DevTools (target at least 2.5)`);
});

test('over 5 Mbit/s with a round trip of 40 ms', async (t) => {
  const ratio = await compare(t, [baton, tigervnc], slowLink);
  t.diagnostic(`typing: ${ratio('still', 'tigervnc')} times TigerVNC (target at most 1.4)`);
});
