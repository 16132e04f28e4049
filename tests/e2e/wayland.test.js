import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { password } from '../support/browser.js';
import { ProtocolConsole } from '../support/console.js';
import { colours, Desktop } from '../support/desktop.js';
import { eventually, isSanitized, program, run, start, until } from '../support/processes.js';
import { startScene } from '../support/scene.js';

/** Gives the environment of a client, which has no X display to fall back on. */
async function startWeston(t, home, flags, env) {
  start(t, 'weston', ['--no-config', '--use-pixman', '--idle-time=0', '--socket=wayland', '--width=1500', '--height=900', ...flags], { ...home.env, ...env });
  await until(() => fs.existsSync(`${home.env.XDG_RUNTIME_DIR}/wayland`));
  // Qt's EGL plugin loads the graphics driver, which leaks and is unloaded before a suppression could name it.
  return { ...home.env, WAYLAND_DISPLAY: 'wayland', ...(isSanitized && { QT_WAYLAND_CLIENT_BUFFER_INTEGRATION: 'none' }) };
}

test('under headless Weston, the console shows a live page', async (t) => {
  const { home, ask, browser } = await startScene(t);
  const env = await startWeston(t, home, ['--backend=headless-backend.so', '--debug']);
  start(t, program('baton'), [], env);
  const takeover = await ask();
  const other = await ProtocolConsole.connect(home, { token: await home.addToken('other', 'operator') });
  await other.watch({ takeover: takeover.takeover_id });
  await until(() => other.page.watchers.includes('admin'));

  const reader = await browser.open('about:blank');
  await until(async () => {
    await run(t, 'sh', ['-c', 'cd && rm -f *.png && weston-screenshooter'], env);
    const picture = fs.readFileSync(`${env.HOME}/${fs.readdirSync(env.HOME).find((name) => name.endsWith('.png'))}`);
    const pixelsOfPage = await reader.evaluate(async ([png, colour]) => {
      const canvas = new OffscreenCanvas(1500, 900).getContext('2d');
      canvas.drawImage(await createImageBitmap(new Blob([Uint8Array.fromBase64(png)])), 0, 0);
      const { data } = canvas.getImageData(0, 0, 1500, 900);
      return data.filter((_, at) => at % 4 === 0 && [16, 8, 0].every((shift, part) => Math.abs(data[at + part] - ((colour >> shift) & 255)) <= 3)).length;
    }, [picture.toString('base64'), colours.page]);
    return pixelsOfPage > 300_000;
  }, 'the page on the screen');
});

// Headless Weston has no keyboard or mouse. In a window of Xvfb it passes on xdotool's.
test('under Weston with a seat, an operator signs in and returns control', async (t) => {
  const [{ home, page, ask }, desktop] = await Promise.all([startScene(t), Desktop.start(t)]);
  const env = await startWeston(t, home, ['--backend=x11-backend.so', '--shell=kiosk-shell.so'], desktop.session);
  start(t, program('baton'), [], env);
  const takeover = await ask();
  await desktop.shows(colours.page);
  await desktop.keys('ctrl+n');
  await desktop.shows(colours.inControl, { tolerance: 0 });
  const field = page.getByLabel('Password');
  // Weston learns where the pointer is only as it enters the window.
  await desktop.xdotool('mousemove', 0, 0);
  await desktop.clickOn(field);
  await desktop.type(password);
  await eventually(async () => assert.equal(await field.inputValue(), password));
  await desktop.keys('Return');
  await desktop.shows(colours.account);
  await desktop.keys('ctrl+Return');
  assert.equal((await home.ended(takeover)).resumed_by, 'human');
});
