// Times observe, from the request to its answer, on pages of 10,000 elements.
import { test } from 'node:test';
import { Feather, startPages } from '../support/feather.js';
import { median } from '../support/statistics.js';

const rounds = 15;
const row = (i) => `<tr><td>Item ${i}</td><td><a href="#${i}">Open</a></td><td><input aria-label="Amount ${i}"></td><td><button><b>Add</b></button></td><td></td></tr>`;
const table = `<table>${Array.from({ length: 1000 }, (_, i) => row(i)).join('')}</table>`;
const pages = {
  'a table': table,
  'a table under a modal': `${table}<div style="position: fixed; inset: 0; background: #0008">We use cookies <button>Accept</button></div>`,
  'nothing but buttons': '<button>Go</button>'.repeat(10_000),
};

test('observe on 10,000 elements', async (t) => {
  const [feather, at] = await Promise.all([Feather.start(t, { viewport: { width: 1280, height: 800 } }), startPages(t)]);
  for (const [name, html] of Object.entries(pages)) {
    await feather.do('navigate', { url: at(html) });
    const times = [];
    for (let round = 0; round < rounds; round++) {
      const start = performance.now();
      await feather.do('observe', { includeText: true });
      times.push(performance.now() - start);
    }
    t.diagnostic(`${name}: median ${median(times).toFixed(0)} ms, first ${times[0].toFixed(0)} ms (target 300)`);
  }
});
