import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startBrowser, startSite } from '../support/browser.js';
import { colours, Desktop } from '../support/desktop.js';
import { eventually, until } from '../support/processes.js';
import { startWindowScene } from '../support/scene.js';

// X key codes, which name places on the keyboard whatever the layout.
const [shift, altGr, space, end] = [50, 108, 65, 115];
const levels = [[], [shift], [altGr], [altGr, shift]];

const text = (page, selector = 'textarea') => page.inputValue(selector);
const reads = (page, expected, selector) => eventually(async () => assert.equal(await text(page, selector), expected));
const keyDowns = (page) => page.evaluate('seen.filter((event) => event.type === "keydown")');

async function inControl(t) {
  const scene = await startWindowScene(t, { at: '/input' });
  const takeover = await scene.ask();
  await scene.desktop.takeNext();
  return { ...scene, takeover };
}

/** Every chord of the layout's four main rows that types a character by itself. */
async function chordsOf(desktop) {
  const keymap = await desktop.run('xkbcomp', '-xkb', desktop.session.DISPLAY, '-');
  const chords = [[space]];
  for (const [, name, body] of keymap.matchAll(/key +<(A[B-E](?:0\d|1[0-2])|TLDE|BKSL|LSGT)> +\{([^}]*)\}/g)) {
    const code = keymap.match(new RegExp(`<${name}> = (\\d+);`))[1];
    const symbols = body.match(/\[ ([^\]]*)\]\s*$/)[1].split(',').map((symbol) => symbol.trim());
    // The US layout has no AltGr, though one key lists symbols for it.
    symbols.slice(0, keymap.includes('English (US)') ? 2 : 4).forEach((symbol, level) => {
      if (!/^dead_|NoSymbol|VoidSymbol/.test(symbol)) chords.push([...levels[level], code]);
    });
  }
  return chords;
}

async function typeChords(desktop, page, chords) {
  await page.evaluate('seen.length = 0; document.querySelector("textarea").value = ""');
  const presses = [...chords, [end]].flatMap((chord) => ['keydown', '--delay', 0, ...chord, 'keyup', '--delay', 0, ...[...chord].reverse()]);
  await desktop.xdotool(...presses);
  await until(() => page.evaluate('seen.some((event) => event.key === "End" && event.type === "keyup")'));
  const keys = (await keyDowns(page)).filter(({ key }) => [...key].length === 1);
  return { typed: await text(page), keys, stillDown: await page.evaluate('[...down]') };
}

test('every character of the US, German and French layouts arrives as in a local Chromium', async (t) => {
  const { desktop, page } = await inControl(t);
  const localDesktop = await Desktop.start(t, '800x600');
  const localBrowser = await startBrowser(t, { env: localDesktop.session });
  const local = await localBrowser.open(`${await startSite(t)}/input`, { viewport: null });
  await localDesktop.click(await localDesktop.shows(0xffe0a0));
  await until(() => local.evaluate('seen.some((event) => event.type === "click")'));
  await local.focus('textarea');

  for (const [layout, sample] of Object.entries({ us: '.,/\\`~|', de: '@€ßÄ§{µ', fr: 'éùç@#£1' })) {
    await t.test(layout, async () => {
      await Promise.all([desktop, localDesktop].map((each) => each.run('setxkbmap', layout)));
      const chords = await chordsOf(desktop);
      const [theirs, ours] = [await typeChords(localDesktop, local, chords), await typeChords(desktop, page, chords)];
      assert.equal([...ours.typed].length, chords.length);
      assert.ok([...sample].every((character) => ours.typed.includes(character)));
      assert.equal(ours.typed, theirs.typed);
      assert.deepEqual(ours.stillDown, []);
      // Past the US keyboard, the key codes of punctuation differ between Chromium's own platforms.
      const isSettled = (key, code) => (layout === 'us' && code !== 'IntlBackslash') || /[a-z\d.,]/i.test(key);
      const facts = ({ key, code, keyCode, ctrlKey }) => [key, code, ctrlKey, isSettled(key, code) && keyCode].join(' ');
      assert.deepEqual(ours.keys.map(facts), theirs.keys.map(facts));
    });
  }
});

test('dead keys compose, and a layout with no Latin letters keeps its shortcuts', async (t) => {
  const { desktop, page } = await inControl(t);
  await desktop.run('setxkbmap', 'de');
  await desktop.keys(21, 26, 49, 38, 49, space); // ´ e ^ a ^ space
  await reads(page, 'éâ^');
  await desktop.run('setxkbmap', 'fr');
  await desktop.keys(`${shift}+34`, 31, 34, 32); // ¨ i ^ o
  await reads(page, 'éâ^ïô');
  
  await desktop.run('setxkbmap', 'ru,us');
  await desktop.keys('37+38', 40, 41); // Ctrl+A, then two letters
  await reads(page, 'ва');
});

test('editing keys, Tab, repeat, paste and Shift+Esc reach the page, and Baton’s own keys do not', async (t) => {
  const { desktop, page } = await inControl(t);
  await desktop.type('one two three');
  await desktop.keys('BackSpace', 'Home', 'Delete', 'ctrl+Right', 'shift+End', 'Return', 'KP_Add', 'Up', 'x');
  await reads(page, 'nxe\n+');
  await desktop.keys('ctrl+z');
  await reads(page, 'ne\n+');

  await desktop.keys('ctrl+a', 'Delete');
  await desktop.xdotool('keydown', 'k');
  // X sends a release before each repeat, and on a busy machine Qt now and then takes one for real.
  await until(async () => (await text(page)).length >= 3 && page.evaluate('seen.some((event) => event.key === "k" && event.repeat)'));
  await desktop.xdotool('keyup', 'k');
  await eventually(async () => assert.deepEqual(await page.evaluate('[...down]'), []));
  const ks = await page.evaluate('seen.filter((event) => event.key === "k").map((event) => `${event.type} ${event.repeat}`)');
  assert.deepEqual([ks[0], ks.at(-1)], ['keydown false', 'keyup false']);
  assert.deepEqual([...new Set(ks)].sort(), ['keydown false', 'keydown true', 'keyup false']);

  const copied = 'pä$$ wörd 密码 🔑';
  await desktop.copy(copied);
  await page.evaluate('seen.length = 0');
  await desktop.keys('Tab', 'ctrl+v', 'ctrl+n', 'F6', 'F6', 'ctrl+l', 'Escape', 'shift+Escape', 'F2');
  await reads(page, copied, 'input');
  await eventually(async () => {
    const keys = (await keyDowns(page)).filter(({ key }) => !['Control', 'Shift'].includes(key));
    assert.deepEqual(keys.map(({ key, shiftKey }) => [key, shiftKey]), [['Tab', false], ['v', false], ['Paste', false], ['Escape', false], ['F2', false]]);
  });
});

test('Ctrl+Enter leaves an unsent comment with the operator, and Ctrl+Shift+Enter posts it', async (t) => {
  const { home, desktop, page, takeover } = await inControl(t);
  await page.evaluate(`addEventListener('keydown', ({ key, ctrlKey, shiftKey, target }) => {
    if (key === 'Enter' && ctrlKey && !shiftKey) [window.posted, target.value] = [target.value, ''];
  })`);
  await desktop.type('Looks good');
  await desktop.keys('ctrl+Return');
  await desktop.shows(colours.warning, { tolerance: 0 });
  await desktop.keys('ctrl+shift+Return');
  await eventually(async () => assert.equal(await page.evaluate('window.posted'), 'Looks good'));
  assert.equal((await home.get(takeover)).status, 'active');
  await desktop.keys('ctrl+Return');
  assert.equal((await home.ended(takeover)).status, 'completed');
});

test('no key stays down when the focus leaves the page or control goes back', async (t) => {
  const { home, desktop, page } = await inControl(t);
  const down = (expected) => eventually(async () => assert.deepEqual(await page.evaluate('[...down]'), expected));
  await desktop.xdotool('keydown', 'Control_L');
  await down(['ControlLeft']);
  await desktop.keys('l');
  await down([]);
  await desktop.keys('n');
  await desktop.xdotool('keyup', 'Control_L', 'keydown', 'Control_L');
  await down(['ControlLeft']);
  await desktop.keys('Return');
  await until(async () => (await home.expect(200, 'GET', '/api/takeovers?status=completed')).takeovers.length);
  assert.deepEqual(await page.evaluate('[...down]'), []);
});
