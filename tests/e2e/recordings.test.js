// What a recording keeps, who reads it, and how it rests on disk.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { Home } from '../support/broker.js';
import { startBrowser } from '../support/browser.js';
import { ProtocolConsole } from '../support/console.js';
import { sql } from '../support/history.js';
import { makeKeyFile, startKeyring } from '../support/keyring.js';
import { chatSecrets, controlPlantedPage, plantSecrets, siteSecrets, startPlantedSite, typedSecrets } from '../support/recorded-secrets.js';
import { eventually, start, temporaryFolder, until } from '../support/processes.js';
import { secretsIn, secretsUnder } from '../support/secret-search.js';

const query = (home, script) => sql(home, `.timeout 60000\n${script}`);
const css = (selector) => ({ by: 'css', selector });
const textsOf = async (home, takeover) => (await home.expect(200, 'GET', `${takeover.route}/messages`)).messages.map(({ text }) => text);
const say = (home, takeover, text) => home.expect(201, 'POST', `${takeover.route}/messages`, { text });
const stepsSeenBy = (desk, { takeover_id: id }) => desk.messages.filter(({ takeover }) => takeover === id).flatMap(({ steps }) => steps ?? []);

/** The ends of a takeover's sealed rows, as they are on disk. */
async function sealedRowsOf(home, { takeover_id: id }) {
  const rows = await query(home, `SELECT hex(substr(content, -32)) FROM journal WHERE takeover_id = '${id}';`);
  return { ...rows.split('\n').filter(Boolean).map((row) => Buffer.from(row, 'hex')) };
}

test('recordings', async (t) => {
  const keyFile = makeKeyFile(t);
  const home = new Home(t, { vault_key_file: keyFile, log_level: 'debug' });
  const [site, browser] = await Promise.all([startPlantedSite(t), startBrowser(t), home.serve()]);
  const tokens = { ann: await home.addToken('ann', 'operator'), bob: await home.addToken('bob', 'operator'), sam: await home.addToken('sam', 'supervisor') };
  const [ann, bob, sam] = await Promise.all(Object.values(tokens).map((token) => ProtocolConsole.connect(home, { token })));
  /** Each case has a browser context of its own, and leaves the consoles' hands free. */
  async function sceneFor(t) {
    const page = await browser.open('about:blank');
    const asked = [];
    t.after(() => Promise.all(asked.map(({ route }) => home.call('DELETE', route, undefined, home.endpoint.admin_token))));
    return { home, site, page, desk: ann, ask: async (request) => asked[asked.push(await home.ask('job', { cdp_url: browser.cdpUrl, ...request })) - 1] };
  }
  const complete = (desk, takeover) => desk.must({ type: 'complete', takeover: takeover.takeover_id });
  const valuesOf = async (takeover) => (await home.recording(takeover)).filter(({ type }) => type === 'type' || type === 'choose').map(({ value, secret }) => (secret ? 'secret' : value));

  await t.test('hold nothing that was typed, and neither does the home, an export or a console', async (t) => {
    const { takeover, screenshot } = await plantSecrets(await sceneFor(t));
    await sam.watch({ takeover: takeover.takeover_id });
    await complete(ann, takeover);

    const [ended, steps] = [await home.get(takeover), await home.recording(takeover)];
    const flow = await home.expect(200, 'GET', `${takeover.route}/recording?format=recorder`);
    const csv = (await home.ctl(['history', '--export', 'csv'])).stdout;
    assert.deepEqual(secretsIn([ended, steps, flow, csv, stepsSeenBy(ann, takeover), stepsSeenBy(sam, takeover)], { ...typedSecrets, ...siteSecrets }), []);
    assert.deepEqual(secretsUnder(home.env.HOME, { ...typedSecrets, ...siteSecrets, ...chatSecrets, label: 'First teacher', screenshot: screenshot.subarray(200, 260) }), []);

    assert.equal(ended.final_url, `${site}/reset/***/done`);
    assert.deepEqual(await valuesOf(takeover), ['secret', 'secret', ...Array(7).fill(undefined)]);
    assert.deepEqual(steps.filter(({ type }) => type === 'click').slice(-7).map(({ label }) => label), ['AHV-Nummer', 'First teacher', 'button', 'span', 'a', 'code', 'Next']);
    assert.deepEqual(steps.find(({ label }) => label === 'button').selectors, [['#suggestion']]);
    assert.deepEqual(flow.steps.filter(({ type }) => type === 'change'), []);
    assert.deepEqual(await textsOf(home, takeover), Object.values(chatSecrets));
    assert.deepEqual(await home.bytes(`${takeover.route}/pictures/2`), screenshot);
  });

  await t.test('keep the fields that the request names, but never a password, however it is shown', async (t) => {
    const { takeover, click, type, choose } = await controlPlantedPage(await sceneFor(t), { record_values: [css('input'), { by: 'role', role: 'combobox', name: 'Group' }] });
    await type('postal', '804512');
    await type('phrase', 'not named');
    await choose('group', 1);
    await click('show');
    const shown = await type('replaced', typedSecrets.shownPassword);
    await click('reveal');
    await type('twin', typedSecrets.twinPassword);
    await type('labelled', 'by its label');
    await type('open', 'typed while shown');
    await click('hide');
    await type('user', typedSecrets.erasedPassword);
    await type('again', typedSecrets.erasedPassword);
    assert.equal(shown.details.keepable, undefined);
    assert.match((await ann.call({ type: 'keep_value', takeover: takeover.takeover_id, step: shown.number, keep: true })).error_message, /never kept/);
    await complete(ann, takeover);
    assert.deepEqual(await valuesOf(takeover), ['804512', undefined, typedSecrets.chosen, ...Array(6).fill('secret')]);
  });

  await t.test('keep what the operator ticks, and show the steps only to their operator and to supervisors', async (t) => {
    const { takeover, type, choose } = await controlPlantedPage(await sceneFor(t));
    const id = takeover.takeover_id;
    const tick = (desk, { number }, keep = true) => desk.call({ type: 'keep_value', takeover: id, step: number, keep });
    const shownTo = (desk, step) => stepsSeenBy(desk, takeover).findLast(({ number }) => number === step.number).details;
    for (const desk of [bob, sam]) await desk.watch({ takeover: id });
    const [user, answer, group] = [await type('user', 'ada'), await type('answer', typedSecrets.securityAnswer), await choose('group', 1)];
    const postal = await type('postal', '80');
    assert.deepEqual([user.details.keepable, user.details.value], [true, undefined]);
    for (const step of [user, group, postal]) assert.equal((await tick(ann, step)).error_message, '');
    await tick(ann, group, false);
    await ann.must({ type: 'text', text: '45' });
    await eventually(() => assert.deepEqual([shownTo(ann, postal).value, shownTo(ann, postal).keepable, shownTo(sam, postal).value, shownTo(sam, postal).keepable], ['8045', true, '8045', undefined]));
    for (const desk of [bob, sam]) assert.match((await tick(desk, answer)).error_message, /Only the operator in control/);

    await say(home, takeover, 'For whoever looks');
    await bob.message(({ messages }) => messages?.[0]?.text === 'For whoever looks');
    assert.deepEqual(stepsSeenBy(bob, takeover), []);
    const statuses = (who) => Promise.all(['messages', 'recording?format=recorder', 'pictures'].map(async (part) => (await home.call('GET', `${takeover.route}/${part}`, undefined, tokens[who])).status));
    assert.deepEqual([await statuses('ann'), await statuses('bob'), await statuses('sam')], [[200, 200, 200], [200, 403, 403], [200, 200, 200]]);

    await ann.must({ type: 'put_back', takeover: id });
    await bob.must({ type: 'take', takeover: id });
    assert.deepEqual([shownTo(bob, user).value, shownTo(bob, answer).keepable], ['ada', undefined]);
    assert.match((await tick(bob, answer)).error_message, /before you took the request/);
    assert.deepEqual(await statuses('ann'), [200, 403, 403]);
    await complete(bob, takeover);
    assert.deepEqual([await statuses('ann'), await statuses('bob')], [[404, 404, 404], [200, 200, 200]]);
    assert.deepEqual(await valuesOf(takeover), ['ada', undefined, undefined, '8045']);
    assert.deepEqual(secretsIn([ann.messages, bob.messages, sam.messages].map((all) => all.filter(({ type }) => type === 'activity')), { answer: typedSecrets.securityAnswer }), []);
  });

  await t.test('are erased from the disk by their operator, their agent or a supervisor, which is audited', async (t) => {
    const { takeover, type } = await controlPlantedPage(await sceneFor(t));
    const [id, route] = [takeover.takeover_id, `${takeover.route}/recording`];
    const typed = await type('user', 'ada');
    await say(home, takeover, 'First');
    await ann.must({ type: 'screenshot' });
    await ann.message((message) => message.takeover === id && message.pictures === 2);
    async function erase(token) {
      const rows = await sealedRowsOf(home, takeover);
      assert.notDeepEqual(secretsUnder(home.folder, rows), []);
      await home.expect(200, 'DELETE', route, undefined, token);
      assert.deepEqual([secretsUnder(home.folder, rows), await sealedRowsOf(home, takeover), await textsOf(home, takeover)], [[], {}, []]);
    }
    await home.expect(403, 'DELETE', route, undefined, tokens.bob);
    await home.expect(404, 'DELETE', route, undefined, await home.addToken('stranger', 'agent'));
    await erase(tokens.ann);
    await ann.message((message) => message.takeover === id && message.erased && message.pictures === 0);
    assert.notEqual((await ann.call({ type: 'keep_value', takeover: id, step: typed.number, keep: true })).error_message, '');

    const waiting = home.expect(200, 'GET', `${takeover.route}/messages?after=1&wait=30`);
    await say(home, takeover, 'Second');
    assert.deepEqual((await waiting).messages.map(({ id, text }) => [id, text]), [[2, 'Second']]);
    await erase(tokens.sam);
    await complete(ann, takeover);
    await erase(home.endpoint.token);
    assert.deepEqual([String(await home.bytes(route)), (await home.expect(200, 'GET', `${takeover.route}/pictures`)).pictures, (await home.get(takeover)).status], ['', [], 'completed']);
    const { entries } = await home.expect(200, 'GET', `/api/audit?subject=${id}`, undefined, tokens.sam);
    assert.deepEqual(entries.filter(({ deed }) => deed === 'deleted').map(({ who, kind }) => `${who} ${kind}`), ['agent recording', 'sam recording', 'ann recording']);
  });

  await t.test('open only in their own place and under their own key, and retention erases them', async (t) => {
    const takeovers = [];
    for (const text of ['One', 'Two']) {
      const { takeover } = await controlPlantedPage(await sceneFor(t));
      await say(home, takeover, text);
      await complete(ann, takeover);
      takeovers.push(takeover);
    }
    const [one, two] = takeovers;
    await query(home, `UPDATE journal SET (at, content) = (SELECT at, content FROM journal WHERE takeover_id = '${one.takeover_id}' AND list = 'messages') WHERE takeover_id = '${two.takeover_id}' AND list = 'messages';`);
    assert.match((await home.expect(409, 'GET', `${two.route}/messages`)).error.message, /has been changed/);

    await home.server.kill();
    fs.writeFileSync(keyFile, 'x'.repeat(32));
    await home.serve();
    assert.match((await home.expect(503, 'GET', `${one.route}/messages`)).error.message, /another key/);
    fs.writeFileSync(keyFile, 'k'.repeat(32));
    assert.deepEqual(await textsOf(home, one), ['One']);

    const rows = await sealedRowsOf(home, one);
    await home.server.kill();
    fs.writeFileSync(`${home.folder}/settings.json`, JSON.stringify({ vault_key_file: keyFile, history_days: 1e-8 }));
    assert.notDeepEqual(secretsUnder(home.folder, rows), []);
    await home.serve();
    await eventually(() => assert.deepEqual(secretsUnder(home.folder, rows), []));
  });
});

test('the key', async (t) => {
  const browser = await startBrowser(t);
  const ask = (home) => home.ask('job', { cdp_url: browser.cdpUrl });
  const sealedMessages = async (home) => Number(await query(home, "SELECT COUNT(*) FROM journal WHERE list = 'messages';"));

  await t.test('when there is none, nothing is written, and doctor says so', async (t) => {
    const home = await new Home(t).serve();
    const takeover = await ask(home);
    await say(home, takeover, chatSecrets.agentSaid);
    await until(async () => (await home.expect(200, 'GET', `${takeover.route}/pictures`, undefined, home.endpoint.admin_token)).pictures.length);
    assert.deepEqual([await textsOf(home, takeover), secretsUnder(home.folder, { ...chatSecrets, jpeg: 'JFIF' })], [[chatSecrets.agentSaid], []]);
    assert.match((await home.ctl(['doctor'])).stdout, /FAIL +recordings +There is no key.*in memory for an hour/);
    await home.server.kill();
    assert.deepEqual([await textsOf(await home.serve(), takeover), (await say(home, takeover, 'Again')).id], [[], 2]);
  });

  await t.test('is one entry of the keyring, which is asked once while it is locked, and is never replaced', async (t) => {
    const keyring = await startKeyring(t);
    const home = new Home(t);
    Object.assign(home.env, keyring.session);
    const takeover = await ask(await home.serve());
    for (const text of ['One', 'Two']) await say(home, takeover, text);
    await until(async () => (await sealedMessages(home)) === 2);
    await home.server.kill();
    await keyring.lock();

    const bus = start(t, 'dbus-monitor', ['--session', 'type=method_call'], home.env);
    await until(() => bus.stdout.includes('NameLost'));
    const calls = (name) => bus.stdout.split(name).length - 1;
    await home.serve();
    assert.match((await home.expect(503, 'GET', `${takeover.route}/messages`)).error.message, /keychain cannot be used/);
    await say(home, takeover, 'Three');
    for (let i = 0; i < 3; i++) await home.expect(503, 'GET', `${takeover.route}/messages`);
    await until(() => calls('string "Locked"') >= 6);
    assert.deepEqual([calls('member=Unlock'), calls('member=CreateItem'), await sealedMessages(home)], [1, 0, 2]);

    await keyring.unlock();
    await until(async () => (await sealedMessages(home)) === 3);
    assert.deepEqual([await textsOf(home, takeover), await keyring.entries()], [['One', 'Two', 'Three'], 1]);
  });

  await t.test('is made by the service, once, unless the settings name one', async (t) => {
    const [, flag] = fs.readFileSync(new URL('../../packaging/linux/baton-server.service', import.meta.url), 'utf8').match(/^ExecStart=batonctl serve (\S+)$/m);
    const home = await new Home(t).serve({}, [flag]);
    const takeover = await ask(home);
    await say(home, takeover, 'One');
    await home.server.kill();
    assert.deepEqual([await textsOf(await home.serve({}, [flag]), takeover), fs.statSync(`${home.folder}/vault.key`).mode & 0o777], [['One'], 0o600]);
    assert.match((await home.ctl(['doctor'])).stdout, /ok +recordings/);
    const copy = temporaryFolder(t);
    await home.ctl(['backup', copy]);
    assert.deepEqual([fs.existsSync(`${copy}/baton.db`), secretsUnder(copy, { key: fs.readFileSync(`${home.folder}/vault.key`) })], [true, []]);

    const named = await new Home(t, { vault_key_file: `${home.folder}/vault.key` }).serve({}, [flag]);
    assert.equal(fs.existsSync(`${named.folder}/vault.key`), false);
  });
});
