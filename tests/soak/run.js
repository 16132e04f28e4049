import assert from 'node:assert/strict';
import { randomInt } from 'node:crypto';
import { test } from 'node:test';
import { faults } from './faults.js';
import { soak } from './soak.js';

const count = Number(process.env.SOAK_FAULTS ?? 1000);
const seed = process.env.SOAK_SEED ?? randomInt(1e9);
const chosen = faults.filter(({ kind }) => kind.includes(process.env.SOAK_KIND ?? ''));

test(`${count} faults with SOAK_SEED=${seed}`, async (t) => {
  assert.ok(Number.isInteger(count) && count > 0, 'SOAK_FAULTS must be a whole number above 0');
  assert.ok(chosen.length, `SOAK_KIND must be part of one of: ${faults.map(({ kind }) => kind).join('; ')}`);
  const { kinds, tally } = await soak(t, {
    seed,
    count,
    choose: (dice) => dice.weighted(chosen),
    onProgress: (done) => done % 50 === 0 && console.log(`Seed ${seed}: ${done} of ${count} faults`),
  });
  for (const counts of [kinds, tally]) {
    for (const name of Object.keys(counts).sort()) t.diagnostic(`${String(counts[name]).padStart(5)}  ${name}`);
  }
});
