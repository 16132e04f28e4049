import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Home } from '../support/broker.js';
import { ProtocolConsole } from '../support/console.js';
import { colours, Desktop } from '../support/desktop.js';
import { startLink } from '../support/link.js';
import { program, start, until } from '../support/processes.js';
import { startScene } from '../support/scene.js';

const takesTiles = { capabilities: ['jpeg', 'tiles'] };

/** Fills the page with text, inside a border of its own colour. The caret does not blink. */
function write(page, word) {
  const html = `<input style="caret-color: transparent"><p style="height: 440px; overflow: hidden; margin: 30px">${`${word} `.repeat(2000)}`;
  return page.evaluate((content) => (document.body.innerHTML = content) && document.querySelector('input').focus(), html);
}

test('a typed letter is a small frame, and a watcher who has stopped reading holds up nobody', async (t) => {
  const { home, page, ask } = await startScene(t, { at: '/claim' });
  await write(page, 'ledger');
  const takeover = await ask();
  const subject = { takeover: takeover.takeover_id };
  const [operator, stuck, local] = await Promise.all([takesTiles, takesTiles, {}].map((options) => ProtocolConsole.connect(home, options)));
  stuck.acknowledges = false;
  await stuck.watch(subject);
  stuck.socket.pause();
  await Promise.all([operator.control(takeover), local.watch(subject)]);

  // The first frames may still carry what sharpens the page.
  await until(async () => {
    const before = operator.frames.length;
    await operator.press('x', { text: 'x' });
    const frame = await until(() => operator.frames[before]);
    return frame.patches === 1 && frame.jpeg.length < local.frames.at(-1).jpeg.length / 20;
  });
  for (let letters = 0; letters < 15; letters++) {
    const before = operator.frames.length;
    await operator.press('y', { text: String(letters % 10) });
    await until(() => operator.frames[before]);
  }
});

test('over a slow link the real window ends with the pixels that a local one shows', async (t) => {
  const { home, page, ask } = await startScene(t, { at: '/claim' });
  const [near, far] = await Promise.all([Desktop.start(t), Desktop.start(t)]);
  const link = await startLink(t, { port: new URL(home.endpoint.url).port }, { bitsPerSecond: 2e6, roundTripMs: 40 });
  await ask();
  await near.openConsole(home);
  start(t, program('baton'), ['--broker', `http://${link.host}`], { ...new Home(t).env, ...far.session, BATON_TOKEN: home.endpoint.admin_token });
  await Promise.all([near, far].map((desktop) => desktop.shows(colours.page)));

  const shown = (desktop) => desktop.pixelsIn(desktop.find(colours.page));
  for (const word of ['supplier', 'balance', 'refund']) {
    const before = shown(near);
    await write(page, word);
    await until(() => !shown(near).equals(before) && shown(far).equals(shown(near)), `both windows to show "${word}" alike`);
  }
});

test('consoles that arrive together each get the queue, and its changes in order', async (t) => {
  const { home, ask } = await startScene(t);
  const { takeover_id: takeover } = await ask();
  const desks = await Promise.all(Array.from({ length: 30 }, () => ProtocolConsole.connect(home)));
  await desks[0].must({ type: 'take', takeover });
  const changes = await Promise.all(desks.map((desk) => desk.message((message) => message.takeover?.status === 'active')));
  assert.deepEqual(changes.map(({ takeover: { mine } }) => mine), desks.map((_, index) => index === 0));
  for (const { snapshot, messages } of desks) {
    const numbers = messages.filter(({ type }) => type === 'change').map(({ number }) => number);
    assert.deepEqual([snapshot.takeovers.map(({ id }) => id), snapshot.sessions.length, numbers], [[takeover], 1, numbers.map((_, index) => index + 1)]);
  }
  const [again, late] = [await ProtocolConsole.connect(home, { id: desks[0].id }), await ProtocolConsole.connect(home)];
  assert.deepEqual([again, late].map(({ snapshot: { takeovers: [first] } }) => [first.status, first.mine]), [['active', true], ['active', false]]);
});
