import assert from 'node:assert/strict';
import http from 'node:http';
import { test } from 'node:test';
import { startBroker } from '../support/broker.js';
import { listen, startBrowser } from '../support/browser.js';
import { ProtocolConsole } from '../support/console.js';
import { Desktop } from '../support/desktop.js';
import { RawClient } from '../support/gateway.js';
import { makeKeyFile } from '../support/keyring.js';
import { boxesIn, controlWidgets, startAgent, startWidgets } from '../support/live.js';
import { until } from '../support/processes.js';
import { startScene } from '../support/scene.js';

test('chat goes both ways, and is kept with the takeover', async (t) => {
  const { home, ask } = await startAgent(t);
  const takeover = await ask();
  const route = `${takeover.route}/messages`;
  await home.expect(201, 'POST', route, { text: 'The code goes to <ops>' });
  const desk = await ProtocolConsole.connect(home);
  assert.equal(desk.snapshot.takeovers[0].messages, 1);
  await desk.control(takeover);
  await desk.message(({ messages }) => messages?.[0]?.text === 'The code goes to <ops>');

  const waiting = home.expect(200, 'GET', `${route}?after=1&wait=30`);
  await desk.must({ type: 'say', takeover: takeover.takeover_id, text: 'Send it again' });
  assert.deepEqual((await waiting).messages.map(({ id, from, text }) => [id, from, text]), [[2, 'operator', 'Send it again']]);
  for (const text of [' ', 'x'.repeat(20001), 5]) assert.equal((await home.expect(400, 'POST', route, { text })).error.details.field, 'text');
  await home.expect(404, 'GET', route, undefined, await home.addToken('stranger', 'agent'));

  const unanswered = home.expect(200, 'GET', `${route}?after=2&wait=60`);
  await home.expect(200, 'DELETE', takeover.route);
  assert.deepEqual((await unanswered).messages, []);
  await home.expect(409, 'POST', route, { text: 'Too late' });
  assert.equal((await home.expect(200, 'GET', route)).messages.length, 2);
});

for (const framed of [false, true]) {
  test(`steps are recorded ${framed ? 'in a cross-site frame' : 'in the page'}, and secret fields only say so`, async (t) => {
    const { home, desk, click, heard, takeover, shop } = await controlWidgets(t, { framed, request: { record_values: [{ by: 'css', selector: 'input, select' }] } });
    for (const [id, text] of [['text', 'plain'], ['password', 'planted-password'], ['code', 'planted-code']]) {
      await click(id);
      for (const key of text) await desk.press(key, { text: key });
      await heard(`input ${id}`, text);
    }
    await desk.press('Tab', { code: 'Tab', key_code: 9 });
    await click('select');
    await desk.asked('select');
    await desk.answer({ chosen: [1] });
    await heard('change select', 'Austria');
    await desk.must({ type: 'navigate', to: 'url', url: `${shop.url}/account?ticket=planted-ticket` });
    await desk.message(({ steps }) => steps?.some(({ details }) => details.type === 'navigate'));
    await home.expect(409, 'GET', `${takeover.route}/recording`);
    await desk.must({ type: 'complete', takeover: takeover.takeover_id });

    const steps = await home.recording(takeover);
    assert.deepEqual(
      steps.map(({ type, label, value, key, secret }) => [type, label ?? key, secret ?? value].filter(Boolean).join(' ')),
      ['open', 'click Remark', 'type Remark plain', 'click Password', 'type Password true', 'click Number', 'type Number true', 'key Tab', 'choose Country Austria', 'navigate'],
    );
    assert.deepEqual([steps[2].target, steps[2].frame], [{ by: 'role', role: 'textbox', name: 'Remark', exact: true }, framed ? [0] : []]);
    assert.deepEqual(steps.map(({ at }) => at), steps.map(({ at }) => new Date(at).toISOString()).sort());
    assert.deepEqual([home.filesWith('planted-'), JSON.stringify(desk.messages).includes('planted-p')], [[], false]);
  });
}

test('a click that comes with the taking is recorded, in a cross-site frame too', async (t) => {
  const { home, takeover: { takeover_id: takeover }, boxes } = await startWidgets(t, { framed: true });
  const desk = await ProtocolConsole.connect(home);
  const { width, height } = await desk.watch({ takeover });
  desk.send({ type: 'take', takeover });
  for (const action of ['press', 'release']) desk.send({ type: 'mouse', action, at: { x: boxes.text.x + 5, y: boxes.text.y + 5, width, height }, button: 'left', clicks: 1 });
  await desk.message(({ steps }) => steps?.some(({ details }) => details.type === 'click' && details.label === 'Remark'));
});

const kindsOf = async (home, takeover) => (await home.expect(200, 'GET', `${takeover.route}/pictures`)).pictures.map(({ kind }) => kind);

test('a screenshot is a PNG of the whole view, kept between the first picture and the last', async (t) => {
  const { home, desk, takeover } = await controlWidgets(t);
  const watcher = await ProtocolConsole.connect(home);
  await watcher.watch({ takeover: takeover.takeover_id });
  for (const type of ['screenshot', 'inspect']) assert.match((await watcher.call({ type })).error_message, /Only the operator in control/);
  const png = Buffer.from(await desk.must({ type: 'screenshot' }), 'base64');
  assert.deepEqual([png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)], ['PNG', 800, 600]);
  await desk.must({ type: 'complete', takeover: takeover.takeover_id });
  assert.deepEqual(await kindsOf(home, takeover), ['start', 'screenshot', 'end']);
  assert.deepEqual(await home.bytes(`${takeover.route}/pictures/2`), png);
  assert.equal((await home.bytes(`${takeover.route}/pictures/3`)).readUInt16BE(0), 0xffd8);
  await home.expect(404, 'GET', `${takeover.route}/pictures/4`);
});

test('no picture is kept of a code on show, or with the setting off', async (t) => {
  for (const [keep, expected] of [[true, ['start']], [false, []]]) {
    const { home, desk, click, heard, takeover } = await controlWidgets(t, { settings: { keep_pictures: keep } });
    await click(keep ? 'code' : 'text');
    await desk.must({ type: 'text', text: '123' });
    await heard(keep ? 'input code' : 'input text', '123');
    await desk.must({ type: 'complete', takeover: takeover.takeover_id });
    assert.deepEqual(await kindsOf(home, takeover), expected);
  }
});

test('secrets that a page copies, spreads or asks for oddly are not kept, and are emptied behind two dialogs', async (t) => {
  const { home, page, ask } = await startScene(t, { at: '/secrets' });
  page.on('dialog', () => {});
  const [boxes, takeover, desk] = [await boxesIn(page), await ask({ record_values: [{ by: 'css', selector: '*' }] }), await ProtocolConsole.connect(home)];
  const click = (id) => desk.click(boxes[id].x + 8, boxes[id].y + 8);
  const values = () => page.$$eval('input', (fields) => fields.map(({ value }) => value));
  await desk.control(takeover);
  await desk.message(({ steps }) => steps?.length);
  await click('first');
  await desk.must({ type: 'edit', action: 'paste', text: '483' });
  for (const id of ['masked', 'editor']) {
    await click(id);
    await desk.must({ type: 'text', text: 'planted-password' });
  }
  for (const id of ['show', 'key', 'letter']) await click(id);
  await desk.asked('select');
  await desk.answer({ chosen: [1] });
  await desk.message(({ steps }) => steps?.some(({ details }) => details.type === 'choose'));
  assert.deepEqual(await values(), ['4', '8', '3', 'planted-password']);
  await click('nag');
  await desk.asked('alert');
  await home.expect(200, 'DELETE', takeover.route);
  assert.deepEqual(await values(), ['', '', '', '']);
  assert.doesNotMatch(JSON.stringify(await home.recording(takeover)), /planted|PQRS/);
});

test('a password is still emptied after the broker has been killed', async (t) => {
  const { home, page, ask } = await startScene(t, { at: '/secrets', settings: { vault_key_file: makeKeyFile(t) } });
  const [takeover, desk] = [await ask(), await ProtocolConsole.connect(home)];
  await desk.control(takeover);
  await desk.message(({ steps }) => steps?.length);
  await desk.typeInto(page.locator('#masked'), 'planted-password');
  await home.server.kill();
  const again = await ProtocolConsole.connect(await home.serve());
  await again.watch({ takeover: takeover.takeover_id });
  await again.message(({ steps }) => steps?.some(({ number, details }) => number > 1 && details.type === 'open'));
  await home.expect(200, 'DELETE', takeover.route);
  assert.equal(await page.inputValue('#masked'), '');
});

test('the inspector’s ticket opens one tab once, picks from the live view, and ends with control', async (t) => {
  const { home, desk, pointOf, takeover, said } = await controlWidgets(t);
  const address = async () => home.endpoint.url.replace('http', 'ws') + (await desk.must({ type: 'inspect' }));
  const [url, unused] = [await address(), await address()];
  await assert.rejects(RawClient.connect(t, url, { origin: 'http://site.example' }), /403/);
  const inspector = await RawClient.connect(t, url, { origin: 'devtools://devtools' });
  await assert.rejects(RawClient.connect(t, url), /401/);
  assert.equal((await inspector.call('Runtime.evaluate', { expression: 'document.title' })).result.value, 'Widgets');
  await assert.rejects(inspector.call('Target.getTargets'), /only its own tab/);

  for (const domain of ['DOM', 'Overlay']) await inspector.call(`${domain}.enable`);
  await inspector.call('Overlay.setInspectMode', { mode: 'searchForNode', highlightConfig: {} });
  await desk.mouse('move', ...pointOf('alert'));
  await desk.click(...pointOf('alert'));
  const { params } = await inspector.event('Overlay.inspectNodeRequested');
  assert.equal((await inspector.call('DOM.describeNode', params)).node.attributes[1], 'alert');
  assert.deepEqual(said('alerted'), []);

  await desk.must({ type: 'put_back', takeover: takeover.takeover_id });
  assert.match(await inspector.closed, /Control has ended/);
  await assert.rejects(RawClient.connect(t, unused), /401/);
});

const hasBanner = (page) => page.evaluate(() => Boolean(document.querySelector(':popover-open')));

test('a browser with a window gets a banner that survives navigation and CSP, and that only a person can press', async (t) => {
  const strict = http.createServer((_, response) => {
    response.setHeader('content-security-policy', "default-src 'none'; require-trusted-types-for 'script'");
    response.setHeader('content-type', 'text/html').end('<title>Strict</title><p>Sign in');
  });
  const [desktop, home, site] = await Promise.all([Desktop.start(t), startBroker(t), listen(t, strict)]);
  const browser = await startBrowser(t, { env: desktop.session });
  const page = await browser.open(`http://${site}/first`);
  const traces = () => page.evaluate(() => [document.documentElement.outerHTML, Object.getOwnPropertyNames(globalThis)]);
  const before = await traces();

  const quiet = await home.ask('job', { cdp_url: browser.cdpUrl, banner: false });
  const desk = await ProtocolConsole.connect(home);
  await desk.control(quiet);
  await desk.message(({ steps }) => steps?.length);
  assert.deepEqual(await traces(), before);
  // Once it is put back, a person at the browser has the browser's own clipboard again.
  await desk.must({ type: 'put_back', takeover: quiet.takeover_id });
  await page.evaluate(() => addEventListener('paste', () => (document.body.pasted = true)));
  await until(async () => (await page.keyboard.press('Control+v'), page.evaluate('document.body.pasted')));
  await home.expect(200, 'DELETE', quiet.route);

  const takeover = await home.ask('job', { instructions: '<b>Now</b>' });
  await until(() => hasBanner(page));
  await page.goto(`http://${site.replace('127.0.0.1', 'localhost')}/second`);
  await until(() => hasBanner(page));
  await page.evaluate(() => {
    const host = document.querySelector(':popover-open');
    host.click();
    host.focus();
    host.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', composed: true }));
    host.remove();
  });
  await until(() => hasBanner(page));
  assert.equal((await home.get(takeover)).status, 'pending');

  await desktop.click(await desktop.shows(0x2f62f0));
  const ended = await home.ended(takeover);
  assert.deepEqual([ended.status, ended.resumed_by], ['completed', 'human']);
  await until(async () => !(await hasBanner(page)));
  assert.deepEqual(await traces(), before);
  await page.reload();
  assert.deepEqual(await traces(), before);
});

test('a headless browser gets no banner', async (t) => {
  const { home, page, ask } = await startScene(t);
  const desk = await ProtocolConsole.connect(home);
  await desk.control(await ask());
  await desk.message(({ steps }) => steps?.length);
  assert.equal(await hasBanner(page), false);
});
