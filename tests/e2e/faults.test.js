import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { Machine } from '../soak/machine.js';
import { sessions } from '../support/broker.js';
import { startBrowser, startSite, targetIdOf } from '../support/browser.js';
import { ProtocolConsole } from '../support/console.js';
import { startApp } from '../support/identity.js';
import { until } from '../support/processes.js';

/** Enough for a short log and a small login, and too little for a commit. */
const someRoom = 4000;
const stateWith = (value) => ({ cookies: [{ name: 'user', value, domain: '127.0.0.1', path: '/' }], origins: [] });

test('faults', async (t) => {
  const [browser, site] = await Promise.all([startBrowser(t), startSite(t)]);

  async function startScene(t, own = browser, settings = {}) {
    const [machine, page] = await Promise.all([Machine.start(t, settings), own.open(`${site}/sign-in`)]);
    const target_id = await targetIdOf(page);
    return {
      machine,
      page,
      target_id,
      ask: (request) => machine.ask('job', { cdp_url: own.cdpUrl, target_id, ...request }),
      admin: (status, method, route, body) => machine.expect(status, method, route, body, machine.endpoint.admin_token),
      endFails: () => until(() => /The end of \S+ waits to be stored/.test(machine.lastLogLines)),
    };
  }

  await t.test('a save that does not fit on the disk is refused, and leaves the old login and no new key', async (t) => {
    const { machine, admin } = await startScene(t);
    await admin(200, 'PUT', '/api/states/shop', stateWith('old'));
    for (const room of [0, 100]) {
      machine.fillDisk(room);
      for (const name of ['shop', 'other']) await admin(503, 'PUT', `/api/states/${name}`, stateWith('new'));
      machine.freeDisk();
      assert.equal((await admin(200, 'GET', '/api/states/shop')).cookies[0].value, 'old');
      await admin(404, 'GET', '/api/states/other');
    }
    await until(async () => (await machine.keyring.entries()) === 1);
  });

  await t.test('a change that fits is not reported as failed, and is audited later; a look is refused', async (t) => {
    const { machine, admin, page, target_id } = await startScene(t);
    const session = await machine.expect(201, 'POST', sessions, { cdp_url: browser.cdpUrl });
    machine.fillDisk(someRoom);
    await admin(200, 'PUT', '/api/states/shop', stateWith('ops'));
    await admin(503, 'GET', '/api/states/shop');
    await machine.expect(200, 'PUT', `${sessions}/${session.id}/state`, { name: 'shop', target_id });
    assert.equal(await page.evaluate(() => document.cookie), 'user=ops');
    await admin(200, 'DELETE', '/api/states/shop');
    machine.freeDisk();
    const deeds = async () => (await admin(200, 'GET', '/api/audit?subject=shop')).entries.map(({ deed }) => deed);
    await until(async () => String(await deeds()) === 'deleted,changed');
  });

  await t.test('a browser that is lost on a full disk ends its request and its session once there is room', async (t) => {
    const own = await startBrowser(t);
    const { machine, ask, endFails } = await startScene(t, own);
    const takeover = await ask();
    machine.fillDisk(someRoom);
    await own.process.kill();
    await endFails();
    assert.equal((await machine.get(takeover)).status, 'pending');
    machine.freeDisk();
    assert.equal((await machine.ended(takeover)).resumed_by, 'browser_lost');
    await until(async () => (await machine.expect(200, 'GET', `${sessions}/job`)).status === 'closed');
  });

  await t.test('a condition that is met on a full disk stays met, and saves its login once', async (t) => {
    const { machine, ask, admin, page, endFails } = await startScene(t);
    const first = await admin(200, 'PUT', '/api/states/shop', stateWith('old'));
    await page.evaluate(() => (document.cookie = 'user=new'));
    const takeover = await ask({ resume_on: { url: '/done' }, save_state: 'shop' });
    machine.fillDisk(someRoom);
    await page.evaluate(() => history.replaceState(0, '', '/done'));
    await endFails();
    await page.evaluate(() => history.replaceState(0, '', '/elsewhere'));
    machine.freeDisk();
    const { resumed_by, saved_state } = await machine.ended(takeover);
    assert.deepEqual([resumed_by, saved_state], ['signal', 'shop']);
    assert.equal((await admin(200, 'GET', '/api/states')).states[0].previous_saved_at, first.saved_at);
  });

  await t.test('a broker that stops answers a call which waits for the keychain', async (t) => {
    // A picture would be the keychain's first job.
    const { machine, page, ask } = await startScene(t, browser, { keep_pictures: false });
    await page.evaluate(() => (document.cookie = 'user=ann'));
    const takeover = await ask({ save_state: 'shop' });
    const thaw = machine.freezeKeychain();
    const completing = machine.expect(200, 'POST', `${takeover.route}/complete`);
    // The keychain's thread starts with its first job.
    const threads = `/proc/${machine.server.pid}/task`;
    await until(() => fs.readdirSync(threads).some((thread) => fs.readFileSync(`${threads}/${thread}/comm`, 'utf8') === 'keychain\n'));
    machine.server.signal('SIGTERM');
    assert.match((await completing).save_error, /Baton is stopping/);
    thaw();
    assert.equal(await machine.server.exited, 0);
  });

  await t.test('a tab that closes during an end which then fails still ends its request', async (t) => {
    const { machine, ask, page, endFails, target_id } = await startScene(t);
    const takeover = await ask({ save_state: 'shop' });
    const desk = await ProtocolConsole.connect(machine);
    machine.fillDisk(someRoom);
    const thaw = machine.freezeKeychain();
    const refused = machine.expect(503, 'POST', `${takeover.route}/complete`);
    await until(async () => (await desk.call({ type: 'take', takeover: takeover.takeover_id })).error_code === 'CONFLICT');
    await page.close();
    await desk.message(({ session }) => session && !JSON.stringify(session).includes(target_id));
    thaw();
    await Promise.all([refused, endFails()]);
    machine.freeDisk();
    assert.equal((await machine.ended(takeover)).resumed_by, 'browser_lost');
  });

  await t.test('a sign-in whose agent hangs up on a full disk is withdrawn once there is room', async (t) => {
    const { machine, target_id, endFails } = await startScene(t);
    const session = await machine.expect(201, 'POST', sessions, { cdp_url: browser.cdpUrl });
    const hangUp = machine.startCall(`${sessions}/${session.id}/login`, { name: 'shop', url: `${site}/sign-in`, logged_in: { url: '/account' }, target_id });
    const request = async () => (await machine.expect(200, 'GET', '/api/takeovers')).takeovers[0];
    await until(request);
    machine.fillDisk(someRoom);
    hangUp();
    await endFails();
    machine.freeDisk();
    await until(async () => (await request()).status === 'cancelled');
  });

  await t.test('an operator can type on a full disk, though the deadline cannot move', async (t) => {
    const { machine, ask, page } = await startScene(t);
    const takeover = await ask({ timeout: 30 });
    const desk = await ProtocolConsole.connect(machine);
    await desk.control(takeover);
    machine.fillDisk();
    machine.moveClock(30);
    await desk.typeInto(page.getByLabel('Email'), 'ops');
    assert.equal((await desk.call({ type: 'complete', takeover: takeover.takeover_id })).error_code, 'UNAVAILABLE');
    machine.freeDisk();
    await desk.must({ type: 'complete', takeover: takeover.takeover_id });
  });

  await t.test('a clock that is set back gives no negative times', async (t) => {
    const { machine, ask } = await startScene(t);
    const takeover = await ask();
    const desk = await ProtocolConsole.connect(machine);
    for (const type of ['take', 'complete']) {
      machine.moveClock(-3600);
      await desk.must({ type, takeover: takeover.takeover_id });
    }
    const { wait_s, resolution_s } = await machine.get(takeover);
    assert.deepEqual([wait_s, resolution_s], [0, 0]);
  });

  await t.test('a clock that is set back holds up no notification', async (t) => {
    const { machine, ask, admin } = await startScene(t);
    const told = new Set();
    let posts = 0;
    const url = await startApp(t, '127.0.0.1', async (_, request, response) => {
      const { events } = JSON.parse(Buffer.concat(await request.toArray()));
      if (++posts === 1) return void response.writeHead(500).end();
      for (const event of events) told.add(event.takeover_id);
      response.end();
    });
    await admin(200, 'PUT', '/api/notifications/secrets/webhook', { value: 'key' });
    fs.writeFileSync(`${machine.folder}/notifications.json`, JSON.stringify({ gather: 0.05, channels: [{ type: 'webhook', data: { url } }] }));
    const takeover = await ask();
    await until(() => machine.lastLogLines.includes('A notification by webhook failed'));
    machine.moveClock(-3600);
    await until(() => told.has(takeover.takeover_id));
  });
});
