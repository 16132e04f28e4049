import assert from 'node:assert/strict';
import test from 'node:test';
import { targetIdOf } from '../support/browser.js';
import { ProtocolConsole } from '../support/console.js';
import { until } from '../support/processes.js';
import { startScene } from '../support/scene.js';

/** Of a page, or of a cross-site frame. */
async function crash(page, target = page) {
  (await page.context().newCDPSession(target)).send('Page.crash').catch(() => {});
}

test('every crash is told to the operator, and a reload ends it', async (t) => {
  const { home, browser, site, page: first, ask } = await startScene(t);
  const desk = await ProtocolConsole.connect(home);
  const take = async (target_id) => {
    const request = await ask({ target_id });
    const takeover = request.takeover_id;
    await desk.must({ type: 'take', takeover });
    await desk.must({ type: 'watch', view: ++desk.view, subject: { takeover } });
    return request;
  };
  const refusesUntilReloaded = async (request) => {
    const takeover = request.takeover_id;
    await until(() => desk.page.trouble === 'crashed', 'news of the crash');
    assert.equal(desk.page.loading, false);
    assert.equal((await desk.call({ type: 'complete', takeover })).error_code, 'CONFLICT');
    const frames = desk.frames.length;
    await desk.must({ type: 'navigate', to: 'reload' });
    await until(() => desk.page.trouble === 'none' && !desk.page.loading && desk.frames.length > frames, 'a picture');
    await desk.must({ type: 'complete', takeover });
    assert.equal((await home.get(request)).status, 'completed');
  };

  await t.test('before Baton has attached', async () => {
    const id = await targetIdOf(first);
    await Promise.all([first.waitForEvent('crash'), crash(first)]);
    await refusesUntilReloaded(await take(id));
  });

  await t.test('of a renderer that is killed while it shows a dialog', async () => {
    const cdp = await browser.playwright.newBrowserCDPSession();
    const page = await browser.open(`${site}/sign-in`);
    const request = await take(await targetIdOf(page));
    page.on('dialog', () => {});
    await page.evaluate(() => setTimeout(alert));
    await desk.asked('alert');
    const { processInfo } = await cdp.send('SystemInfo.getProcessInfo');
    for (const { type, id } of processInfo) if (type === 'renderer') process.kill(id, 'SIGKILL');
    await desk.asked('none');
    await refusesUntilReloaded(request);
  });

  await t.test("of the agent's tab, behind another", async () => {
    const page = await browser.open(`${site}/sign-in`);
    const id = await targetIdOf(page);
    const request = await take(id);
    await (await page.context().newPage()).goto(`${site.replace('127.0.0.1', 'localhost')}/sign-in`);
    await until(() => desk.page.url.includes('localhost'));
    await crash(page);
    await until(() => desk.page.tabs.find((tab) => tab.id === id).crashed, 'a mark on the tab');
    assert.deepEqual([desk.page.trouble, desk.page.tabs.map((tab) => tab.crashed)], ['none', [true, false]]);
    assert.equal((await desk.call({ type: 'complete', takeover: request.takeover_id })).error_code, 'CONFLICT');
    await desk.must({ type: 'show_tab', page: id });
    await refusesUntilReloaded(request);
  });

  await t.test('of a cross-site frame', async () => {
    const page = await browser.open(`${site}/sign-in`);
    const { takeover_id: takeover } = await take(await targetIdOf(page));
    await page.setContent(`<iframe src="${site.replace('127.0.0.1', 'localhost')}/sign-in"></iframe>`);
    await crash(page, page.frames()[1]);
    await until(() => desk.page.frame_crashed, 'news of the crash');
    assert.equal(desk.page.trouble, 'none');
    await desk.must({ type: 'navigate', to: 'reload' });
    await until(() => !desk.page.frame_crashed, 'the end of the crash');
    await desk.must({ type: 'complete', takeover, check: true });
  });
});
