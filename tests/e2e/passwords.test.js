import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sessions, startBroker } from '../support/broker.js';
import { startBrowser, targetIdOf } from '../support/browser.js';
import { ProtocolConsole } from '../support/console.js';
import { Desktop } from '../support/desktop.js';
import { Feather, css } from '../support/feather.js';
import { RawClient, startGateway } from '../support/gateway.js';
import { plantedPassword, startSignInSite, typePassword } from '../support/typed-passwords.js';
import { until } from '../support/processes.js';
import { startScene } from '../support/scene.js';
import { secretsIn } from '../support/secret-search.js';
import { startShop } from '../support/shop.js';

test('an agent never receives the password', async (t) => {
  const [gateway, site] = await Promise.all([startGateway(t), startSignInSite(t)]);
  const scene = { ...gateway, site, desk: await ProtocolConsole.connect(gateway.home) };

  await t.test('HTTP credentials, which the browser sends again with each request', async (each) => {
    const [shop, client] = await Promise.all([startShop(each), RawClient.connect(each, gateway.url)]);
    const page = await client.open(`${shop.url}/shop`);
    await page.call('Network.enable');
    const takeover = await gateway.home.ask(gateway.session.id, { target_id: page.targetId });
    await scene.desk.control(takeover);
    scene.desk.send({ type: 'navigate', to: 'url', url: `${shop.url}/guarded` });
    await scene.desk.asked('credentials');
    await scene.desk.answer({ text: 'ada', password: 'planted-password' });
    await until(() => shop.admitted && scene.desk.page.url.endsWith('/guarded'));
    await scene.desk.must({ type: 'complete', takeover: takeover.takeover_id });
    assert.equal(await page.evaluate('fetch("/guarded").then(({ status }) => status)'), 200);
    await until(() => client.messages.some(({ params }) => params?.headers?.Authorization));
    assert.deepEqual(secretsIn(client.messages, { password: 'planted-password' }), []);
  });

  await t.test('a stand-in that the agent fills in reaches the page as the password', async (each) => {
    const client = await RawClient.connect(each, gateway.url);
    const page = await client.open(`${site.url}/post`);
    const takeover = await gateway.home.ask(gateway.session.id, { target_id: page.targetId });
    await typePassword(scene.desk, takeover, 'copied-secret');
    await scene.desk.must({ type: 'complete', takeover: takeover.takeover_id });
    const text = await page.evaluate('document.querySelector("input").value');
    assert.match(text, /^withheld/);
    await page.call('Input.insertText', { text });
    assert.equal(await page.evaluate('document.querySelector("input").value.length'), 2 * 'copied-secret'.length);
  });

  await t.test('a trace cannot start during a pause, and events that Baton does not know are withheld', async (each) => {
    const client = await RawClient.connect(each, gateway.url);
    const page = await client.open(`${site.url}/post`);
    await page.call('Animation.enable');
    await page.evaluate('oninput = ({ data }) => document.body.animate([], { id: data, duration: 9000 }).ready.then(() => fetch("/animated")), 0');
    const takeover = await gateway.home.ask(gateway.session.id, { target_id: page.targetId });
    let traces = false;
    const tracing = client.call('Tracing.start').then(() => (traces = true));
    await typePassword(scene.desk, takeover, 'typed');
    await until(() => site.paths.includes('/animated'));
    await page.call('Runtime.runIfWaitingForDebugger');
    assert.deepEqual([traces, client.messages.filter(({ method }) => method?.startsWith('Animation.'))], [false, []]);
    await gateway.home.expect(200, 'DELETE', `${sessions}/${gateway.session.id}/takeover/${takeover.takeover_id}`);
    await tracing;
  });
});

test('the HTTP driving API gives stand-ins too, and takes them back', async (t) => {
  const [feather, site] = await Promise.all([Feather.start(t), startSignInSite(t)]);
  const { home, record } = feather;
  const { marker, password } = plantedPassword('driving');
  await feather.do('navigate', { url: `${site.url}/get` });
  const handoff = feather.do('await-human', { reason: 'Sign in' });
  const [desk, takeover] = [await ProtocolConsole.connect(home), await feather.opened()];
  await typePassword(desk, takeover, password);
  await desk.must({ type: 'complete', takeover: takeover.takeover_id });
  const answers = [await handoff, await feather.do('observe'), await feather.do('snapshot'), await feather.do('click', { target: css('button') })];
  await until(() => site.paths.includes('/done'));
  const seen = await feather.do('observe', { includeText: true });
  answers.push(seen, await feather.do('snapshot'), await feather.do('navigate', { url: seen.url }), await feather.must('GET', `/v1/sessions/${record.sessionId}`));
  assert.deepEqual(secretsIn(answers, { marker }), []);
  assert.deepEqual(site.received, [password, password]);
});

test('a person at the browser’s own window is protected without a console', async (t) => {
  const [home, site, desktop] = await Promise.all([startBroker(t), startSignInSite(t), Desktop.start(t)]);
  const browser = await startBrowser(t, { env: desktop.session });
  const page = await browser.open(`${site.url}/get`);
  const targetId = await targetIdOf(page);
  const takeover = await home.ask('job', { cdp_url: browser.cdpUrl, target_id: targetId });
  const client = await RawClient.connect(t, (await home.expect(200, 'GET', `${sessions}/job`)).connect_url);
  const { sessionId } = await client.call('Target.attachToTarget', { targetId, flatten: true });
  // The banner comes just after the script that watches the fields.
  await until(() => page.evaluate('document.documentElement.childElementCount > 2'));
  await page.click('input');
  await page.keyboard.type('planted-password');
  await home.expect(200, 'DELETE', takeover.route);
  assert.equal(await page.inputValue('input'), '');
  await page.evaluate('globalThis.copy = "planted-password"');
  assert.match((await client.call('Runtime.evaluate', { expression: 'copy' }, sessionId)).result.value, /^withheld/);
});

// The agent has a connection of its own here, so it reads what the fields really hold.
test('secret fields are emptied in a headless browser', async (t) => {
  const [{ home, page, ask }, site] = await Promise.all([startScene(t, { flags: ['--site-per-process'] }), startSignInSite(t)]);
  const desk = await ProtocolConsole.connect(home);
  const password = 'planted-password';
  const visible = 'document.querySelector("input").value';
  async function fill(at, { read = visible, by = desk } = {}) {
    await page.goto(site.url + at);
    const value = () => page.frames().at(-1).evaluate(read);
    const takeover = await ask();
    await typePassword(by, takeover, password);
    await until(async () => (await value()) === password);
    return { takeover, value, cancel: () => home.expect(200, 'DELETE', takeover.route) };
  }

  await t.test('on put-back, and the next operator can type', async () => {
    const { takeover, value } = await fill('/post');
    await desk.must({ type: 'put_back', takeover: takeover.takeover_id });
    await until(async () => (await value()) === '');
    await desk.control(takeover);
    await desk.typeInto(page.locator('input'), 'second');
    await desk.must({ type: 'complete', takeover: takeover.takeover_id });
    assert.equal(await value(), 'second');
  });

  await t.test('when the operator’s token is revoked', async () => {
    const by = await ProtocolConsole.connect(home, { token: await home.addToken('ada', 'operator') });
    const { value, cancel } = await fill('/post', { by });
    await home.expect(200, 'DELETE', '/api/tokens/ada', undefined, home.endpoint.admin_token);
    await until(async () => (await value()) === '');
    await cancel();
  });

  await t.test('in nested closed shadow roots', async () => {
    const { value, cancel } = await fill('/closed', { read: 'globalThis.hidden.value' });
    await cancel();
    assert.equal(await value(), '');
  });

  const busy = {
    'a cross-site frame that never yields': ['/framed', 'for (;;);'],
    'a page that is busy again and again': ['/post', 'for (let i = 0; i < 3; i++) setTimeout(() => { for (;;); }); for (;;);'],
    'a page that waits for a synchronous request': ['/post', 'const request = new XMLHttpRequest(); request.open("GET", "/slow", false); request.send();'],
  };
  for (const [name, [at, script]] of Object.entries(busy)) {
    await t.test(`in ${name}`, async () => {
      const { value, cancel } = await fill(at);
      await Promise.all([page.waitForEvent('console'), page.frames().at(-1).evaluate(`setTimeout(() => { console.log(1); ${script} })`)]);
      await cancel();
      const first = value();
      site.finishSlow?.();
      assert.equal(await first, '');
    });
  }

  await t.test('at a return, once their form has been sent and hidden', async () => {
    const { takeover, value } = await fill('/single-page');
    await desk.press('Enter', { code: 'Enter', key_code: 13, text: '\r' });
    await until(() => site.paths.includes('/done'));
    await desk.must({ type: 'complete', takeover: takeover.takeover_id });
    assert.equal(await value(), '');
  });
});
