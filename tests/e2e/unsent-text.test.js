import assert from 'node:assert/strict';
import test from 'node:test';
import { ProtocolConsole } from '../support/console.js';
import { until } from '../support/processes.js';
import { startScene } from '../support/scene.js';

const editor = '<div id=field contenteditable style="height: 80px"></div>';
const takesInputItself = `<script>field.onbeforeinput = (event) => { event.preventDefault(); field.append(event.data); }</script>`;
const shadowed = `<div id=host></div><script>host.attachShadow({ mode: 'open' }).innerHTML = '<textarea id=field></textarea>'</script>`;

test('text is unsent if the operator typed it in the focused multi-line field, and it is still there', async (t) => {
  const { home, site, page, ask } = await startScene(t);
  const desk = await ProtocolConsole.connect(home);
  const request = await ask();
  const takeover = request.takeover_id;
  await desk.control(request);
  const isUnsent = async () => /not sent/.test(await desk.must({ type: 'check_return', takeover }));
  const type = () => desk.press('x', { text: 'x' });
  const clickInto = async (frame) => {
    const field = frame.locator('#field');
    const { x, y } = await field.boundingBox();
    await until(async () => {
      await desk.click(x + 5, y + 5);
      return field.evaluate((element) => element.matches(':focus'));
    });
  };
  const show = async (html) => {
    await page.goto(`${site}/sign-in`);
    await page.evaluate((html) => document.body.replaceChildren(document.createRange().createContextualFragment(html)), html);
    await clickInto(page);
  };

  for (const [name, html, expected] of [
    ['a textarea', '<textarea id=field>A template</textarea>', true],
    ['an editor', editor, true],
    ['an editor that takes the input itself', editor + takesInputItself, true],
    ['an editor with an EditContext', '<div id=field style="height: 80px"></div><script>field.editContext = new EditContext()</script>', true],
    ['a textarea in a shadow root', shadowed, true],
    ['a field of one line', '<input id=field>', false],
    ['a search box that is a textarea', '<textarea id=field role=combobox></textarea>', false],
  ]) {
    await t.test(name, async () => {
      await show(html);
      assert.equal(await isUnsent(), false);
      await type();
      assert.equal(await isUnsent(), expected);
    });
  }

  await t.test('pasted, then posted, then typed and left', async () => {
    await show('<textarea id=field></textarea><input>');
    await desk.must({ type: 'edit', action: 'paste', text: 'A comment' });
    assert.equal(await isUnsent(), true);
    await page.evaluate('field.value = ""');
    assert.equal(await isUnsent(), false);
    await type();
    await desk.press('Tab', { key_code: 9 });
    assert.equal(await isUnsent(), false);
  });

  await t.test('in a cross-site frame, where it holds back only a checked return', async () => {
    await page.setContent(`<iframe src="${site.replace('127.0.0.1', 'localhost')}/sign-in"></iframe>`);
    const frame = page.frames()[1];
    await frame.evaluate(() => (document.body.innerHTML = '<textarea id=field></textarea>'));
    await clickInto(frame);
    await type();
    assert.equal((await desk.call({ type: 'complete', takeover, check: true })).error_code, 'UNFINISHED');
    assert.equal((await home.get(request)).status, 'active');
    await desk.must({ type: 'complete', takeover });
    assert.equal((await home.get(request)).status, 'completed');
  });
});
