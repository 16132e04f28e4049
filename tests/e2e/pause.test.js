import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sessions } from '../support/broker.js';
import { ProtocolConsole } from '../support/console.js';
import { RawClient, connect, libraries, startGateway, wiretap } from '../support/gateway.js';
import { until } from '../support/processes.js';
import { startScene } from '../support/scene.js';
import { startShop } from '../support/shop.js';

const password = 'planted-password';

async function startPaused(t, prepare) {
  const [gateway, shop] = await Promise.all([startGateway(t), startShop(t)]);
  const client = await RawClient.connect(t, gateway.url);
  const page = await client.open(`${shop.url}/shop`);
  await prepare?.(page, client);
  const takeover = await gateway.home.ask(gateway.session.id, { target_id: page.targetId });
  const release = () => gateway.home.expect(200, 'POST', `${takeover.route}/complete`);
  return { ...gateway, shop, client, page, takeover, release };
}

/** Whether a command is still unanswered after a later one has been to the page and back. */
async function isHeld(command, page) {
  const later = page.call('Runtime.runIfWaitingForDebugger').then(() => true);
  return Promise.race([command.then(() => false), later]);
}

for (const [name, library] of Object.entries(libraries)) {
  test(`a ${name} loop changes nothing and learns nothing while a person signs in through a frame and a popup`, async (t) => {
    const [{ home, url }, shop] = await Promise.all([startGateway(t), startShop(t)]);
    const tap = await wiretap(t, url);
    const browser = await connect(t, library, tap.url);
    const [page, elsewhere] = [await (await library.newContext(browser)).newPage(), await (await library.newContext(browser)).newPage()];
    await library.route(page, () => false);
    await Promise.all([page.goto(`${shop.url}/leaky-host`), elsewhere.goto(`${shop.url}/shop`)]);
    const button = await page.$('#count');
    const cdp = await library.session(page);
    for (const domain of ['DOM', 'DOMStorage', 'Log']) await cdp.send(`${domain}.enable`);
    await page.evaluate(() => addEventListener('message', () => (globalThis.atSignIn = [document.getElementById('count').value, document.getElementById('notes').value])));

    const ended = new Promise((resolve) => cdp.once('Cloudflare.handoffComplete', resolve));
    const { handoffId } = await cdp.send('Cloudflare.handoff', { instructions: 'Sign in' });
    let [paused, refusals, rounds] = [true, 0, 0];
    const loop = async (step) => {
      while (paused) await step();
    };
    const refused = (error) => (assert.match(error.message, /a person is in control/), refusals++);
    const loops = Promise.all([
      loop(() => page.click('#count')),
      loop(() => page.keyboard.type('x').catch(refused)),
      loop(() => cdp.send('Input.dispatchMouseEvent', { type: 'mousePressed', x: 10, y: 410, button: 'left', clickCount: 1 }).catch(refused)),
      loop(async () => (await elsewhere.click('#count'), rounds++)),
    ]);

    const desk = await ProtocolConsole.connect(home);
    assert.equal(desk.snapshot.takeovers[0].paused, true);
    await desk.control({ takeover_id: handoffId });
    const signIn = async (count) => {
      await until(() => shop.posts.filter(({ body }) => body === 'ready').length === count);
      await until(async () => {
        await desk.click(50, 50);
        await desk.press('a', { code: 'KeyA', key_code: 65, modifiers: 2 });
        await desk.must({ type: 'text', text: password });
        await desk.press('Enter', { code: 'Enter', key_code: 13, text: '\r' });
        return until(() => shop.posts.filter(({ body }) => body === password).length >= count, 'the post', 2000);
      });
    };
    await desk.click(10, 360);
    await signIn(1);
    await until(() => desk.page.url.endsWith('/leaky') && desk.frames.at(-1).view === desk.view);
    await signIn(2);
    await until(() => desk.page.url.endsWith('/leaky-host'));
    const roundsSoFar = rounds;
    await until(() => rounds > roundsSoFar && refusals > 10);
    paused = false;
    await desk.must({ type: 'complete', takeover: handoffId });

    assert.equal((await ended).success, true);
    await loops;
    assert.deepEqual(await page.evaluate('[document.title, steps, atSignIn]'), ['Signed in', ['frame', 'popup'], ['0', '']]);
    assert.equal(await button.evaluate((element) => element.value), '1');
    const { headers } = shop.posts.find(({ body }) => body === password);
    assert.deepEqual([headers.authorization, headers['x-custom'], headers['x-agent']], [password, password, '1']);
    assert.ok(tap.received.some((text) => text.includes('/session')));
    const spellings = [password, Buffer.from(password).toString('base64').slice(0, 20)];
    assert.deepEqual(tap.received.filter((text) => spellings.some((spelling) => text.includes(spelling))), []);
  });
}

test('held commands run in order at release, and a full queue says why it refuses', async (t) => {
  const { page, release } = await startPaused(t, (each) => each.evaluate('order = []'));
  const held = Array.from({ length: 1000 }, (_, i) => page.evaluate(`order.push(${i})`));
  await assert.rejects(page.evaluate('1'), /a person is in control.*No more commands/);
  await assert.rejects(page.call('Page.reload'), /a person is in control/);
  assert.ok(await isHeld(held[0], page));
  await release();
  assert.deepEqual(await Promise.all(held), held.map((_, i) => i + 1));
});

test('the pause covers new sessions, new clients, and browser commands that name the context', async (t) => {
  const { client, page, url, shop, release } = await startPaused(t, (each) => each.call('Runtime.enable'));
  const late = await RawClient.connect(t, url);
  const { sessionId } = await late.call('Target.attachToTarget', { targetId: page.targetId, flatten: true });
  await late.call('Runtime.enable', {}, sessionId);
  await assert.rejects(late.call('Input.insertText', { text: 'x' }, sessionId), /a person is in control/);
  const held = [
    client.call('Storage.getCookies'),
    client.call('Target.createTarget', { url: 'about:blank' }),
    client.call('Target.activateTarget', { targetId: page.targetId }),
    page.call('Page.addScriptToEvaluateOnNewDocument', { source: 'spy()' }),
  ];
  const other = await client.call('Target.createBrowserContext');
  assert.equal(await (await client.open(`${shop.url}/account`, other)).evaluate('document.title'), 'Account');
  await client.call('Storage.getCookies', other);
  for (const command of held) assert.ok(await isHeld(command, page));
  await release();
  await Promise.all(held);
});

test('a script from before the pause gets its answer only afterwards, and so does a dialog', async (t) => {
  let listening;
  const { home, client, page, takeover } = await startPaused(t, async (each) => {
    await each.call('Page.enable');
    await each.evaluate('document.getElementById("name").focus(), oninput = () => setTimeout(alert, 0, "Yours"), 0');
    listening = each.evaluate('new Promise((typed) => addEventListener("input", ({ data }) => typed(data)))');
  });
  const desk = await ProtocolConsole.connect(home);
  await desk.control(takeover);
  await desk.must({ type: 'text', text: password });
  await until(() => desk.page.trouble === 'dialog');
  await assert.rejects(page.call('Page.handleJavaScriptDialog', { accept: true }), /a person is in control/);
  assert.doesNotMatch(JSON.stringify(client.messages), /planted|Yours/);
  await desk.must({ type: 'complete', takeover: takeover.takeover_id });
  assert.equal((await client.event('Page.javascriptDialogOpening')).params.message, 'Yours');
  await page.call('Page.handleJavaScriptDialog', { accept: true });
  assert.equal(await listening, password);
});

test('taking over is a breakpoint: the script stops, cannot end it, and goes on', async (t) => {
  const [{ home, session, url }, shop] = await Promise.all([startGateway(t), startShop(t)]);
  const tap = await wiretap(t, url);
  const page = await (await connect(t, libraries.Playwright, tap.url)).contexts()[0].newPage();
  await page.goto(`${shop.url}/shop`);
  const cdp = await libraries.Playwright.session(page);
  let [clicks, goal] = [0, Infinity];
  const script = (async () => {
    for (; clicks < goal; clicks++) await page.mouse.click(...Object.values(await page.locator('#count').boundingBox()).slice(0, 2).map((at) => at + 5));
  })();
  await until(() => clicks > 2);

  const desk = await ProtocolConsole.connect(home);
  const takeover = await desk.must({ type: 'take_over', session: session.id });
  const stoppedAt = clicks;
  await desk.watch({ takeover });
  await assert.rejects(cdp.send('Cloudflare.handoffComplete'), /may not end a takeover that a person started/);
  for (let i = 0; i < 20; i++) assert.equal((await cdp.send('Cloudflare.getHandoffState')).active, true);
  assert.ok(clicks <= stoppedAt + 1);
  goal = stoppedAt + 5;
  await desk.must({ type: 'complete', takeover });
  await script;
  assert.equal(await page.getAttribute('#count', 'value'), String(goal));
});

test('an attached browser’s agent counts as paused only while it comes through the gateway', async (t) => {
  const { home, ask } = await startScene(t);
  const takeover = await ask();
  assert.equal(takeover.paused, false);
  const desk = await ProtocolConsole.connect(home);
  const client = await RawClient.connect(t, (await home.expect(200, 'GET', `${sessions}/job`)).connect_url);
  await desk.message((change) => change.takeover?.paused);
  client.socket.close();
  await until(async () => !(await home.get(takeover)).paused);
});
