// Plants secrets in every known way, on one broker with its default settings and a keyring, and then searches everywhere.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Home, sessions } from '../support/broker.js';
import { ProtocolConsole } from '../support/console.js';
import { connect, libraries, wiretap } from '../support/gateway.js';
import { startKeyring } from '../support/keyring.js';
import { chatSecrets, plantSecrets, siteSecrets, startPlantedSite, typedSecrets } from '../support/recorded-secrets.js';
import { plant, plantings, startSignInSite } from '../support/typed-passwords.js';
import { temporaryFolder } from '../support/processes.js';
import { secretsIn, secretsUnder } from '../support/secret-search.js';

test('no secret is in the home, the temporary folder, the logs or anything that an agent received', async (t) => {
  const keyring = await startKeyring(t);
  const home = await new Home(t, { log_level: 'debug' }).serve(keyring.session);
  const session = await home.expect(201, 'POST', sessions);
  const scene = { home, session, url: session.connect_url, desk: await ProtocolConsole.connect(home), site: await startSignInSite(t), folder: temporaryFolder(t) };
  const typed = { ...typedSecrets };
  const unwritten = { ...siteSecrets, ...chatSecrets, cookie: 'planted-cookie-51c7e2' };
  const overCdp = [];

  for (const name of Object.keys(plantings)) {
    await t.test(name, async (each) => {
      const { marker, received } = await plant(each, name, scene);
      typed[name] = marker;
      overCdp.push(...received);
    });
  }

  await t.test('fields of every kind, chat, an address, a picture and a saved login', async (each) => {
    const tap = await wiretap(each, scene.url);
    const context = await libraries.Playwright.newContext(await connect(each, libraries.Playwright, tap.url));
    const site = await startPlantedSite(each);
    await context.addCookies([{ name: 'sid', value: unwritten.cookie, url: site }]);
    const ask = (request) => home.ask(session.id, request);
    const { takeover, screenshot } = await plantSecrets({ ...scene, site, page: await context.newPage(), ask }, { save_state: 'planted' });
    await scene.desk.must({ type: 'complete', takeover: takeover.takeover_id });
    assert.equal((await home.ended(takeover)).saved_state, 'planted');
    unwritten.picture = screenshot.subarray(200, 260);
    await context.close();
    overCdp.push(...tap.received);
  });

  async function fetchText(route) {
    const response = await fetch(home.endpoint.url + route, { headers: { authorization: `Bearer ${home.endpoint.token}` } });
    assert.equal(response.status, 200);
    return response.text();
  }
  const { takeovers } = await home.expect(200, 'GET', '/api/takeovers');
  const overHttp = [takeovers, await fetchText('/api/takeovers/export')];
  for (const { takeover_id: id } of takeovers) {
    for (const format of ['jsonl', 'recorder']) overHttp.push(await fetchText(`${sessions}/${session.id}/takeover/${id}/recording?format=${format}`));
  }
  assert.equal(takeovers.length, Object.keys(plantings).length + 1);
  assert.deepEqual(secretsIn(overHttp, { ...typed, ...siteSecrets }), []);
  assert.deepEqual(secretsIn(overCdp.join('\n'), typed), []);
  assert.deepEqual(secretsUnder(scene.folder, typed), [], "the agents' traces");

  // HOME holds Baton's home with its logs, and is the temporary folder with the browser's profile.
  const search = () => [...secretsUnder(home.env.HOME, { ...typed, ...unwritten }), ...secretsIn(home.server.stdout + home.server.stderr, { ...typed, ...unwritten })];
  assert.notDeepEqual(secretsUnder(home.env.HOME, { known: takeovers[0].takeover_id }), [], 'The search finds what is there');
  assert.deepEqual(search(), []);
  await home.server.kill('SIGTERM');
  assert.deepEqual(search(), []);
});
