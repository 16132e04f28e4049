// The time and the memory that a started browser takes, with a window and headless, in interleaved rounds.
import fs from 'node:fs';
import { test } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { sessions, startBroker } from '../support/broker.js';
import { processesWith, until } from '../support/processes.js';
import { median } from '../support/statistics.js';
import { pss, Samples } from './parts/figures.js';
import { serveProbe } from './parts/probe.js';

const rounds = Number(process.env.BENCH_ROUNDS ?? 7);
const kinds = { 'with a window': {}, headless: { headless: true } };

function descendantsOf(pid) {
  const children = fs.readdirSync(`/proc/${pid}/task`).flatMap((task) => fs.readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').split(' ').filter(Boolean));
  return children.flatMap((child) => [child, ...descendantsOf(child)]);
}

test('a browser with a page of text', async (t) => {
  const [home, url, samples] = [await startBroker(t), await serveProbe(t), new Samples()];
  const megabytes = () => descendantsOf(home.server.pid).reduce((sum, pid) => sum + pss(pid), 0);
  for (let round = 0; round < rounds; round++) {
    for (const [name, order] of Object.entries(kinds)) {
      const startedAt = performance.now();
      const { id } = await home.expect(201, 'POST', sessions, { url, ...order });
      samples.add(`${name} time`, performance.now() - startedAt);
      await delay(1500);
      samples.add(`${name} memory`, await until(megabytes));
      await home.expect(200, 'DELETE', `${sessions}/${id}`);
      await until(() => processesWith(`${home.env.TMPDIR}/baton-`).size === 0);
    }
  }
  for (const name of Object.keys(kinds)) t.diagnostic(`${name}: ${median(samples.get(`${name} time`)).toFixed(0)} ms until the page has loaded, ${median(samples.get(`${name} memory`)).toFixed(0)} MB PSS`);
});
