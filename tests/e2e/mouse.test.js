import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ProtocolConsole } from '../support/console.js';
import { eventually, until } from '../support/processes.js';
import { startScene, startWindowScene } from '../support/scene.js';

const seen = (page, type) => page.evaluate(`seen.filter((event) => event.type === '${type}')`);

async function inControl(t, options) {
  const scene = await startWindowScene(t, { at: '/input', ...options });
  await scene.ask();
  await scene.desktop.takeNext();
  return { ...scene, onScreen: await scene.desktop.locate(scene.page) };
}

test('every button, hover, double and triple click, and the wheel', async (t) => {
  const { desktop, page, onScreen } = await inControl(t);
  const blank = onScreen(600, 500);
  await desktop.xdotool('mousemove', blank.x, blank.y);
  await eventually(async () => assert.equal((await seen(page, 'mousemove')).at(-1).x, 600));

  for (const button of [1, 2, 8, 9]) await desktop.click(blank, button);
  await desktop.inPopup(blank, () => desktop.keys('Escape'), 3);
  await desktop.click(blank);
  await eventually(async () => assert.deepEqual((await seen(page, 'mouseup')).map(({ button }) => button), [0, 1, 3, 4, 2, 0]));
  assert.equal((await seen(page, 'contextmenu')).length, 1);

  const selection = (expected) => eventually(async () => assert.equal((await page.evaluate('String(getSelection())')).trim(), expected));
  await desktop.click(onScreen(120, 202), '--repeat', 2, '--delay', 10, 1);
  await selection('little');
  await desktop.click(onScreen(60, 202), '--repeat', 3, '--delay', 10, 1);
  await selection('three little words');

  await desktop.click(blank, '--repeat', 2, 5);
  await desktop.click(blank, 7);
  await eventually(async () => assert.deepEqual(await page.evaluate('[scrollX, scrollY]'), [120, 240]));
  await desktop.click(onScreen(610, 510));
  await eventually(async () => assert.deepEqual((await seen(page, 'click')).map(({ x, y }) => [x, y]).at(-1), [610, 510]));
});

test('a slider follows a drag, even past the picture’s edge, and drag and drop works', async (t) => {
  const { desktop, page, onScreen } = await inControl(t);
  const moveTo = (x, y) => ['mousemove', onScreen(x, y).x, onScreen(x, y).y];
  await desktop.xdotool(...moveTo(60, 280), 'mousedown', 1);
  for (const x of [100, 180, 815, 273]) {
    await desktop.xdotool(...moveTo(x, 283));
    await until(() => page.evaluate(`path.at(-1) >> 0 === ${x}`));
  }
  await desktop.xdotool('mouseup', 1, ...moveTo(500, 300));
  await until(async () => (await seen(page, 'mousemove')).at(-1).x === 500);
  assert.equal(await page.evaluate('piece.style.translate'), '213px');

  await desktop.xdotool(...moveTo(60, 360), 'mousedown', 1);
  for (const x of [80, 200]) await desktop.xdotool(...moveTo(x, 365));
  await until(async () => {
    for (const x of [330, 340]) await desktop.xdotool(...moveTo(x, 365));
    return page.evaluate('window.overBin');
  });
  await desktop.xdotool('mouseup', 1);
  await until(async () => (await seen(page, 'drop')).length === 1);
});

test('a drag begins though the page is slow to take the press', async (t) => {
  const { home, page, ask } = await startScene(t, { at: '/input' });
  await page.evaluate(`onmousedown = () => { for (const end = Date.now() + 100; Date.now() < end; ); };
    window.drags = { dragstart: 0, dragend: 0 };
    for (const type in drags) addEventListener(type, () => ++drags[type]);`);
  const desk = await ProtocolConsole.connect(home);
  await desk.control(await ask());
  // Chromium loses such a drag only some of the time.
  for (let round = 1; round <= 10; ++round) {
    await desk.mouse('press', 60, 360);
    await desk.mouse('move', 330, 365);
    await until(() => page.evaluate(`drags.dragstart === ${round}`));
    await until(async () => (await desk.mouse('move', 340, 365), page.evaluate('window.overBin')));
    await desk.mouse('release', 340, 365);
    await until(() => page.evaluate(`drags.dragend === ${round}`));
    await page.evaluate('overBin = false');
  }
  assert.equal((await seen(page, 'drop')).length, 10);
});

const scales = {
  'a page larger than the window': { context: { viewport: { width: 1920, height: 1200 } } },
  'an emulated pixel ratio of 2': { context: { deviceScaleFactor: 2 } },
  'a real pixel ratio of 2': { flags: ['--force-device-scale-factor=2', '--window-size=900,700'], context: { viewport: null } },
  'a phone that shrinks a desktop page': { context: { viewport: { width: 390, height: 700 }, isMobile: true } },
  'a console at 150%': { screen: '2400x1500', env: { QT_SCALE_FACTOR: '1.5' } },
};
for (const [name, options] of Object.entries(scales)) {
  test(`a click lands where it was aimed, with ${name}`, async (t) => {
    const { desktop, page, onScreen } = await inControl(t, options);
    const [width, height] = await page.evaluate('[innerWidth, innerHeight]');
    // JPEG blurs the edges that the page is found by, so allow two screen pixels.
    const tolerance = Math.max(1, 2 / onScreen.scale) + 1;
    for (const [i, [x, y]] of [[0.02, 0.02], [0.7, 0.4], [0.97, 0.97]].entries()) {
      await desktop.click(onScreen(x * width, y * height));
      const click = await until(async () => (await seen(page, 'mousedown'))[i]);
      const miss = Math.max(Math.abs(click.x - x * width), Math.abs(click.y - y * height));
      assert.ok(miss <= tolerance, `missed by ${miss} CSS pixels`);
    }
  });
}
