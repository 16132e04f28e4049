// What large states cost the broker, and what a save costs as the vault grows.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { Worker } from 'node:worker_threads';
import { MiB, costOf } from '../support/excess.js';
import { homeWithKeyFile, largeStates } from '../support/states.js';
import { median } from '../support/statistics.js';

/** Asks for /health again and again. It has a thread, since sending and reading a large state stalls this one. */
const prober = `
  const { parentPort, workerData } = require('node:worker_threads');
  const socket = require('node:net').connect(workerData, '127.0.0.1');
  let [asked, longest] = [0, 0];
  const ask = () => ((asked = performance.now()), socket.write('GET /health HTTP/1.1\\r\\nHost: 127.0.0.1\\r\\n\\r\\n'));
  socket.on('data', () => ((longest = Math.max(longest, performance.now() - asked)), setTimeout(ask, 2)));
  socket.once('data', () => parentPort.postMessage((longest = 0)));
  parentPort.on('message', () => socket.once('data', () => parentPort.postMessage(longest)));
  ask();`;

/** Gives how long a call took, in milliseconds. */
async function timed(home, method, name, body) {
  const asked = performance.now();
  const response = await fetch(`${home.endpoint.url}/api/states/${name}`, { method, body, headers: { authorization: `Bearer ${home.endpoint.admin_token}` } });
  await response.arrayBuffer();
  assert.equal(response.status, 200);
  return performance.now() - asked;
}

for (const [shape, make] of Object.entries(largeStates)) {
  test(`29 MiB of ${shape}`, async (t) => {
    const state = Buffer.from(make(29 * MiB));
    const home = homeWithKeyFile(t);
    for (const [what, method] of [['a first save', 'PUT'], ['a save over it', 'PUT'], ['an export', 'GET']]) {
      await home.serve();
      const probe = new Worker(prober, { eval: true, workerData: Number(new URL(home.endpoint.url).port) });
      await once(probe, 'message');
      const took = await timed(home, method, 'large', method === 'PUT' ? state : undefined);
      probe.postMessage('longest');
      const [stall] = await once(probe, 'message');
      await probe.terminate();
      const { memory } = costOf(home.server.pid);
      const ratio = ((memory * MiB) / state.length).toFixed(1);
      t.diagnostic(`${what}: ${took.toFixed(0)} ms; peak ${memory} MiB, ${ratio} times its size (target 8); longest stall ${stall.toFixed(0)} ms (target 50)`);
      await home.server.kill('SIGTERM');
    }
  });
}

test('a save among 100 and among 1,000 logins', async (t) => {
  const stateWith = (value) => JSON.stringify([{ name: 'sid', value: String(value), domain: 'example.com' }]);
  const vaults = [];
  for (const count of [100, 1000]) {
    const home = await homeWithKeyFile(t).serve();
    for (let i = 0; i < count; i++) await timed(home, 'PUT', `login-${i}`, stateWith(i));
    vaults.push({ count, home, replacing: [], adding: [] });
  }
  for (let round = 0; round < 30; round++) {
    for (const { home, replacing, adding } of vaults) {
      replacing.push(await timed(home, 'PUT', 'login-0', stateWith(`round ${round}`)));
      adding.push(await timed(home, 'PUT', 'new', stateWith(round)));
      await timed(home, 'DELETE', 'new');
    }
  }
  for (const { count, replacing, adding } of vaults) {
    t.diagnostic(`${count} logins: replacing one ${median(replacing).toFixed(1)} ms, adding one ${median(adding).toFixed(1)} ms`);
  }
});
