import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Home, sessions } from '../support/broker.js';
import { targetIdOf } from '../support/browser.js';
import { ProtocolConsole } from '../support/console.js';
import { Desktop, colours } from '../support/desktop.js';
import { startKeyring } from '../support/keyring.js';
import { startPortal } from '../support/portal.js';
import { freePort, program, start, until } from '../support/processes.js';
import { startScene } from '../support/scene.js';

const takeoversOf = async (home, query = '') => (await home.expect(200, 'GET', `/api/takeovers?${query}`)).takeovers;

test('a person signs in once, everything restarts, and a new browser needs nobody until the login expires', async (t) => {
  const [desktop, portal] = await Promise.all([Desktop.start(t), startPortal(t)]);
  await startKeyring(t, desktop);
  const home = new Home(t, { log_level: 'debug' });
  const login = async () => {
    const args = ['login', 'billing@prod', '--url', portal.login.url, '--logged-in', '/dashboard'];
    const { code, stdout, stderr } = await home.ctl(args);
    assert.equal(code, 0, stderr);
    return JSON.parse(stdout).via;
  };
  const signIn = async () => {
    await desktop.takeNext();
    await desktop.shows(colours.page);
    await desktop.type(`${portal.password}\n`);
  };

  const window = await desktop.openConsole(home);
  assert.equal((await Promise.all([login(), signIn()]))[0], 'human');
  await window.kill('SIGTERM');
  await desktop.openConsole(home);
  assert.equal(await login(), 'saved');
  assert.equal((await takeoversOf(home)).length, 1);

  const [listed] = (await home.expect(200, 'GET', '/api/states')).states;
  assert.deepEqual([listed.saved_by, Boolean(listed.last_used_at), listed.previous_saved_at], ['admin', true, null]);
  const { cookies } = await home.expect(200, 'GET', '/api/states/billing@prod');
  assert.equal(cookies.find(({ name }) => name === 'visit').value, String(portal.visits));

  portal.generation++;
  assert.equal((await Promise.all([login(), signIn()]))[0], 'human');
  assert.deepEqual(home.filesWith('planted-'), []);
});

async function startFleet(t, size) {
  const [scene, portal] = await Promise.all([startScene(t, { keyring: true }), startPortal(t)]);
  const { home, browser } = scene;
  const session = await home.expect(201, 'POST', sessions, { cdp_url: browser.cdpUrl });
  const pages = new Map();
  while (pages.size < size) {
    const page = await browser.open('about:blank');
    pages.set(await targetIdOf(page), page);
  }
  const route = `${sessions}/${session.id}/login`;
  const login = (i, more) => home.expect(200, 'POST', route, { ...portal.login, target_id: [...pages.keys()][i], ...more });
  const waiting = (count) =>
    until(async () => {
      const open = await takeoversOf(home, 'status=pending,active');
      return open.length === 1 && open[0].waiting === count && open[0];
    }, `one request with ${count} waiting`, 60_000);
  return { home, portal, pages, route, login, waiting };
}

test('twenty agents make one request, and each then signs in for itself', async (t) => {
  const { home, portal, pages, login, waiting } = await startFleet(t, 20);
  const logins = Array.from({ length: 20 }, (_, i) => login(i));
  const request = await waiting(20);
  assert.equal((await ProtocolConsole.connect(home)).snapshot.takeovers[0].waiting, 20);
  await pages.get(request.target_id).getByLabel('Password').fill(portal.password);
  await pages.get(request.target_id).keyboard.press('Enter');

  const answers = await Promise.all(logins);
  assert.deepEqual(answers.map(({ status, via }) => `${status} ${via}`).sort(), ['completed human', ...Array(19).fill('completed saved')]);
  for (const page of pages.values()) assert.equal(await page.textContent('h1'), 'Dashboard');
  assert.equal((await takeoversOf(home)).length, 1);
});

test('each agent keeps its deadline, the next takes the asker’s place, and a cancel ends them all', async (t) => {
  const { home, portal, pages, route, login, waiting } = await startFleet(t, 5);
  const ids = [...pages.keys()];
  const hangUp = home.startCall(route, { ...portal.login, target_id: ids[0] });
  await waiting(1);
  const [hasty, second] = [login(1, { timeout: 1 }), login(2, { timeout: 20 })];
  assert.equal((await hasty).status, 'timeout');
  await waiting(2);
  hangUp();
  await until(async () => (await waiting(1)).target_id === ids[2]);

  const rest = [login(3), login(4)];
  assert.equal((await second).status, 'timeout');
  const request = await waiting(2);
  await (await ProtocolConsole.connect(home)).must({ type: 'cancel', takeover: request.takeover_id });
  assert.deepEqual((await Promise.all(rest)).map(({ status }) => status), ['cancelled', 'cancelled']);
  assert.deepEqual((await takeoversOf(home)).map(({ status }) => status), ['cancelled', 'timeout', 'cancelled']);
});

test('a site that is down troubles no operator, and interrupting batonctl login leaves nothing', async (t) => {
  const { home, portal, route, waiting } = await startFleet(t, 0);
  const down = `http://127.0.0.1:${await freePort()}/dashboard`;
  assert.equal((await home.expect(502, 'POST', route, { ...portal.login, url: down })).error.details.field, 'url');

  const login = start(t, program('batonctl'), ['login', 'x', '--url', portal.login.url, '--logged-in', '/dashboard'], home.env);
  await waiting(1);
  login.signal('SIGINT');
  assert.equal((await login.finished).code, 4, login.stderr);
  assert.deepEqual((await home.expect(200, 'GET', '/api/agents/agent/browser')).sessions, []);
});
