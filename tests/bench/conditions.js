// What waiting conditions cost the broker while their pages are still.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { startBroker } from '../support/broker.js';
import { startSite } from '../support/browser.js';
import { Crowd, startStandIn } from './parts/crowd.js';
import { cpuTime } from './parts/figures.js';
import { now } from './parts/glass.js';

const requests = 1000;
const conditions = { 'an address': { url: '/dashboard' }, 'an element': { target: { by: 'text', text: 'Signed in' } } };

for (const [name, condition] of Object.entries(conditions)) {
  test(`${requests} requests that wait for ${name}`, async (t) => {
    const home = await startBroker(t, { max_open_requests: requests, keep_pictures: false });
    const crowd = new Crowd(t, home, await startStandIn(t, await startSite(t)));
    let last;
    for (let number = 0; number < requests; number++) last = await crowd.ask('Sign in', { resume_on: condition });
    await delay(2000);

    const [started, before] = [now(), cpuTime(home.server.pid)];
    await delay(10_000);
    const share = (100 * (cpuTime(home.server.pid) - before)) / (now() - started);
    assert.equal((await crowd.call('GET', last.route)).status, 'pending');
    t.diagnostic(`${share.toFixed(1)}% of a core`);
  });
}
