// What a thousand takeovers leave in a broker, after a hundred have warmed it up. Each twenty have a new browser and console.
import fs from 'node:fs';
import { test } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { sessions, startBroker } from '../support/broker.js';
import { startSite } from '../support/browser.js';
import { ProtocolConsole } from '../support/console.js';
import { processesWith } from '../support/processes.js';
import { pss } from './parts/figures.js';

test('after 1,000 takeovers', async (t) => {
  const [home, site] = [await startBroker(t), await startSite(t)];
  const { pid } = home.server;

  async function workAndCount(takeovers) {
    for (let browser = 0; browser < takeovers / 20; browser++) {
      const desk = await ProtocolConsole.connect(home, { capabilities: browser % 2 ? ['jpeg'] : ['jpeg', 'tiles'] });
      const { id } = await home.expect(201, 'POST', sessions, { url: `${site}/claim` });
      for (let i = 0; i < 20; i++) {
        const takeover = await home.ask(id);
        const ended = home.ended(takeover);
        await desk.control(takeover);
        await desk.must({ type: 'text', text: 'Ada' });
        await desk.must({ type: i % 4 ? 'complete' : 'cancel', takeover: takeover.takeover_id });
        await ended;
      }
      await home.expect(200, 'DELETE', `${sessions}/${id}`);
      desk.socket.close();
    }
    // Until idle threads and connections have ended, and the last calls' timers.
    await delay(35_000);
    return {
      'MB PSS': pss(pid).toFixed(1),
      descriptors: fs.readdirSync(`/proc/${pid}/fd`).length,
      threads: fs.readdirSync(`/proc/${pid}/task`).length,
      'other processes': processesWith(home.env.TMPDIR).size,
      'temporary files': fs.readdirSync(home.env.TMPDIR).length,
    };
  }

  const [before, after] = [await workAndCount(100), await workAndCount(1000)];
  for (const name of Object.keys(before)) t.diagnostic(`${name}: ${before[name]} before, ${after[name]} after`);
});
