// A power cut keeps what was synced. So these watch the broker's system calls, with every sync of the database slowed
// down: a change must be written, then synced, and only then be told to anyone.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { ProtocolConsole } from '../support/console.js';
import { attachStandIn, connect, head, times } from '../support/excess.js';
import { RawClient } from '../support/gateway.js';
import { start, until } from '../support/processes.js';
import { homeWithKeyFile } from '../support/states.js';

/** @typedef {{thread: number, text: string, began: number, ended: number}} SystemCall The last two are lines of the trace. */

/**
 * Gives the broker's writes and syncs during `act`.
 * @returns {Promise<SystemCall[]>}
 */
async function traced(home, act, injection = 'delay_enter=150ms') {
  const file = path.join(home.env.HOME, 'trace');
  const calls = 'trace=/^(p?write|send|f(data)?sync|rename|link|unlink|mkdir)';
  const flags = ['-f', '-y', '-s', '2000', '-o', file, '-e', calls, '-e', `inject=fdatasync:${injection}`, '-p', String(home.server.pid)];
  const tracer = start(home.t, 'strace', flags, home.env);
  await until(() => tracer.stderr.includes('attached') || assert.fail(tracer.stderr));
  await act().finally(() => tracer.kill('SIGINT'));
  const all = [];
  for (const [line, [, thread, text]] of [...fs.readFileSync(file, 'utf8').matchAll(/^(\d+) +(.*)$/gm)].entries()) {
    if (text.startsWith('<...')) Object.assign(all.findLast((call) => call.thread === Number(thread)) ?? {}, { ended: line });
    else all.push({ thread: Number(thread), text: text.replaceAll('\\"', '"'), began: line, ended: text.endsWith('<unfinished ...>') ? Infinity : line });
  }
  return all;
}

/** Fails unless the first call that matches `answer` comes after calls that match `steps`, each ended before the next began. */
function assertOrder(calls, steps, answer) {
  let last = { ended: -1 };
  for (const step of steps) {
    const after = last.ended;
    last = calls.find(({ text, began }) => began > after && step.test(text)) ?? assert.fail(`No call matches ${step}`);
  }
  const told = calls.find(({ text }) => /^\w+\(\d+<socket:/.test(text) && answer.test(text)) ?? assert.fail(`Nothing sent matches ${answer}`);
  assert.ok(last.ended < told.began, `${answer} was sent before ${steps.at(-1)} had ended`);
}

const walWrite = /^pwrite64\(\d+<.*baton\.db-wal>/;
const walSync = /^fdatasync\(\d+<.*baton\.db-wal>/;

test('nothing is acknowledged before it is on the disk', async (t) => {
  const home = await homeWithKeyFile(t).serve();
  const admin = (status, method, route, body) => home.expect(status, method, route, body, home.endpoint.admin_token);
  const { session } = await attachStandIn(home);
  const [desk, agent] = await Promise.all([ProtocolConsole.connect(home), RawClient.connect(t, session.connect_url)]);
  const events = connect(home);
  events.write(head(home, 'GET /v1/events'));
  await until(() => events.received.includes('event-stream'));

  async function assertSyncedFirst(act, ...answers) {
    const calls = await traced(home, act);
    for (const answer of answers) assertOrder(calls, [walWrite, walSync], answer);
    assert.ok(calls.every(({ text, thread }) => !walSync.test(text) || thread !== home.server.pid), "The broker's own thread synced");
  }
  const heard = (takeover, status, event) =>
    Promise.all([desk.message((change) => change.takeover?.id === takeover && change.takeover.status === status), until(() => events.received.includes(event))]);

  await t.test('a request and its end, over HTTP, on a console and as an event', async () => {
    let takeover;
    async function ask() {
      takeover = await home.ask(session.id, { banner: false });
      await heard(takeover.takeover_id, 'pending', 'pause.requested');
    }
    await assertSyncedFirst(ask, /HTTP\/1.1 201/, /"type":"change".*"pending"|"pending".*"type":"change"/, /pause\.requested/);
    await assertSyncedFirst(() => desk.must({ type: 'take', takeover: takeover.takeover_id }), /"reply"/, /"active"/);
    async function cancel() {
      await Promise.all([home.ended(takeover), desk.must({ type: 'cancel', takeover: takeover.takeover_id })]);
      await heard(takeover.takeover_id, 'cancelled', 'pause.resolved');
    }
    await assertSyncedFirst(cancel, /HTTP\/1.1 200/, /"reply"/, /"cancelled"/, /pause\.resolved/);
  });

  await t.test('a handoff and its end, through the gateway', async () => {
    await assertSyncedFirst(() => agent.call('Cloudflare.handoff', { instructions: 'Sign in', banner: false }), /handoffId/);
    await assertSyncedFirst(() => Promise.all([agent.call('Cloudflare.handoffComplete', {}), agent.event('Cloudflare.handoffComplete')]), /handoffId/);
  });

  await t.test("a token, and its revocation, also by the token's own call", async () => {
    let token;
    await assertSyncedFirst(async () => (token = await home.addToken('ada', 'admin')), /HTTP\/1.1 201/);
    await assertSyncedFirst(() => home.expect(200, 'DELETE', '/api/tokens/ada', undefined, token), /HTTP\/1.1 200/);
  });

  await t.test("a saved login and its deletion, with the vault's folders", async () => {
    const syncOf = (name) => new RegExp(`^fsync\\(\\d+<${home.folder}${name}>`);
    const saving = await traced(home, () => admin(200, 'PUT', '/api/states/crm', [{ name: 'a', value: 'b', domain: 'example.com' }]));
    assertOrder(saving, [syncOf('/vault/logins/.+'), /^(rename|link).*\.sealed"/, syncOf('/vault/logins')], /HTTP\/1.1 200/);
    assertOrder(saving, [/^mkdir.*vault\/logins"/, syncOf('/vault')], /HTTP\/1.1 200/);
    assertOrder(await traced(home, () => admin(200, 'DELETE', '/api/states/crm')), [/^unlink.*\.sealed"/, syncOf('/vault/logins')], /HTTP\/1.1 200/);
  });

  await t.test('changes at the same time share their syncs, and reading needs none', async () => {
    const syncsOf = async (act) => (await traced(home, act)).filter(({ text }) => walSync.test(text)).length;
    const syncs = await syncsOf(() => Promise.all(times(40, (i) => home.addToken(`agent-${i}`, 'agent'))));
    assert.ok(syncs >= 1 && syncs <= 20, `${syncs} syncs for 40 changes`);
    assert.equal(await syncsOf(() => admin(200, 'GET', '/api/tokens')), 0);
  });

  await t.test('a sync that fails is no success', async () => {
    const refused = async () => assert.match((await admin(503, 'DELETE', '/api/tokens/agent-0')).error.message, /cannot be synced.*power cut could undo/);
    await traced(home, refused, 'error=EIO');
    await admin(200, 'GET', '/api/tokens');
  });
});
