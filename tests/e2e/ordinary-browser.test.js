import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { test } from 'node:test';
import { Home, sessions } from '../support/broker.js';
import { chromiumPath, listen } from '../support/browser.js';
import { ProtocolConsole } from '../support/console.js';
import { Desktop } from '../support/desktop.js';
import { connect, libraries, RawClient, startGateway } from '../support/gateway.js';
import { run, temporaryFolder, until } from '../support/processes.js';

const serveText = async (t) => `http://${await listen(t, http.createServer((request, response) => response.setHeader('content-type', 'text/html').end('<title>Text</title><input autofocus>')))}/`;

const looks = `JSON.stringify({
  headless: /Headless/.test(navigator.userAgent + JSON.stringify(navigator.userAgentData?.brands)),
  webdriver: navigator.webdriver,
  page: [innerWidth, innerHeight],
  hasBars: outerHeight > innerHeight,
  fitsScreen: screen.width > outerWidth && screen.height > outerHeight,
  hover: matchMedia('(hover: hover)').matches,
  drawn: ((gl, pixel) => (gl.clearColor(0, 1, 0, 1), gl.clear(gl.COLOR_BUFFER_BIT), gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel), [...pixel]))(
    document.createElement('canvas').getContext('webgl2'), new Uint8Array(4)),
})`;

async function looksOf(t, home, order, url) {
  const session = await home.expect(201, 'POST', sessions, order);
  const page = await (await RawClient.connect(t, session.connect_url)).open(url);
  return JSON.parse(await page.evaluate(looks));
}

test('a started browser is an ordinary one, on a display that is nobody else’s', async (t) => {
  const [desktop, url] = await Promise.all([Desktop.start(t), serveText(t)]);
  const [chromium, variables] = ['chromium', 'variables'].map((name) => path.join(desktop.env.HOME, name));
  fs.writeFileSync(chromium, `#!/bin/sh\necho "$DISPLAY,$XAUTHORITY,$WAYLAND_DISPLAY,$DBUS_SESSION_BUS_ADDRESS" >>${variables}\nexec ${chromiumPath} "$@"\n`, { mode: 0o755 });
  const home = await new Home(t, { chromium }).serve({ ...desktop.session, WAYLAND_DISPLAY: 'wayland-0', XDG_SESSION_TYPE: 'wayland' });
  const ordinary = { headless: false, webdriver: false, hasBars: true, fitsScreen: true, hover: true, drawn: [0, 255, 0, 255] };
  assert.deepEqual(await looksOf(t, home, {}, url), { ...ordinary, page: [1280, 800] });
  assert.deepEqual(await looksOf(t, home, { viewport: '2000x1100' }, url), { ...ordinary, page: [2000, 1100] });
  assert.deepEqual(await looksOf(t, home, { viewport: '390x700' }, url), { ...ordinary, page: [390, 700] });
  assert.equal((await looksOf(t, home, { headless: true }, url)).headless, true);
  const windowsOn = (env) => run(t, 'xdotool', ['search', '--onlyvisible', '--class', 'chromium'], env);
  assert.equal((await windowsOn(desktop.env)).stdout, '');

  const [DISPLAY, XAUTHORITY, WAYLAND_DISPLAY, DBUS_SESSION_BUS_ADDRESS] = fs.readFileSync(variables, 'utf8').split('\n')[0].split(',');
  assert.deepEqual([WAYLAND_DISPLAY, DBUS_SESSION_BUS_ADDRESS, fs.statSync(XAUTHORITY).mode & 0o777], ['', 'disabled:', 0o600]);
  assert.match((await windowsOn({ ...home.env, DISPLAY, XAUTHORITY })).stdout, /^\d+/);
  assert.match((await windowsOn({ ...home.env, DISPLAY })).stderr, /Authorization required/);

  await (await new Home(t).serve(desktop.session)).expect(201, 'POST', sessions, { headless: false });
  await until(async () => (await windowsOn(desktop.env)).stdout);
});

test('without a working Xvfb a started browser is headless, and doctor says so', async (t) => {
  const programs = temporaryFolder(t);
  for (const name of fs.readdirSync('/usr/bin').filter((each) => each !== 'Xvfb')) fs.symlinkSync(`/usr/bin/${name}`, path.join(programs, name));
  const home = await new Home(t).serve({ PATH: programs });
  assert.equal((await looksOf(t, home, {}, await serveText(t))).headless, true);
  assert.match((await home.ctl(['doctor'], { PATH: programs })).stdout, /only headless, because Xvfb is not installed.*apt install xvfb/);

  fs.writeFileSync(path.join(programs, 'Xvfb'), '#!/bin/sh\necho "No socket can be made" >&2\n', { mode: 0o755 });
  assert.equal((await looksOf(t, home, {}, await serveText(t))).headless, true);
  assert.match((await home.ctl(['doctor'], { PATH: programs })).stdout, /No socket can be made/);
});

test('scripts work in its windows as in a headless browser', async (t) => {
  const [{ home, session, url }, site] = await Promise.all([startGateway(t), serveText(t)]);
  const sizeOf = (png) => [16, 20].map((at) => Buffer.from(png).readUInt32BE(at));

  for (const [name, library] of Object.entries(libraries)) {
    await t.test(name, async (inner) => {
      const browser = await connect(inner, library, url);
      const context = await library.newContext(browser);
      const page = await context.newPage();
      await page.goto(site);
      await until(() => page.evaluate(() => document.hasFocus()));
      await page.evaluate(() => ['blur', 'mousemove'].forEach((type) => addEventListener(type, () => (document.title += ` ${type}`))));

      const other = await (await library.newContext(browser)).newPage();
      await other.goto(site);
      await until(() => other.evaluate(() => document.hasFocus()));
      assert.deepEqual(await page.evaluate(() => [document.title, document.hasFocus(), innerWidth, innerHeight]), ['Text', true, 800, 600]);

      await (await context.newPage()).goto(site);
      await page.type('input', 'behind');
      assert.equal(await page.evaluate(() => document.querySelector('input').value), 'behind');
      await page.bringToFront();
      assert.deepEqual(sizeOf(await page.screenshot()), [800, 600]);
      assert.equal(Buffer.from(await page.pdf()).toString('latin1', 0, 5), '%PDF-');
    });
  }

  await t.test('the operator’s keys reach none of the browser’s own commands', async (inner) => {
    const client = await RawClient.connect(inner, url);
    const page = await client.open(site);
    const targets = async () => (await client.call('Target.getTargets')).targetInfos.filter(({ type }) => type === 'page').map(({ targetId }) => targetId).sort();
    const before = await targets();
    await page.evaluate('addEventListener("keyup", ({ key }) => (document.title = key))');
    const takeover = await home.ask(session.id, { target_id: page.targetId });
    const desk = await ProtocolConsole.connect(home);
    await desk.control(takeover);
    for (const letter of 'OSUTNJHW') await desk.press(letter.toLowerCase(), { code: `Key${letter}`, key_code: letter.charCodeAt(0), modifiers: 2 });
    await desk.press('F12', { code: 'F12', key_code: 123 });
    await desk.must({ type: 'complete', takeover: takeover.takeover_id });
    await until(async () => (await page.evaluate('document.title')) === 'F12');
    assert.deepEqual(await targets(), before);
  });

  await t.test('a download, a file chooser and print() that the agent does not handle hold nothing up', async (inner) => {
    const browser = await connect(inner, libraries.Puppeteer, url);
    const page = await (await browser.createBrowserContext()).newPage();
    await page.goto(site);
    await page.evaluate(() => document.body.insertAdjacentHTML('beforeend', '<a download=codes.txt href="data:,1234">Codes</a><input type=file>'));
    await page.click('a');
    await until(async () => (await home.expect(200, 'GET', `${sessions}/${session.id}/downloads`)).downloads[0].state === 'failed');
    await page.evaluate(() => print());
    await page.click('[type=file]');
    await page.type('input', 'goes on', { delay: 100 });
    assert.equal(await page.evaluate(() => document.querySelector('input').value), 'goes on');
  });

  await t.test('a download stays out of the user’s own folder', async (inner) => {
    const page = await (await RawClient.connect(inner, url)).open(site);
    await page.evaluate('Object.assign(document.createElement("a"), { href: "data:,1234", download: "kept.txt" }).click()');
    const { id } = await until(async () => (await home.expect(200, 'GET', `${sessions}/${session.id}/downloads`)).downloads.find(({ name, state }) => name === 'kept.txt' && state === 'completed'));
    assert.equal(String(await home.bytes(`${sessions}/${session.id}/downloads/${id}`)), '1234');
    assert.equal(fs.existsSync(`${home.env.HOME}/Downloads/kept.txt`), false);
  });

  await t.test('it outlives its last tab', async (inner) => {
    const client = await RawClient.connect(inner, url);
    const pages = async () => (await client.call('Target.getTargets')).targetInfos.filter(({ type }) => type === 'page');
    for (const { targetId } of await pages()) await client.send('Target.closeTarget', { targetId });
    await until(async () => (await pages()).length === 0);
    assert.equal(await (await client.open(site)).evaluate('document.title'), 'Text');
  });
});
