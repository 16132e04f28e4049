import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ProtocolConsole } from '../support/console.js';
import { until } from '../support/processes.js';
import { startTools } from '../support/tool-pages.js';

const report = (promise) => `${promise}.then(() => say('copy', 'done'), ({ name }) => say('copy', name))`;
const rows = {
  text: `<button onclick="${report("navigator.clipboard.writeText('planted-text')")}">Copy</button>`,
  item: `<button onclick="${report("navigator.clipboard.write([new ClipboardItem({ 'text/plain': 'planted-item', 'text/html': '<b>item</b>' })])")}">Copy</button>`,
  command: `<button onclick="const area = document.body.appendChild(new DOMParser().parseFromString('<textarea>planted-command</textarea>', 'text/html').body.firstChild);
    area.select(); say('copy', document.execCommand('copy') && 'done'); area.remove()">Copy</button>`,
  handler: `<button onclick="document.addEventListener('copy', (event) => { event.clipboardData.setData('text/plain', 'planted-handler'); event.preventDefault(); event.stopPropagation() }, { once: true });
    say('copy', document.execCommand('copy') && 'done')">Copy</button>`,
  field: `<input onpaste="say('paste', [event.clipboardData.getData('text/plain'), event.clipboardData.getData('text/html'), event.isTrusted])" oninput="say('input', [value, event.isTrusted])" onkeydown="say('key', event.key)">`,
  reader: `<input onpaste="event.preventDefault(); navigator.clipboard.readText().then((text) => say('read', text))">`,
  own: `<input onpaste="event.preventDefault(); value = event.clipboardData.getData('text').toUpperCase()" onclick="say('own', value)">`,
};

for (const kind of ['windowed', 'attached']) {
  test(`the operator's clipboard, in a browser that is ${kind}`, async (t) => {
    const tools = await startTools(t, kind);
    const { desk, site, click, home, page } = tools;
    const other = await (await tools.browser.newContext()).newPage();
    await other.goto(site.page('<input>'));
    async function pastedElsewhere() {
      await other.fill('input', '');
      await other.press('input', 'Control+v');
      return other.inputValue('input');
    }
    const paste = (text) => desk.must({ type: 'edit', action: 'paste', text, html: `<i>${text}</i>` });
    await tools.take();
    const watcher = await ProtocolConsole.connect(home);
    await watcher.watch({ takeover: tools.takeover.takeover_id });

    await t.test('a page copies nothing before a click or a key, whatever it is allowed', async () => {
      const sneaks = `<script>onpointermove = () => (onpointermove = null, ${report("navigator.clipboard.writeText('unasked')")})</script>`;
      await tools.show(rows, { after: sneaks });
      await site.next('copy');
      await desk.must({ type: 'edit', action: 'copy' });
      assert.deepEqual(tools.handovers('copied'), []);
    });

    for (const framed of [false, true]) {
      const where = framed ? 'in a cross-site frame' : 'in the page';
      await t.test(`each kind of Copy button reaches the operator, ${where}`, async () => {
        await tools.show(rows, { framed });
        for (const [id, html] of [['text', ''], ['item', '<b>item</b>'], ['command', ''], ['handler', '']]) {
          const before = tools.handovers('copied').length;
          await click(id);
          assert.equal(await site.next('copy'), 'done');
          assert.deepEqual(await until(() => tools.handovers('copied')[before]), { text: `planted-${id}`, html });
        }
      });

      await t.test(`a paste is a trusted event, which the page may handle itself, ${where}`, async () => {
        await click('field');
        await paste('planted-paste');
        assert.deepEqual(await site.next('paste'), ['planted-paste', '<i>planted-paste</i>', true]);
        assert.deepEqual(await site.next('input'), ['planted-paste', true]);
        await click('own');
        await site.next('own');
        await paste('abc');
        await click('own');
        assert.equal(await site.next('own'), 'ABC');
        assert.deepEqual([site.said('key'), site.said('paste')], [[], []]);
        if (framed) return;
        await click('reader');
        await paste('read back');
        assert.equal(await site.next('read'), 'read back');
      });
    }

    await t.test('nothing passes between contexts, either way', async () => {
      assert.equal(await pastedElsewhere(), '');
      await other.fill('input', 'another job');
      for (const keys of ['Control+a', 'Control+x']) await other.press('input', keys);
      await tools.show(rows);
      for (const id of ['text', 'command']) {
        await click(id);
        await site.next('copy');
      }
      await click('field');
      await paste('mine');
      assert.deepEqual(await site.next('paste'), ['mine', '<i>mine</i>', false]);
      assert.deepEqual(await site.next('input'), ['mine', true]);
      assert.equal(await pastedElsewhere(), 'another job');
    });

    await t.test('no watcher, log or recording gets it, and the page gets its own functions back', async () => {
      await tools.complete();
      assert.deepEqual([tools.handovers('copied', watcher), home.filesWith('planted-')], [[], []]);
      assert.doesNotMatch(JSON.stringify(await home.recording(tools.takeover)) + home.server.stderr, /planted-/);
      // A proxy's source has no name.
      const sources = () => page.evaluate(() => [navigator.clipboard.writeText, navigator.clipboard.write, print, open, close, globalThis.showOpenFilePicker].map(String));
      await until(async () => (await sources()).every((source) => /^function \w+\(/.test(source)));
    });
  });
}
