import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { sessions } from '../support/broker.js';
import { openTakeover } from '../support/feather.js';
import { program, run, temporaryFolder } from '../support/processes.js';
import { startScene } from '../support/scene.js';

const node = (reason) => ({ type: 'human-takeover', data: { reason, on_complete: `after ${reason}` } });
const branches = (condition, more) => ({ type: 'if-else', condition, true: node('Yes'), ...more });

test('workflow nodes around a takeover', async (t) => {
  const { home, browser } = await startScene(t);
  const post = (body) => home.call('POST', `${sessions}/job/takeover`, { ...body, cdp_url: browser.cdpUrl });
  const count = async () => (await home.expect(200, 'GET', '/api/takeovers')).takeovers.length;
  const complete = async () => home.expect(200, 'POST', `${(await openTakeover(home)).route}/complete`);
  const skipped = { status: 'skipped', takeover_id: null, message: 'The condition picks a branch with no takeover, so nobody was asked.' };

  await t.test('lead to the takeover that they pick', async () => {
    for (const [body, reason] of [
      [{ type: 'error-handler', handler: node('Failed') }, 'Failed'],
      [{ type: 'error-handler', reason: 'Outer', data: { handler: { type: 'human-takeover', reason: 'Flat', on_complete: 'after Flat' } } }, 'Flat'],
      [branches(true), 'Yes'],
      [branches(' True', { false: node('No') }), 'Yes'],
      [branches('false', { false: node('No') }), 'No'],
      [{ type: 'error-handler', handler: branches(false, { false: branches(true) }) }, 'Yes'],
    ]) {
      assert.equal((await post(body)).status, 201, JSON.stringify(body));
      const ended = await complete();
      assert.deepEqual([ended.reason, ended.next], [reason, { action: `after ${reason}` }]);
    }
  });

  await t.test('ask nobody for a branch with no takeover, or if they are wrong', async () => {
    const before = await count();
    for (const body of [branches(false), branches('false', { false: 'continue' }), branches(false, { false: { type: 'click', selector: 'a' } }), branches(true, { true: branches(false) })]) {
      const { status, body: answer } = await post(body);
      assert.deepEqual([status, answer], [200, skipped]);
    }
    for (const [body, expected] of [
      [branches('{{captcha_detected}}'), /^"condition" still has the template {{captcha_detected}},/],
      [{ type: 'error-handler', handler: branches('{{ score }} < 0.8') }, /^"handler.condition" still has the template {{ score }},/],
      [branches('0.5 < 0.8'), /^"condition" must be true or false/],
      [branches(1), /^"condition" must be true or false/],
      [branches(undefined), /^"condition" is required/],
      [branches(true, { true: [node('Listed')] }), /^"true" must be one node/],
      [branches(true, { true: { reason: 'No type' } }), /^"true.type" is required/],
      [{ type: 'error-handler' }, /^"handler" must be one node/],
      [{ type: 'error-handler', handler: { type: 'retry' } }, /^"handler.type" must be one of/],
      [{ type: 'click' }, /^"type" must be one of: human-takeover, error-handler, if-else/],
    ]) {
      const { status, body: answer } = await post(body);
      assert.equal(status, 400);
      assert.match(answer.error.message, expected);
    }
    assert.equal(await count(), before);
  });

  const file = `${temporaryFolder(t)}/node.json`;
  const request = (...more) => run(t, program('batonctl'), ['request', '--cdp', browser.cdpUrl, ...more], home.env, fs.readFileSync(file));
  const curlEnv = { ...home.env, BATON_URL: home.endpoint.url, BATON_TOKEN: home.endpoint.token, CDP_URL: browser.cdpUrl };
  for (const [name, call] of Object.entries({
    'batonctl request': () => request('--node', file),
    'the curl example': () => run(t, fileURLToPath(new URL('../../docs/examples/curl.sh', import.meta.url)), [file], curlEnv),
  })) {
    await t.test(`${name} takes them`, async () => {
      fs.writeFileSync(file, JSON.stringify(branches(true)));
      const [asked] = await Promise.all([call(), complete()]);
      assert.deepEqual([asked.code, JSON.parse(asked.stdout).next], [0, { action: 'after Yes' }]);
      fs.writeFileSync(file, JSON.stringify(branches(false)));
      const passed = await call();
      assert.deepEqual([passed.code, JSON.parse(passed.stdout)], [0, skipped]);
      fs.writeFileSync(file, JSON.stringify(branches('{{blocked}}')));
      const refused = await call();
      assert.notEqual(refused.code, 0);
      assert.match(refused.stderr, /{{blocked}}/);
    });
  }

  await t.test("batonctl's options override the node's fields", async () => {
    fs.writeFileSync(file, JSON.stringify({ type: 'error-handler', handler: { ...node('Failed'), instructions: 'Look', timeout: 600 } }));
    const { code, stdout } = await request('--node', '-', '--timeout', '0.1', '--reason', 'Mine');
    const { reason, instructions } = JSON.parse(stdout);
    assert.deepEqual([code, reason, instructions], [3, 'Mine', 'Look']);
    const neither = await request();
    assert.deepEqual([neither.code, /--reason or --node/.test(neither.stderr)], [2, true]);
  });
});
