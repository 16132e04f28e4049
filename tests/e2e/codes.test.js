import assert from 'node:assert/strict';
import { test } from 'node:test';
import { authenticator } from 'otplib';
import { startBrowser } from '../support/browser.js';
import { ProtocolConsole } from '../support/console.js';
import { colours } from '../support/desktop.js';
import { css, Feather, listenToEvents, startPages } from '../support/feather.js';
import { formOf, startApp } from '../support/identity.js';
import { startWindow } from '../support/live.js';
import { eventually, until } from '../support/processes.js';
import { startScene } from '../support/scene.js';

/** Shows what its fields hold, and each key that it has heard. */
const mirror = `<output></output><pre></pre><script>
  oninput = () => (document.querySelector('output').textContent = [...document.querySelectorAll('input')].map(({ value }) => value).join('|'));
  onkeydown = ({ key, isTrusted }) => isTrusted && document.querySelector('pre').append(key);
</script>`;

/** The link that the broker has printed. */
const linkOf = async (home, challengeId) => (await until(() => home.server.stdout.match(RegExp(`http\\S+${challengeId}\\S+(?=\\n)`))))[0];

async function submit(link, code, humanToken = new URL(link).searchParams.get('t')) {
  const response = await fetch(`${link.split('?')[0]}/submit`, { method: 'POST', body: JSON.stringify({ code, humanToken }) });
  const { error } = await response.json();
  return error ? `${response.status} ${error.code}: ${error.message}` : 'sent';
}

test('relaying a code', async (t) => {
  const [feather, at] = await Promise.all([Feather.start(t), startPages(t)]);
  const { home } = feather;
  const [events, desk] = [await listenToEvents(t, home), await ProtocolConsole.connect(home)];
  async function challenge(url, more) {
    await feather.do('navigate', { url });
    const made = await feather.do('mfa/challenge', { type: 'totp', prompt: 'Code for <b>billing</b>', target: css('input'), ...more });
    const status = () => feather.must('GET', `${feather.path}/mfa/${made.challengeId}`);
    return { ...made, status, takeover: await feather.opened(), link: await linkOf(home, made.challengeId) };
  }
  const cancel = ({ takeover }) => home.expect(200, 'DELETE', takeover.route);

  await t.test('a real TOTP code goes from the page on a phone to the site, and nowhere else', async (t) => {
    const [totp, secret] = [authenticator.clone({ window: 1, digits: 8 }), authenticator.generateSecret()];
    const site = await startApp(t, '127.0.0.1', async (_, request) =>
      totp.check((await formOf(request)).q ?? '', secret) ? '<h1>Welcome</h1>' : '<form method="post"><input name="q" maxlength="8"><button>Go</button></form>',
    );
    const { challengeId, localUrl, link, status, takeover } = await challenge(site);
    assert.deepEqual([link.startsWith(`${localUrl}?t=`), await status(), takeover.challenge], [true, { status: 'pending' }, { type: 'totp', origin: site }]);
    assert.match(await feather.refusal('click', { target: css('button') }), /^409 HUMAN_IN_CONTROL/);
    await desk.control(takeover);

    const code = totp.generate(secret);
    const phone = await (await startBrowser(t)).open(link, { viewport: { width: 360, height: 640 }, isMobile: true });
    assert.deepEqual([await phone.textContent('h1'), await phone.textContent('strong')], ['Code for <b>billing</b>', site]);
    assert.equal(await phone.evaluate(() => document.documentElement.scrollWidth), 360);
    for (const [typed, answer] of [[`${code}99`, /has 10 characters, and the page takes 8/], [`${code.slice(0, 4)} ${code.slice(4)} `, /The agent carries on/]]) {
      await phone.getByLabel('Code').fill(typed);
      await phone.getByRole('button').click();
      await phone.getByText(answer).waitFor();
    }
    assert.deepEqual(await status(), { status: 'resolved' });
    const observed = await feather.do('observe', { includeText: true });
    await feather.do('click', { target: css('button') });
    assert.equal(await feather.text('h1'), 'Welcome');

    assert.equal((await phone.goto(link)).status(), 409);
    assert.match(await submit(link, code), /^409 MFA_NOT_PENDING/);
    const [ended, steps, { pictures }] = [await home.get(takeover), await home.recording(takeover), await home.expect(200, 'GET', `${takeover.route}/pictures`)];
    assert.deepEqual([ended.resumed_by, steps.at(-1).secret, pictures.map(({ kind }) => kind)], ['human', true, ['start']]);
    await eventually(() => assert.deepEqual(events.all().map(({ event, data }) => [event, data]), ['created', 'resolved'].map((what) => [`mfa.challenge.${what}`, { challengeId, type: 'totp' }])));
    const told = JSON.stringify([ended, steps, observed, events.text, desk.messages]);
    for (const kept of [code, code.slice(0, 7), new URL(link).searchParams.get('t')]) assert.deepEqual([home.filesWith(kept), told.includes(kept)], [[], false]);
    assert.ok(!home.server.stdout.includes(code));
  });

  await t.test('a row of boxes gets one key each and no Enter, however it moves its focus and whatever names it', async () => {
    const row = (more) => `<div id="row">${`<span><input ${more} value="0"></span>`.repeat(3)} - ${`<span><input ${more}></span>`.repeat(3)}</div>${mirror}`;
    const advancing = 'style="width: 30px" oninput="this.parentNode.nextElementSibling?.firstChild.focus()"';
    for (const [url, target, code] of [
      [at(row('maxlength="1"')), css('input'), '123-456'],
      [at(`${row('maxlength="1" disabled oninput="document.querySelector(\':disabled\')?.toggleAttribute(\'disabled\')"').replace('disabled', '')}`), css('input'), '123456'],
      [at(row(advancing)), css('#row'), '１２３\u00a0４５６\n'],
      [at(`<iframe src="${at.other(row('maxlength="1"'))}"></iframe>`), { ...css('input'), at: 2 }, '123456'],
    ]) {
      const { link } = await challenge(url, { type: 'sms', target });
      assert.match(await submit(link, '12345'), /^400 VALIDATION_ERROR: "code" has 5 characters, and the page takes 6/);
      assert.equal(await submit(link, code), 'sent');
      assert.deepEqual([await feather.text('output'), await feather.text('pre')], ['1|2|3|4|5|6', '123456']);
    }
  });

  await t.test('a ref lasts through a reload, and the code is in no later picture', async () => {
    await feather.do('navigate', { url: at(`<label>Verification code <input></label>${mirror}`) });
    const { wall } = await feather.do('observe');
    const { challengeId } = await feather.do('mfa/challenge', { type: 'sms', prompt: 'Code', target: { by: 'ref', ref: wall.ref } });
    await desk.control(await feather.opened());
    await desk.must({ type: 'navigate', to: 'reload' });
    await until(async () => (await submit(await linkOf(home, challengeId), '123456')) === 'sent');
    assert.equal(await feather.text('output'), '123456');

    const waiting = feather.do('await-human', { reason: 'Now the CAPTCHA' });
    const next = await feather.opened();
    await desk.control(next);
    await desk.must({ type: 'complete', takeover: next.takeover_id });
    await waiting;
    assert.deepEqual(await home.expect(200, 'GET', `${next.route}/pictures`), { pictures: [] });
  });

  await t.test('it is refused once the page, or the frame of its field, has another origin', async (t) => {
    let arrivals = 0;
    const away = await startApp(t, 'localhost', ({ pathname }) => (pathname === '/loaded' ? String(++arrivals) : `<input>${mirror}<script>fetch('/loaded')</script>`));
    const leaving = `<body style="margin: 0"><a href="${away}" style="display: block; height: 50px">Away</a><input>`;
    for (const url of [at(leaving), at(`<body style="margin: 0"><iframe src="${at(leaving)}"></iframe>`)]) {
      const asked = await challenge(url);
      await desk.control(asked.takeover);
      arrivals = 0;
      await desk.click(20, 20);
      await until(() => arrivals);
      assert.match(await submit(asked.link, '123456'), /^403 MFA_FORBIDDEN: .*moved on/);
      assert.deepEqual(await asked.status(), { status: 'pending' });
      await cancel(asked);
      assert.deepEqual([await asked.status(), await feather.text('pre')], [{ status: 'timed-out', cancelled: true }, '']);
    }
  });

  await t.test('a page that moves the focus to another site gets no key there', async () => {
    const asked = await challenge(at(`<input oninput="frames[0].focus()"><iframe src="${at.other(`<p id="heard"></p><script>onkeydown = ({ key }) => heard.append(key)</script>`)}"></iframe>${mirror}`));
    assert.equal(await submit(asked.link, '123456'), 'sent');
    assert.deepEqual([await feather.text('output'), await feather.text('#heard')], ['123456', '']);
  });

  await t.test("the agent's token cannot submit, and guesses are limited", async () => {
    const asked = await challenge(at(`<input>${mirror}`));
    const { link, localUrl, challengeId } = asked;
    assert.equal((await feather.call('POST', `/v1/mfa/${challengeId}/submit`, { code: '123456' })).error.code, 'MFA_FORBIDDEN');
    assert.equal((await fetch(localUrl)).status, 403);
    assert.match(await submit(link.replace(challengeId, 'tk_0'), '123456'), /^404 MFA_NOT_FOUND/);
    for (const code of ['', 'x'.repeat(65), 'a\u0001']) assert.match(await submit(link, code), /^400 VALIDATION_ERROR: "code"/);
    for (let guess = 0; guess < 10; guess++) assert.match(await submit(link, '123456', guess ? `0.${guess}` : home.endpoint.token), /^403 MFA_FORBIDDEN/);
    assert.match(await submit(link, '123456'), /^429 LIMIT_REACHED/);

    const other = await ProtocolConsole.connect(home, { token: await home.addToken('bea', 'operator') });
    await other.must({ type: 'take', takeover: challengeId });
    assert.match((await desk.call({ type: 'submit_code', takeover: challengeId, code: '1' })).error_message, /bea has this request/);
    await other.must({ type: 'submit_code', takeover: challengeId, code: 'Ab-9' });
    assert.deepEqual([await feather.text('pre'), (await home.get(asked.takeover)).operator], ['Ab-9', 'bea']);
  });

  await t.test('of two codes sent at once, one is typed', async () => {
    const { link } = await challenge(at(`<input>${mirror}`));
    const answers = await Promise.all(['111111', '222222'].map((code) => submit(link, code)));
    assert.deepEqual(answers.map((answer) => answer.slice(0, 4)).sort(), ['409 ', 'sent']);
    assert.match(await feather.text('pre'), /^(1{6}|2{6})$/);
  });

  await t.test('a push has no target and no code, and a challenge times out', async () => {
    for (const [body, expected] of [
      [{ type: 'push', target: css('input') }, /^400 .*"target"/],
      [{ type: 'sms' }, /^400 .*"target" is required/],
      [{ type: 'sms', target: css('output') }, /^409 ELEMENT_NOT_ACTIONABLE/],
    ])
      assert.match(await feather.refusal('mfa/challenge', { prompt: 'x', ...body }), expected);
    const push = await challenge(at('Check your phone'), { type: 'push', target: undefined });
    assert.match(await (await fetch(push.link)).text(), /I approved it/);
    assert.deepEqual([await submit(push.link), await push.status()], ['sent', { status: 'resolved' }]);

    const { challengeId } = await feather.do('mfa/challenge', { type: 'push', prompt: 'x', timeoutMs: 50 });
    await until(() => events.all().at(-1).event === 'mfa.challenge.expired' && events.all().at(-1).data.challengeId === challengeId);
    assert.deepEqual(await feather.must('GET', `${feather.path}/mfa/${challengeId}`), { status: 'timed-out' });
    assert.match(await submit(await linkOf(home, challengeId)), /^409 MFA_NOT_PENDING: .*timed out/);
  });

  await t.test("the window's card takes a code, copies the link, and confirms a push", async (t) => {
    const desktop = await startWindow(t, home);
    const asked = await challenge(at(`<input>${mirror}`));
    await desktop.takeNext();
    await desktop.keys('Tab', 'Tab', 'space');
    await desktop.holdsOnClipboard(asked.link);
    await desktop.keys('shift+Tab', 'shift+Tab');
    await desktop.type('987 654');
    await desktop.keys('ctrl+Return');
    assert.deepEqual([(await home.ended(asked.takeover)).status, await feather.text('output')], ['completed', '987654']);

    await desktop.hides(colours.inControl);
    const push = await challenge(at('Check your phone'), { type: 'push', target: undefined });
    await desktop.takeNext();
    await desktop.keys('Return');
    assert.equal((await home.ended(push.takeover)).status, 'completed');
  });
});

test('a challenge and its link outlast a restart of the broker', async (t) => {
  const { home, browser, page } = await startScene(t);
  const { id } = await home.expect(201, 'POST', '/api/agents/a/browser', { cdp_url: browser.cdpUrl });
  const { data } = await home.expect(200, 'POST', `/v1/sessions/${id}/mfa/challenge`, { type: 'sms', prompt: 'Code', target: css('[type=password]') });
  const { pathname, search } = new URL(await linkOf(home, data.challengeId));
  await home.server.kill();
  await home.serve({ JOURNAL_STREAM: '8:1' });
  await until(async () => (await submit(home.endpoint.url + pathname + search, '424242')) === 'sent');
  assert.equal(await page.inputValue('[type=password]'), '424242');

  await home.expect(200, 'POST', `/v1/sessions/${id}/mfa/challenge`, { type: 'push', prompt: 'Approve' });
  await home.server.kill('SIGTERM');
  assert.doesNotMatch((await home.server.finished).stdout, /\?t=/, 'under systemd, standard output is a log');
});
