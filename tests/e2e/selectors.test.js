import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sessions } from '../support/broker.js';
import { startBrowser } from '../support/browser.js';
import { ProtocolConsole } from '../support/console.js';
import { css, Feather, startPages } from '../support/feather.js';

// Elements are told apart by their text.
const shop = `<title>Save</title><style>/* Save */</style>
  <nav><a href="#1" id="home">Home</a> <a href="#2" data-test="help">It's  help</a> <a href="#3" hidden>Save hidden</a>.</nav>
  <h1>Shop</h1><h2>Your   basket</h2>
  <ul>
    <li class="row" data-testid="tea">Tea <button>Add</button> <b>new</b></li>
    <li class="row">Coffee <button disabled>Add more</button></li>
    <li class="row sold">Cocoa <span>sold <i>out</i></span> <button aria-pressed="true" aria-label="Notify me">Bell</button></li>
  </ul>
  <form>Form <button>Save</button> <button>Save <!-- as -->draft</button> <button>save all</button> <input type="submit" value="Send"></form>
  <p title="a, b >> c">Say "hi" >> there (now)</p><p class="a:b">Zero\u200bwidth</p>
  <div role="checkbox" aria-checked="true">Gift</div><div role="checkbox" aria-checked="false">Express</div>
  <section>Card<template shadowrootmode="open"><em>Inside <u>deep</u></em><slot></slot></template></section>
  <script>/* Save */</script>`;

const forms = String.raw`
  li.row > button
  h1, h2
  .a\:b
  p[title="a, b >> c"]
  li:nth-child(2n + 1)
  LI:NOT(.sold) button
  button:has-text("save")
  button:has-text('Save draft')
  li:has-text("coffee") button
  li:has-text("Tea") + li
  li:has-text("Tea") ~ li > button
  h2:has-text("your basket")
  p:has-text("\"hi\" >> there (now)")
  p:has-text("zerowidth")
  h1:has-text("\53 hop"), li:has-text("cocoa")
  form :text("save")
  :text-is("Save")
  li:text-is("Tea")
  :text-is("Save draft")
  :text-matches("^s.ve", "i")
  :text-matches("Add\\s")
  nav a:visible
  nav a:not(:visible)
  li:not(:has-text("Tea")):not(.sold)
  li:has(button:text-is("Add"))
  li:has(> b)
  li:has(+ li:has-text("Cocoa"))
  li:has(span i, b)
  :is(h1, li:has-text("Tea") button)
  :nth-match(button, 2)
  :nth-match(:text("Save"), 3)
  section u
  section > em
  section:has(u)
  section:has-text("deep")
  text=save
  text=It's help
  text=It's >> nth=0
  text="Save"
  text='Add'
  text=sold out
  text=/^Add( more)?$/
  text=/SAVE/i
  text=deep
  text=Send
  text=nothing here
  "Home"
  css=h1
  //li[2]/button
  (//button)[last()]
  xpath=//h1 | //h2
  li >> text=Add
  li >> //button
  li >> li
  li >> :scope.sold
  li >> > button
  button >> text=Bell
  text=new >> ..
  button >> nth=1
  button >> nth=-1
  button >> nth=99
  nav a >> visible=false
  *css=li >> text=Coffee
  id=home
  data-testid=tea
  data-test=help
  role=link
  role=link[include-hidden]
  role=button[name="Save"]
  role=button[name="save"]
  role=button[name="save" i]
  role=button[name=/^save/i]
  role=button[name*="dra"]
  role=button[name="Notify me"][pressed]
  role=button[disabled]
  role=heading[level=2]
  role=checkbox[checked=false]
  ul >> role=button[disabled=false]
`.trim().split(/\n\s*/);

test("Playwright's selector forms", async (t) => {
  const [feather, at, browser] = await Promise.all([Feather.start(t), startPages(t), startBrowser(t)]);
  const { home, record } = feather;
  const ask = (request) => home.call('POST', `${sessions}/${record.sessionId}/takeover`, { reason: 'Look', ...request });

  await t.test('find what Playwright finds, in the same order', async () => {
    const url = at(shop);
    const [page] = await Promise.all([browser.open(url), feather.do('navigate', { url })]);
    const [found, expected] = [{}, {}];
    for (const selector of forms) {
      expected[selector] = await page.locator(selector).allInnerTexts();
      found[selector] = [];
      for (let index = 0; ; index++) {
        const { data, error } = await feather.call('POST', `${feather.path}/text`, { target: { ...css(selector), at: index }, timeoutMs: 1 });
        if (error && error.code !== 'ELEMENT_NOT_FOUND') found[selector].push(error.message);
        if (error) break;
        found[selector].push(data.text);
      }
    }
    assert.deepEqual(found, expected);
    assert.deepEqual(forms.filter((selector) => expected[selector].length === 0), ['text=nothing here', 'li >> li', 'button >> nth=99', 'role=button[name="save"]']);
  });

  await t.test('what Playwright refuses is refused, and what Baton lacks is named', async () => {
    const page = await browser.open(at(shop));
    for (const selector of ['a[', 'a)', 'a >', 'a,', 'a >> ', 'a:has-text(', 'a:has-text(x)', 'a:has-text("x", "y")', 'text=/(/', '//a[', 'xpath=1', ':nth-match(a, 0)', 'role=', 'role=button[checked=7]']) {
      await assert.rejects(page.locator(selector).count(), Error, selector);
      assert.equal(await feather.refusal('click', { target: css(selector) }), '400 VALIDATION_ERROR: "target.selector" is not a valid selector.', selector);
    }
    for (const [selector, form] of [
      ['button:right-of(:text("Tea"))', ':right-of()'],
      ['li:is(:near(h1))', ':near()'],
      ['a:contains("Home")', ':contains()'],
      ['a::before', '::before'],
      ['li >> _react=Row', '_react='],
      ['internal:label="Name"i', 'internal:label='],
      ['role=button[description="x"]', '[description]'],
    ])
      assert.equal(await feather.refusal('wait', { target: css(selector) }), `400 VALIDATION_ERROR: "target.selector" uses ${form}, which Baton does not support.`);
    const near = css('input:near(h1)');
    for (const [request, field] of [[{ resume_on: { target: near } }, 'resume_on.target.selector'], [{ record_values: [css('input'), near] }, 'record_values[1].selector']])
      assert.equal((await ask(request)).body.error.message, `"${field}" uses :near(), which Baton does not support.`);
  });

  await t.test('plain CSS keeps its meaning at the top of a shadow root', async () => {
    for (const selector of ['em:nth-of-type(1):not(* > *)', ':host > em']) assert.equal(await feather.text(selector), 'Inside deep');
  });

  await t.test('drive a page, in a frame of another site too', async () => {
    const form = '<label>Name <input></label><label>City <input id="city"></label><button onclick="this.after(`Sent to ${city.value}`)">Send it</button>';
    await feather.do('navigate', { url: at(`<iframe src="${at.other(form)}" width="500"></iframe>`) });
    await feather.do('type', { target: css('label:has-text("City") >> input'), text: 'Split' });
    await feather.do('click', { target: css('text=send') });
    assert.equal((await feather.do('wait', { target: css(':text-is("Sent to Split")') })).matched, true);
  });

  await t.test('end a takeover, and name the fields that it records', async () => {
    const field = (name, top) => `<label>${name} <input style="position: fixed; left: 100px; top: ${top}px; height: 40px"></label>`;
    await feather.do('navigate', { url: at(`<form onsubmit="event.preventDefault(); this.append('Thank you')">${field('City', 0)}${field('Street', 100)}<button></button></form>`) });
    const takeover = await home.ask(record.sessionId, { resume_on: { target: css('form:has-text("thank you")') }, record_values: [css('text=City >> input')] });
    const desk = await ProtocolConsole.connect(home);
    await desk.control(takeover);
    for (const [index, text] of ['Split', 'Riva'].entries()) {
      await desk.click(150, 20 + 100 * index);
      await desk.must({ type: 'text', text });
    }
    await desk.press('Enter', { key_code: 13, text: '\r' });
    assert.equal((await home.ended(takeover)).resumed_by, 'signal');
    assert.deepEqual((await home.recording(takeover)).filter(({ type }) => type === 'type').map(({ value }) => value), ['Split', undefined]);
  });
});
