import assert from 'node:assert/strict';
import http from 'node:http';
import { test } from 'node:test';
import { startBroker } from '../support/broker.js';
import { listen, startBrowser, targetIdOf } from '../support/browser.js';
import { ProtocolConsole } from '../support/console.js';
import { eventually, until } from '../support/processes.js';

const place = (x, y, width, height) => `style="position: absolute; box-sizing: border-box; border: 0; padding: 0; left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px"`;
const controls = `<select ${place(40, 30, 50, 20)}><option>A<option>B</select><input ${place(40, 60, 50, 20)}>
  <script>for (const type of ['pointerdown', 'wheel']) addEventListener(type, (event) => (globalThis[type] = [event.clientX, event.clientY]))</script>`;
const frameCorner = [110, 40];

for (const deviceScale of [1, 1.5]) {
  test(`pointer, wheel, pickers and caret are exact under zoom and pinch, at a device scale of ${deviceScale}`, async (t) => {
    const server = http.createServer((request, response) => {
      const frame = `<iframe ${place(...frameCorner, 120, 100)} src="http://localhost:${server.address().port}/frame"></iframe>`;
      response.setHeader('content-type', 'text/html').end(`<!doctype html>${controls}${request.url === '/frame' ? '' : frame}<body style="height: 3000px">`);
    });
    const flags = [`--force-device-scale-factor=${deviceScale}`, '--window-size=900,700', '--site-per-process'];
    const preferences = { partition: { default_zoom_level: { x: Math.log(0.9) / Math.log(1.2) } } };
    const [home, browser, host] = await Promise.all([startBroker(t), startBrowser(t, { flags, preferences }), listen(t, server)]);
    const context = browser.playwright.contexts()[0];
    const settings = context.pages()[0];
    await settings.goto('chrome://settings');
    const page = await context.newPage();
    await page.goto(`http://${host}/`);
    const cdp = await context.newCDPSession(page);
    const desk = await ProtocolConsole.connect(home);
    await desk.control(await home.ask('job', { cdp_url: browser.cdpUrl, target_id: await targetIdOf(page) }));
    await desk.message(({ steps }) => steps?.length);

    // The first zoom is the profile's. The others are set while the operator watches.
    for (const [zoom, pinch] of [[0.9, 1], [1.25, 1], [1.25, 2], [0.9, 2]]) {
      await t.test(`zoom ${zoom}, pinch ${pinch}`, async () => {
        await settings.evaluate(`chrome.settingsPrivate.setDefaultZoom(${zoom})`);
        await eventually(async () => assert.ok(Math.abs((await page.evaluate('devicePixelRatio')) - zoom * deviceScale) < 0.01));
        await cdp.send('Emulation.setPageScaleFactor', { pageScaleFactor: pinch });
        const view = () => page.evaluate('[visualViewport.pageLeft, visualViewport.pageTop]');
        if (pinch > 1 && (await view())[0] === 0) await cdp.send('Input.synthesizeScrollGesture', { x: 20, y: 150, xDistance: -15, yDistance: -10, gestureSourceType: 'mouse' });
        const corner = await view();
        assert.equal(corner[0] > 0 && corner[1] > 0, pinch > 1);
        const drawn = desk.frames.length;
        await page.evaluate(`document.body.style.background = 'hsl(${zoom * pinch * 100} 50% 80%)'`);
        await until(() => desk.frames.length > drawn);

        const near = (found, wanted, what) => assert.ok(wanted.every((each, i) => Math.abs(found[i] - each) <= 1.5), `${what}: ${found} for ${wanted}`);
        for (const [frame, origin] of [[page.mainFrame(), [0, 0]], [page.frames()[1], frameCorner]]) {
          const onScreen = (...point) => point.map((each, i) => (each + origin[i] - corner[i]) * zoom * pinch);
          const inPicture = (...point) => onScreen(...point).map((each) => (each * desk.frames.at(-1).width) / desk.frames.at(-1).pageWidth);
          const checkArea = ({ x, y, height }, left, top, what) => near([x, y, height], [...onScreen(left, top), 20 * zoom * pinch], what);
          await frame.evaluate('pointerdown = wheel = undefined');

          // The browser routes a press by what it has last drawn, which lags behind a change of zoom.
          await frame.evaluate('new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))');
          await eventually(async () => {
            await desk.click(...inPicture(80, 70));
            near((await frame.evaluate('pointerdown')) ?? [], [80, 70], 'the press');
          });
          await eventually(() => checkArea(desk.messages.findLast(({ caret }) => caret).caret, 40, 60, 'the caret'));
          await desk.click(...inPicture(60, 40));
          checkArea((await desk.asked('select')).area, 40, 30, 'the list');
          await desk.answer({ accept: false });
          await until(() => frame.evaluate('!document.querySelector("select:open")'));

          await frame.evaluate('addEventListener("wheel", (event) => event.preventDefault(), { passive: false, once: true }), new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))');
          const [x, y] = inPicture(95, 90);
          const { width, height } = desk.frames.at(-1);
          await desk.must({ type: 'wheel', at: { x, y, width, height }, dx: 0, dy: 1 });
          near(await until(() => frame.evaluate('wheel')), [95, 90], 'the wheel');
        }
      });
    }
  });
}
