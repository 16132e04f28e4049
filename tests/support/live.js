import assert from 'node:assert/strict';
import { targetIdOf } from './browser.js';
import { ProtocolConsole } from './console.js';
import { Desktop } from './desktop.js';
import { connect, libraries, startGateway } from './gateway.js';
import { until } from './processes.js';
import { startShop } from './shop.js';

export const viewport = { width: 800, height: 600 };

/** Playwright with a page, through the gateway. `ask` pauses it, so measure the page first. */
export async function startAgent(t, { settings, context } = {}) {
  const { home, session, url } = await startGateway(t, settings);
  const browser = await connect(t, libraries.Playwright, url);
  const page = await (await browser.newContext({ viewport, ...context })).newPage();
  const targetId = await targetIdOf(page);
  return { home, session, browser, page, ask: (request) => home.ask(session.id, { target_id: targetId, ...request }) };
}

/** The boxes of a frame's elements in its page, by id. */
export async function boxesIn(frame) {
  const elements = await frame.locator('body [id]:visible').all();
  return Object.fromEntries(await Promise.all(elements.map(async (each) => [await each.getAttribute('id'), await each.boundingBox()])));
}

/** The agent on pages/widgets.html, which tells the site what happens to it. With `framed`, that is a cross-site frame. */
export async function startWidgets(t, { framed, prepare, request, ...options } = {}) {
  const [agent, shop] = await Promise.all([startAgent(t, options), startShop(t)]);
  await prepare?.(agent.page);
  await agent.page.goto(shop.url + (framed ? '/host?/widgets' : '/widgets'));
  const frame = await until(() => agent.page.frames().find((each) => each.url().match(/\d\/widgets$/)));
  await frame.waitForLoadState();
  const said = (what) => shop.posts.map(({ body }) => JSON.parse(body)).filter((each) => each.what === what).sort((a, b) => a.number - b.number);
  return {
    ...agent,
    shop,
    said,
    origin: new URL(frame.url()).origin,
    boxes: await boxesIn(frame),
    takeover: await agent.ask(request),
    /** Waits until the last report of that kind has this value. */
    heard: (what, value) => until(() => (assert.deepEqual(said(what).at(-1).value, value), said(what).at(-1)), `${what}: ${value}`),
  };
}

/** The same, under the control of a console with no window. */
export async function controlWidgets(t, options) {
  const scene = await startWidgets(t, options);
  const desk = await ProtocolConsole.connect(scene.home);
  await desk.control(scene.takeover);
  await desk.message(({ steps }) => steps?.length);
  const pointOf = (id, across = 0.2) => [scene.boxes[id].x + scene.boxes[id].width * across, scene.boxes[id].y + 12];
  async function click(id, across) {
    await desk.mouse('move', ...pointOf(id, across));
    await desk.click(...pointOf(id, across));
  }
  return { ...scene, desk, pointOf, click };
}

/** The real window, on a desktop of its own, for the broker of `home`. */
export async function startWindow(t, home) {
  const desktop = await Desktop.start(t);
  await desktop.openConsole(home);
  return desktop;
}

/** Takes the next request, and gives a function from a box of the page to a point on screen. */
export async function takeOnScreen(desktop) {
  await desktop.takeNext();
  const onScreen = await desktop.locateSize(viewport);
  return ({ x, y, width, height }, across = 0.2) => onScreen(x + width * across, y + Math.min(height / 2, 12));
}
