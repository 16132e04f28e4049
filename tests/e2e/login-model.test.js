// Random work on several logins, against a model of what the vault must hold. MODEL_SEED and MODEL_STEPS choose another run.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Dice } from '../soak/dice.js';
import { sessions } from '../support/broker.js';
import { targetIdOf } from '../support/browser.js';
import { eventually, until } from '../support/processes.js';
import { startWebScene } from '../support/web.js';

const seed = process.env.MODEL_SEED ?? '14';
const steps = Number(process.env.MODEL_STEPS ?? 90);
const names = ['bank-ada', 'bank-bob', 'wiki-ada', 'shop-bob'];
const siteOf = (name) => name.split('-')[0];

test(`sessions, sites, rotations, deletions and restarts mix no logins and lose none (seed ${seed})`, async (t) => {
  const scene = await startWebScene(t);
  const { home, web, browser } = scene;
  const dice = new Dice('logins', seed);
  /** By name: the cookie that the vault must hold. */
  const vault = new Map();
  /** Each has a context and a session. `following` has, by site, the login that its rotations belong to. */
  const agents = [];
  const cookieAt = async ({ page }, site) => (await page.context().cookies(web.at(site)))[0]?.value;
  const call = async ({ page, session }, method, path, body) => home.expect(200, method, `${sessions}/${session}/${path}?target_id=${await targetIdOf(page)}`, body);
  const attach = async () => (await home.expect(201, 'POST', sessions, { cdp_url: browser.cdpUrl })).id;
  const unfollow = (name) => agents.forEach(({ following }) => following.get(siteOf(name)) === name && following.delete(siteOf(name)));

  const actions = {
    async signIn(agent, name) {
      const [site, user] = name.split('-');
      await agent.page.goto(web.at(site, '/login'));
      const takeover = await home.ask(agent.session, { target_id: await targetIdOf(agent.page), save_state: name, resume_on: { url: '/home' } });
      await web.signIn(agent.page, undefined, user);
      assert.equal((await home.ended(takeover)).saved_state, name);
      unfollow(name);
      vault.set(name, await cookieAt(agent, site));
      agent.following.set(site, name);
    },
    async load(agent, name) {
      if (!vault.has(name)) return actions.signIn(agent, name);
      await call(agent, 'PUT', 'state', { name });
      assert.equal(await cookieAt(agent, siteOf(name)), vault.get(name));
      agent.following.set(siteOf(name), name);
    },
    async rotate(agent) {
      const site = dice.pick([...agent.following.keys(), 'bank']);
      const name = agent.following.get(site);
      // A context that no longer follows its login may still have that login's cookie, and would spend it.
      if (!name && [...vault.values()].includes(await cookieAt(agent, site))) return;
      const user = await web.userAt(agent.page, site, '/rotate');
      if (user && name) vault.set(name, await cookieAt(agent, site));
      if (!user) agent.following.delete(site);
    },
    async signInPrivately(agent, name) {
      await web.signIn(agent.page, siteOf(name), 'eve');
      agent.following.delete(siteOf(name));
    },
    async remove(_, name) {
      await scene.asAdmin(vault.delete(name) ? 200 : 404, 'DELETE', name);
      unfollow(name);
    },
    async attachAgain(agent) {
      await home.expect(200, 'DELETE', `${sessions}/${agent.session}`);
      const [name] = agent.following.values();
      const rotates = name && (await cookieAt(agent, siteOf(name))) === vault.get(name);
      if (rotates) await agent.page.goto(web.at(siteOf(name), '/rotate'));
      if (rotates) vault.set(name, await cookieAt(agent, siteOf(name)));
      agent.session = await attach();
      agent.following.clear();
      if (name) await actions.load(agent, name);
    },
    async replaceContext(agent) {
      await home.expect(200, 'DELETE', `${sessions}/${agent.session}`);
      await agent.page.context().close();
      Object.assign(agent, { page: await browser.open('about:blank'), session: await attach(), following: new Map() });
    },
    async restart() {
      await home.server.kill(dice.pick(['SIGKILL', 'SIGTERM']));
      await home.serve();
      for (const agent of agents) await until(() => call(agent, 'GET', 'state'));
      // Only a context that has seen all of the vault's changes goes on by itself.
      for (const agent of agents) for (const name of [...agent.following.values()]) await actions.load(agent, name);
    },
  };
  const weights = { signIn: 3, load: 6, rotate: 8, signInPrivately: 1, remove: 1, attachAgain: 2, replaceContext: 1, restart: 1 };

  while (agents.length < 3) agents.push({ page: await browser.open('about:blank'), session: await attach(), following: new Map() });
  const done = [];
  for (let step = 0; step < steps; step++) {
    const { action } = dice.weighted(Object.entries(weights).map(([each, weight]) => ({ action: each, weight })));
    const [agent, name] = [dice.below(agents.length), dice.pick(names)];
    done.push(`${action}(${agent}, ${name})`);
    try {
      await actions[action](agents[agent], name);
      await eventually(async () => {
        const { states } = await home.expect(200, 'GET', '/api/states');
        assert.deepEqual(states.map((each) => [each.name, each.sites]), [...vault.keys()].sort().map((each) => [each, [`${siteOf(each)}.localhost`]]));
        for (const [each, sid] of vault) assert.deepEqual((await scene.stored(each)).cookies.map(({ value }) => value), [sid]);
      });
      for (const [each, sid] of vault) assert.ok(web.isValid(sid) && sid.startsWith(each.replace('-', '.')), `${each} has ${sid}`);
    } catch (error) {
      throw new Error(`After ${done.join(' ')}`, { cause: error });
    }
  }
  assert.deepEqual(Object.keys(weights).filter((action) => !done.some((each) => each.startsWith(`${action}(`))), [], 'Each action is tried');
});
