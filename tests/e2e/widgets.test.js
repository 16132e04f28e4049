import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { colours } from '../support/desktop.js';
import { startWidgets, startWindow, takeOnScreen } from '../support/live.js';
import { processesWith, until } from '../support/processes.js';

test('the real window stands in for the browser’s own, for a cross-site frame', async (t) => {
  const { home, boxes, heard, said, shop, takeover } = await startWidgets(t, { framed: true });
  const desktop = await startWindow(t, home);
  const pointOf = await takeOnScreen(desktop);
  const at = (id, across) => pointOf(boxes[id], across);
  const inPanel = async (id, across, work) => {
    await desktop.click(at(id, across));
    await desktop.hides(colours.page);
    await work();
  };

  await t.test('a dialog has the focus, and Esc answers it without cancelling the takeover', async () => {
    await inPanel('prompt', 0.5, () => desktop.type('Grace\n'));
    await heard('prompted', 'Grace');
    await desktop.shows(colours.page);
    await inPanel('confirm', 0.5, () => desktop.keys('Escape'));
    await heard('confirmed', false);
    await desktop.shows(colours.page);
  });

  await t.test('a list opens at its select, and skips what is disabled', async () => {
    await desktop.inPopup(at('select', 0), async (popup) => {
      assert.ok(Math.abs(popup.x - at('select', 0).x) <= 2 && Math.abs(popup.y - at('select').y) < 30, JSON.stringify(popup));
      await desktop.keys('Down', 'Down', 'Return');
    });
    await heard('change select', 'Croatia');
    await desktop.inPopup(at('select'), () => desktop.keys('Home', 'Escape'));
    await desktop.inPopup(at('many'), () => desktop.type('Option 4321\n'));
    await heard('change many', 'Option 4321');
    await desktop.inPopup(at('several'), () => desktop.keys('Down', 'space', 'Return'));
    await heard('change several', 'Green,Blue');
    assert.equal(said('change select').length, 1);
  });

  await t.test('time and colour', async () => {
    await desktop.inPopup(at('time', 0.94), () => desktop.type('1705\n'));
    await heard('change time', '17:05');
    await desktop.inPopup(at('colour'), () => desktop.type('#ff8800\n'));
    await heard('change colour', '#ff8800');
  });

  await t.test('a cancelled chooser leaves the page working', async () => {
    await desktop.inPopup(at('file'), async () => {
      await until(async () => (await desktop.activeTitle()).startsWith('Choose a file'));
      await desktop.keys('Escape');
    });
    await heard('cancel file', []);
  });

  await t.test('the operator’s clipboard, by key and by menu', async () => {
    await desktop.click(at('text'));
    await desktop.type('cut me');
    await desktop.keys('ctrl+a', 'ctrl+x');
    await desktop.holdsOnClipboard('cut me');
    await heard('input text', '');
    await desktop.inPopup(at('text'), () => desktop.keys('p'), 3);
    await heard('input text', 'cut me');
  });

  await t.test('Ctrl+S saves a screenshot', async () => {
    await desktop.keys('ctrl+s');
    const folder = path.join(home.env.HOME, 'Pictures/Baton');
    const name = await until(() => fs.readdirSync(folder).find((each) => each.endsWith('.png')));
    assert.equal(fs.readFileSync(path.join(folder, name)).readUInt32BE(16), 800);
  });

  await t.test('HTTP credentials', async () => {
    await desktop.keys('ctrl+l');
    await desktop.type(`${shop.url}/guarded\n`);
    await desktop.hides(colours.page);
    await desktop.type('ada\tplanted-password\n');
    await until(() => shop.admitted);
  });

  await t.test('F12 opens DevTools, which closes when control ends', async () => {
    await desktop.keys('F12');
    await until(() => home.filesWith('inspects takeover').length, 'the inspector to connect', 60_000);
    const pid = Number(await desktop.xdotool('search', '--sync', '--name', 'Baton inspector', 'getwindowpid'));
    assert.doesNotMatch(processesWith('baton-inspector').get(pid), /inspect\//);
    await home.expect(200, 'POST', `${takeover.route}/complete`);
    await until(() => !processesWith('baton-inspector').has(pid));
  });
});
