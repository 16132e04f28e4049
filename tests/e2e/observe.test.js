import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ProtocolConsole } from '../support/console.js';
import { css, Feather, startPages } from '../support/feather.js';

const article = `<h1>Tides</h1><p>${'The moon pulls at the sea twice a day. '.repeat(40)}</p>`;
const leaves = 'onclick="this.closest(\'[style]\').remove()"';
const fixed = (style, body, more = '') => `<div style="position: fixed; background: #eee; ${style}" ${more}>${body}</div>`;
const boxes = (count, more) => `<input ${more}>`.repeat(count);

test('observe and dismiss', async (t) => {
  const [feather, at] = await Promise.all([Feather.start(t), startPages(t)]);
  async function observe(html, body) {
    await feather.do('navigate', { url: at(`<body style="margin: 0">${html}`) });
    return feather.do('observe', body);
  }
  const byName = ({ actions }, pick) => Object.fromEntries(actions.map((action) => [action.name, pick(action)]));

  await t.test('each state, and what covers what, through shadow roots and frames', async () => {
    const place = (top) => `style="position: absolute; left: 10px; top: ${top}px; width: 100px; height: 20px"`;
    const framed = (name) => `<body style="margin: 0"><button ${place(5)}>${name}</button><button ${place(70)}>${name} low</button>`;
    const seen = await observe(`<title>States</title>
      <button ${place(0)}>Plain</button><button disabled ${place(25)}>Off</button><button hidden>Hidden</button><button ${place(2000)}>Far</button>
      <button ${place(50)}>Taped</button><div ${place(50)}>Tape</div>
      <button ${place(75)}>Framed over</button><iframe title="Advert" frameborder="0" ${place(75)}></iframe>
      <div><template shadowrootmode="open"><a href="/" ${place(100)}>Shadow</a></template></div>
      <div style="position: absolute; top: 130px; height: 30px; overflow: auto"><p style="height: 60px"></p><button>Scrolled</button></div>
      <iframe src="${at(framed('Same'))}" style="position: absolute; left: 200px; top: 340px; border: 2px solid"></iframe>
      <iframe src="${at.other(framed('Cross'))}" style="position: absolute; left: 520px; top: 340px; border: 0; width: 200px"></iframe>
      <iframe src="${at.other(framed('Unseen'))}" hidden></iframe>
      ${fixed('inset: 400px 0 0', 'News <button>Subscribe</button>')}`);
    const under = ['covered', { kind: 'overlay', name: 'News Subscribe' }];
    assert.deepEqual(byName(seen, ({ state, occludedBy }) => (occludedBy ? [state, occludedBy] : state)), {
      Subscribe: 'actionable', Plain: 'actionable', Shadow: 'actionable', Same: 'actionable', Cross: 'actionable',
      Taped: ['covered', { kind: 'element', name: 'Tape' }], 'Framed over': ['covered', { kind: 'iframe', name: 'Advert' }],
      'Same low': under, 'Cross low': under, Off: 'disabled', Far: 'offscreen', Scrolled: 'offscreen',
    });
    assert.deepEqual(seen.overlays, [{ kind: 'banner', name: 'News Subscribe', coverPct: 33, blocking: false }]);
    assert.deepEqual(seen.actions.map(({ ref }) => ref), seen.actions.map((_, index) => `${seen.observeId}.e${index}`));
    assert.deepEqual([seen.title, seen.text, seen.actions[0].overlayIndex, seen.actions.at(-1).state], ['States', undefined, 0, 'offscreen']);
    const { Same, Cross } = byName(seen, (action) => action);
    assert.deepEqual(Same, { ref: Same.ref, role: 'button', name: 'Same', tag: 'BUTTON', state: 'actionable', box: { x: 212, y: 347, w: 100, h: 20 } });
    assert.deepEqual(Cross.box, { x: 530, y: 345, w: 100, h: 20 });
  });

  await t.test('overlays by their share of the viewport, and what is none', async () => {
    for (const [html, expected] of [
      [article + fixed('inset: 75% 0 0', 'x'), []],
      [article + fixed('inset: 41% 0 0', 'x'), ['banner 59 false']],
      [article + fixed('inset: 40% 0 0', 'x'), ['banner 60 true']],
      [article + fixed('inset: 10% 0 0', ''), ['modal 90 true']],
      [`${article}<iframe style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0"></iframe>`, ['iframe 100 true']],
      [`${article}<dialog>x</dialog><script>document.querySelector('dialog').showModal()</script>`, ['modal 100 true']],
      [`<iframe src="${at(article + fixed('inset: 0', 'x'))}" style="width: 100%; height: 50vh; border: 0"></iframe>`, ['banner 50 false']],
      [fixed('inset: 0', article), []],
      [fixed('inset: 0', article + fixed('inset: 0', 'x')), ['modal 100 true']],
      [`${fixed('inset: 0', '')}<main style="position: relative">${article}</main>`, []],
      [article + fixed('inset: 0; pointer-events: none', ''), []],
    ])
      assert.deepEqual((await observe(html)).overlays.map(({ kind, coverPct, blocking }) => `${kind} ${coverPct} ${blocking}`), expected, html.replace(article, '…'));
  });

  await t.test('no value is reported, wherever it was typed', async () => {
    await observe(fixed('inset: 0', `Profile <input id="a" value="planted-0"><label>Bio <textarea id="b">planted-1</textarea></label><input id="c" type="password" aria-labelledby="a d">
      <div id="d" contenteditable role="textbox">planted-2</div><label>Kind <select><option>planted-3</select></label>`, 'role="dialog"'));
    for (const id of 'abcd') await feather.do('type', { target: css(`#${id}`), text: `planted-${id}` });
    const seen = await feather.do('observe', { includeText: true });
    assert.deepEqual([seen.actions.length, seen.text], [5, 'Profile Bio Kind']);
    assert.deepEqual(seen.diff, { added: [], removed: [], changed: [] });
    const snapshot = await feather.do('snapshot');
    assert.deepEqual([snapshot.text, snapshot.markdown.replace(/\s+/g, ' ')], ['Profile Bio Kind', 'Profile Bio Kind']);
    assert.doesNotMatch(JSON.stringify([seen, snapshot]), /planted/);
  });

  await t.test('the diff is against the last observe of the same document, in any frame', async () => {
    const first = await observe(`<button id="go" onclick="go.textContent = 'Again'; off.disabled = true; gone.remove(); same.outerHTML = same.outerHTML; go.after(twin.cloneNode(true))">Go</button>
      <button id="off">Off</button><a id="gone" href="/">Gone</a><button id="same">Redrawn</button><button id="twin">Twin</button>
      <iframe src="${at.other('<button onclick="this.textContent = \'Done\'">Inner</button>')}"></iframe><button style="position: absolute; top: 2000px">Far</button><button hidden></button>`);
    assert.deepEqual([first.diff, first.stats.totalInteractive, first.stats.returned], [null, 7, 7]);
    for (const text of ['Go', 'Inner']) await feather.do('click', { target: { by: 'text', text, exact: true } });
    const second = await feather.do('observe');
    const refOf = (name) => second.actions.find((action) => action.name === name).ref;
    assert.deepEqual(second.diff, {
      added: [{ ref: refOf('Twin'), desc: "button 'Twin'" }],
      removed: [{ desc: "link 'Gone'" }],
      changed: [{ ref: refOf('Again'), change: 'renamed', was: 'Go' }, { ref: refOf('Done'), change: 'renamed', was: 'Inner' }, { ref: refOf('Off'), change: 'now-disabled', was: 'actionable' }],
    });
    const inView = await feather.do('observe', { viewportOnly: true });
    assert.deepEqual([inView.diff.removed, inView.stats.totalInteractive, inView.stats.returned], [[{ desc: "button 'Far'" }], 7, 6]);
    assert.equal((await observe('<button>Off</button>')).diff, null);
  });

  await t.test('a snapshot has the text, the links and Markdown', async () => {
    const { url, pageId } = await observe(`<title>Tides</title><meta name="description" content="Of the sea"><nav><a href="/home">Home</a></nav>
      <h1>High   tide</h1>
      <p>It is <b>very </b>near, see <a href="/table">the <i>table</i></a>.<br> <img alt="Moon" width="9" height="9"><code>x*y</code></p><p hidden>Unseen</p>
      <ol start="3"> <li>One<ul><li>Inner</ul> <li>Two</ol><pre>a\n  b</pre><blockquote>Wise</blockquote>
      <table><tr><th>Day</th> <td>Mon</td></tr></table>
      <div><template shadowrootmode="open"><h2>Shadow</h2></template></div><div contenteditable><a href="/planted">planted</a></div><footer>Imprint</footer>`);
    assert.deepEqual(await feather.do('snapshot'), {
      pageId,
      url,
      title: 'Tides',
      text: 'Home\nHigh tide\nIt is very near, see the table.\nx*y\nOne\nInner\nTwo\na b\nWise\nDay\nMon\nShadow\nImprint',
      markdown: `# High tide\n\nIt is **very** near, see [the *table*](${at.origin}/table).\n![Moon]\`x*y\`\n\n3. One\n   - Inner\n4. Two\n\n\`\`\`\na\n  b\n\`\`\`\n\n> Wise\n\nDay | Mon\n\n## Shadow`,
      links: [{ text: 'Home', href: `${at.origin}/home` }, { text: 'the table', href: `${at.origin}/table` }],
      meta: { description: 'Of the sea' },
      limits: { textChars: 20000, links: 200, markdownChars: 20000 },
    });

    await observe(`<p>😀😀${'<a href="/">A long link</a> '.repeat(5000)}`);
    const long = await feather.do('snapshot', { limits: { textChars: 1e6 } });
    assert.deepEqual([long.text.length, long.markdown.length, long.links.length], [20000, 20000, 200]);
    const short = await feather.do('snapshot', { limits: { textChars: 3, links: 1 } });
    assert.deepEqual([short.text, short.links.length, short.limits], ['😀', 1, { textChars: 3, links: 1, markdownChars: 20000 }]);
    assert.match(await feather.refusal('snapshot', { limits: { links: 0 } }), /^400 .*"limits.links"/);
  });

  await t.test('a password that a person typed is masked in a snapshot however it is cut, and in a diff', async () => {
    await observe('<input type="password" style="position: fixed; top: 0; height: 40px" oninput="shown.textContent = value"><a id="shown" href="/">Link</a>');
    const handoff = feather.do('await-human', { reason: 'Sign in' });
    const [desk, takeover] = [await ProtocolConsole.connect(feather.home), await feather.opened()];
    await desk.control(takeover);
    await desk.click(50, 20);
    await desk.must({ type: 'text', text: 'planted-Kx93-secret' });
    await desk.must({ type: 'complete', takeover: takeover.takeover_id });
    await handoff;
    const answers = [await feather.do('observe'), await feather.do('snapshot'), await feather.do('snapshot', { limits: { textChars: 12 } })];
    await feather.do('type', { target: css('input'), text: 'Other' });
    answers.push(await feather.do('observe'));
    assert.deepEqual([answers[0].diff.changed[0].was, answers[3].diff.changed[0].was], ['Link', answers[1].text]);
    assert.doesNotMatch(JSON.stringify(answers), /planted/);
  });

  await t.test('a ref works in any frame, until the next observe, a navigation or the end of its element', async () => {
    const html = `<a href="#part">Move</a><button onclick="this.remove()">Once</button><iframe src="${at.other('<button onclick="this.textContent = \'Done\'">Inner</button>')}"></iframe>`;
    const refs = (seen) => byName(seen, ({ ref }) => ({ target: { by: 'ref', ref } }));
    const old = refs(await observe(html));
    const { Inner, Once, Move } = refs(await feather.do('observe'));
    assert.match(await feather.refusal('click', old.Inner), /^409 REF_EXPIRED/);
    for (const each of [Inner, Once]) await feather.do('click', each);
    assert.equal((await feather.do('text', Inner)).text, 'Done');
    assert.equal((await feather.do('wait', { ...Once, until: 'detached' })).matched, true);
    assert.match(await feather.refusal('click', Once), /^409 REF_EXPIRED/);
    await feather.do('click', Move);
    for (const route of ['click', 'wait']) assert.match(await feather.refusal(route, Inner), /^409 REF_EXPIRED/);
    assert.match(await feather.refusal('await-human', { reason: 'x', resumeOn: Inner }), /^409 REF_EXPIRED/);
  });

  await t.test('the cap never hides the way out of a banner', async () => {
    const seen = await observe('<button>Item</button>'.repeat(300) + fixed('inset: 90% 0 0', 'Cookies? <button>Got it</button>'), { cap: 5 });
    assert.deepEqual(seen.actions.map(({ name }) => name), ['Got it', 'Item', 'Item', 'Item', 'Item']);
    assert.equal((await feather.do('observe')).actions.length, 80);
  });

  await t.test('dismiss clicks once, on the best label of a banner or dialog', async () => {
    const inFrame = (site, body) => `<iframe src="${site(`${body} <button onclick="parent.postMessage(0, '*')">I agree</button>`)}" style="position: fixed; inset: 0; width: 100%; height: 100%"></iframe>
      <script>onmessage = () => document.querySelector('iframe').remove()</script>`;
    for (const [html, name, labels] of [
      [fixed('inset: 0', `<a href="/">Acceptable use</a> <button>Close</button> <button ${leaves}>ACCEPT ALL cookies</button>`), 'ACCEPT ALL cookies'],
      [fixed('inset: 92% 0 0', `This site uses cookies. <input type="submit" value="Got it!" ${leaves}>`), 'Got it!'],
      [fixed('inset: 0', `<button>Accept</button><button ${leaves}>Ablehnen</button>`), 'Ablehnen', ['ablehnen']],
      [fixed('inset: 0', '', 'id="back"') + fixed('inset: 40%', 'Offer <button onclick="back.remove(); this.parentNode.remove()">Close</button>'), 'Close'],
      [inFrame(at, 'Terms'), 'I agree'],
      [inFrame(at.other, 'We value your privacy'), 'I agree'],
    ]) {
      await observe(`${article}<button onclick="document.title = 'wrong'">Accept all</button>${html}`);
      const { dismissed, overlaysRemaining, observation } = await feather.do('dismiss', { labels });
      assert.deepEqual([dismissed.map((each) => each.name), overlaysRemaining, observation.title, observation.wall.kind], [[name], 0, '', 'none'], html);
    }
    await observe(article + fixed('inset: 0', '<button onclick="document.title += 1">Accept</button><button onclick="document.title += 2">Close</button>'));
    const { dismissed, overlaysRemaining, observation } = await feather.do('dismiss');
    assert.deepEqual([dismissed, overlaysRemaining, observation.title], [[], 1, '1']);
  });

  await t.test('dismiss never clicks in a CAPTCHA, or in the page itself', async () => {
    const bait = '<button onclick="top.postMessage(0, \'*\')">Continue</button>';
    const frame = (source, more = '') => fixed('inset: 0', `<iframe src="${source}" ${more}></iframe>`);
    for (const html of [
      bait,
      frame(at(`We use cookies ${bait}`), 'title="reCAPTCHA challenge"'),
      frame(at(`Verify that you are human ${bait}`)),
      frame(at(`<iframe src="${at(bait)}"></iframe>`), 'class="captcha"'),
      frame(at.other(bait)),
      fixed('inset: 0', `Are you a robot? ${bait}`),
    ]) {
      await observe(`${html}${article}<script>onmessage = () => (document.title = 'clicked')</script>`);
      const { dismissed, observation } = await feather.do('dismiss');
      assert.deepEqual([dismissed, observation.title, observation.actions[0].state], [[], '', 'actionable'], html);
    }
  });

  await t.test('walls, and ordinary pages', async () => {
    const password = '<form><input name="user"><input type="password"><button>Go</button></form>';
    const widget = `<div class="g-recaptcha"><iframe title="reCAPTCHA" src="${at.other('')}"></iframe></div>`;
    const consent = (inset) => fixed(`inset: ${inset}`, 'We use cookies <button>Accept</button>');
    const pages = {
      captcha: [
        password + widget,
        '<div class="cf-turnstile" data-sitekey="x" style="height: 65px"></div>',
        '<img id="captcha_image" width="90" height="30"><input>',
        '<h1>Press &amp; hold to confirm</h1>',
        '<label><input type="checkbox"> I’m not a robot</label>',
        `${article}<iframe src="${at.other('<button>Verify you are human</button>')}"></iframe>`,
      ],
      login: [
        password,
        password + consent('90% 0 0'),
        article + fixed('inset: 0', `${password} By continuing you agree to our Privacy Policy.`),
        `<form class="has-recaptcha"><input type="password"></form>`,
        `<iframe src="${at.other(password)}"></iframe>`,
        '<div><template shadowrootmode="open"><input type="password"></template></div>',
        '<h1>Sign in</h1><input type="email"><button>Next</button>',
        `${password}${widget}<textarea name="g-recaptcha-response" hidden>${'token'.repeat(9)}</textarea>`,
        `${password}<div class="grecaptcha-badge"><iframe title="reCAPTCHA" src="${at.other('protected by reCAPTCHA')}?size=invisible"></iframe></div>`,
      ],
      code: [
        '<input autocomplete="one-time-code">',
        '<label>Verification code <input></label>',
        '<input name="totp_token" type="password">',
        boxes(6, 'maxlength="1"'),
        `<p>We sent a code to your phone.</p>${boxes(4, 'style="width: 30px"')}`,
        '<p>Enter the code from your app.</p><input name="code">',
      ],
      consent: [article + consent('90% 0 0'), password + consent('0'), consent('0'), article + fixed('inset: 0; pointer-events: none', '<p style="pointer-events: auto">We use cookies</p>')],
      none: [
        '',
        article,
        `<h2 id="captcha">CAPTCHA</h2><p>It asks you to verify that you are human.</p>${article}`,
        `<h1>Chocolate cookies</h1><button>Accept the invitation</button>${fixed('inset: 0 0 92%', 'Shop <button>Menu</button>')}`,
        `<header>${password}</header>${article}`,
        '<h1>Join</h1><input type="email"><input type="password"><input type="password">',
        '<input type="password" hidden><div class="g-recaptcha" hidden><iframe></iframe></div><input type="search">',
        '<h1>Newsletter</h1><input type="email">',
        '<p>We sent you a code for 10% off.</p><input name="promo_code"><label>Postal code <input></label><label>Security code <input autocomplete="cc-csc"></label>',
        `<p>Date of birth</p>${boxes(3, 'style="width: 40px"')}`,
        article + fixed('inset: 0', 'Join our list <button>Close</button>'),
      ],
    };
    for (const [kind, all] of Object.entries(pages)) {
      for (const html of all) {
        const { wall, actions } = await observe(html);
        assert.equal(wall.kind, kind, html.replace(article, '…'));
        assert.deepEqual([wall.suggestion.length > 10, wall.ref], [true, kind === 'code' ? actions[0].ref : undefined]);
      }
    }
  });
});
