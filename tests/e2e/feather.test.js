import assert from 'node:assert/strict';
import http from 'node:http';
import { test } from 'node:test';
import { Home, sessions } from '../support/broker.js';
import { ProtocolConsole } from '../support/console.js';
import { css, Feather, listenToEvents, startPages } from '../support/feather.js';
import { startApp } from '../support/identity.js';
import { startKeyring } from '../support/keyring.js';
import { startPortal } from '../support/portal.js';
import { eventually, freePort, until } from '../support/processes.js';

const logger = `<pre id="log"></pre><script>
  for (const type of ['click', 'keydown', 'change', 'submit'])
    addEventListener(type, (event) => (log.textContent += [type, event.key, event.isTrusted].filter((part) => part !== undefined).join(' ') + ';'));
</script>`;

test("Feather's sessions and actions", async (t) => {
  const [feather, at] = await Promise.all([Feather.start(t), startPages(t)]);
  const { home, record } = feather;
  const open = (html) => feather.do('navigate', { url: at(html) });

  await t.test('a session is one of the main API too, and no other token sees it', async () => {
    assert.deepEqual([record.state, record.browserMode, record.pages.length], ['running', 'chromium-new-headless', 1]);
    assert.deepEqual(Object.keys(record.pages[0]), ['loadState', 'pageId', 'title', 'url']);
    assert.deepEqual((await feather.must('GET', '/v1/sessions')).map(({ sessionId }) => sessionId), [record.sessionId]);
    assert.equal((await home.expect(200, 'GET', `${sessions}/${record.sessionId}`)).agent, 'agent');
    const stranger = await home.addToken('stranger', 'agent');
    assert.equal((await feather.call('GET', feather.path, undefined, stranger)).error.code, 'SESSION_NOT_FOUND');
  });

  await t.test('a session needs no profile, and tells of its health and tabs', async () => {
    const { sessionId, profileKind, browserMode, pages } = await feather.must('POST', '/v1/sessions', { browserMode: 'chromium-headless-shell' });
    assert.deepEqual([profileKind, browserMode], ['disposable', 'chromium-headless-shell']);
    const path = `/v1/sessions/${sessionId}`;
    const health = () => feather.call('GET', `${path}/health`);
    assert.deepEqual((await health()).data, { sessionId, state: 'running', pages: 1, alive: true });
    const tabs = await feather.must('GET', `${path}/tabs`);
    assert.deepEqual([tabs.sessionId, tabs.pages.map(({ pageId }) => pageId)], [sessionId, [pages[0].pageId]]);
    await feather.must('POST', `${path}/navigate`, { url: at('<script>onload = () => setTimeout(() => { for (;;); }, 100)</script>') });
    await until(async () => !(await health()).data.alive, 'a page that hangs to count as dead');
    await feather.must('DELETE', path);
    assert.equal((await health()).error.code, 'SESSION_NOT_FOUND');
  });

  await t.test('every refusal comes in the envelope', async () => {
    assert.equal((await feather.call('GET', '/v1/sessions', undefined, 'wrong')).error.code, 'UNAUTHORIZED');
    const withHeaders = (headers) =>
      new Promise((answered) => http.get(`${home.endpoint.url}/v1/sessions`, { headers }, async (response) => answered([response.statusCode, JSON.parse(Buffer.concat(await response.toArray())).error.code])));
    assert.deepEqual(await withHeaders({ host: 'evil.example' }), [403, 'FORBIDDEN_HOST']);
    assert.deepEqual(await withHeaders({ origin: 'https://evil.example' }), [403, 'FORBIDDEN_ORIGIN']);
    for (const [route, body, expected] of [
      ['type', { text: 'x'.repeat(2 << 20) }, /^413 PAYLOAD_TOO_LARGE/],
      ['click', {}, /^400 VALIDATION_ERROR: "target" is required/],
      ['click', { target: css('a[') }, /^400 VALIDATION_ERROR: "target.selector"/],
      ['click', { target: { by: 'ref', ref: 'obs_1.e0', at: 0 } }, /^400 VALIDATION_ERROR: "target.at"/],
      ['click', { target: css('a'), pageId: 'none' }, /^404 PAGE_NOT_FOUND/],
      ['click', { target: css('a'), timeoutMs: 50 }, /^404 ELEMENT_NOT_FOUND/],
      ['press', { key: 'Control+Hyper' }, /^400 VALIDATION_ERROR: "key"/],
      ['wait', { target: css('a'), until: 'visible', timeoutMs: 50 }, /^408 WAIT_TIMEOUT/],
      ['dismiss', { labels: ['ok', 3] }, /^400 VALIDATION_ERROR: "labels\[1\]"/],
      ['navigate', { url: 'file:///etc/passwd' }, /^403 FORBIDDEN/],
      ['navigate', { url: `http://127.0.0.1:${await freePort()}` }, /^502 NAVIGATION_FAILED: .*ERR_CONNECTION_REFUSED/],
    ])
      assert.match(await feather.refusal(route, body), expected);
    for (const body of [{ profile: {} }, { profile: 'persistent' }, { proxy: { server: 'ftp://x' } }, { stealth: true }, { headless: false }])
      assert.equal((await feather.call('POST', '/v1/sessions', body)).error.code, 'VALIDATION_ERROR');
  });

  await t.test('navigate follows redirects, gives the status, and waits for what it is told to', async (t) => {
    const site = await startApp(t, '127.0.0.1', ({ pathname }, _, response) => {
      if (pathname === '/old') response.writeHead(302, { location: '/gone' }).end();
      else if (pathname === '/gone') return (response.statusCode = 410), '<title>Gone</title>';
      else if (pathname === '/empty' || pathname === '/favicon.ico') response.writeHead(404).end();
      else if (pathname === '/script') return '<script>location.replace("/gone")</script><img src="/never">';
      else if (pathname === '/slow') return '<img src="/never">';
    });
    const gone = { pageId: record.pages[0].pageId, url: `${site}/gone`, status: 410, title: 'Gone' };
    assert.deepEqual(await feather.do('navigate', { url: `${site}/old`, waitUntil: 'networkidle' }), gone);
    assert.equal((await feather.do('navigate', { url: `${site}/gone#part` })).url, `${site}/gone#part`);
    assert.deepEqual(await feather.do('navigate', { url: `${site}/script` }), gone);
    assert.equal((await feather.do('navigate', { url: `${site}/empty` })).status, 404);
    assert.equal((await feather.do('navigate', { url: `${site}/slow`, waitUntil: 'domcontentloaded' })).status, 200);
    assert.match(await feather.refusal('navigate', { url: `${site}/slow`, timeoutMs: 300 }), /^408 WAIT_TIMEOUT/);
  });

  await t.test('navigate leaves a page that hangs', async () => {
    await open('<script>onload = () => setTimeout(() => { for (;;); }, 100)</script>');
    await until(async () => /^408/.test(await feather.refusal('wait', { target: css('script'), until: 'attached', timeoutMs: 1 })) || undefined);
    assert.equal((await open('<title>Free</title>')).title, 'Free');
  });

  await t.test('a click waits until its element is there, enabled, still and uncovered', async () => {
    await open(`${logger}<div id="veil" style="position: fixed; inset: 0"></div><div style="height: 2000px"></div><script>
      const button = Object.assign(document.createElement('button'), { textContent: 'Go', disabled: true, onclick: () => log.append('went;') });
      const steps = [() => document.body.append(button), () => (button.disabled = false), () => veil.remove()];
      onkeyup = () => steps.shift()();
    </script>`);
    const target = { by: 'role', role: 'button', name: 'go' };
    const clicking = feather.do('click', { target });
    for (const expected of [/^404 ELEMENT_NOT_FOUND/, /^409 ELEMENT_NOT_ACTIONABLE: The element is disabled/, /^409 .* is covered by <div>/]) {
      assert.match(await feather.refusal('click', { target, timeoutMs: 100 }), expected);
      await feather.do('press', { key: 'Shift' });
    }
    assert.equal((await clicking).clicked, true);
    assert.match(await feather.text('#log'), /^(keydown Shift true;){3}went;click true;$/);
  });

  await t.test('type replaces by real keys, and never submits; press takes combinations', async () => {
    await open(`${logger}<form onsubmit="event.preventDefault()"><label>Name <input id="name" value="old"></label><textarea></textarea>
      <select><option value="de">Germany<option value="hr">Croatia</select><input type="date"><button hidden></button></form><p contenteditable>old</p><output></output>
      <script>oninput = () => (document.querySelector('output').textContent = [...new Array(4).keys()].map((i) => document.forms[0][i].value).join('|'))</script>`);
    await feather.do('type', { target: { by: 'text', text: 'Name' }, text: 'A.é😀' });
    assert.equal(await feather.text('#log'), 'keydown A true;keydown . true;keydown é true;keydown 😀 true;');
    await feather.do('type', { target: css('#name'), text: '!', mode: 'sequential' });
    await feather.do('type', { target: css('textarea'), text: 'one\n\ttwo' });
    await feather.do('type', { target: css('select'), text: 'Croatia' });
    await feather.do('type', { target: css('[type=date]'), text: '2026-11-30' });
    await feather.do('type', { target: css('p'), text: 'new' });
    assert.deepEqual([await feather.text('output'), await feather.text('p')], ['A.é😀!|one two|hr|2026-11-30', 'new']);
    assert.match(await feather.refusal('type', { target: css('select'), text: 'Peru' }), /^400 .*"text"/);
    assert.match(await feather.refusal('type', { target: css('output'), text: 'x', timeoutMs: 50 }), /^409 .*takes no text/);

    await feather.do('type', { target: css('textarea'), text: '' });
    assert.equal((await feather.do('press', { target: css('#name'), key: 'Control+A' })).pressed, 'Control+A');
    for (const key of ['Shift+KeyB', '+']) await feather.do('press', { key });
    assert.equal(await feather.text('output'), 'B+||hr|2026-11-30');
    assert.doesNotMatch(await feather.text('#log'), /submit/);
    await feather.do('press', { key: 'Enter' });
    assert.match(await feather.text('#log'), /submit true;$/);
  });

  await t.test('input reaches a shadow root in a scaled cross-site frame in a frame, far down the page', async () => {
    const inner = at.other(`${logger}<div style="height: 900px"></div><x-box><template shadowrootmode="open"><input placeholder="Deep"><button><slot></slot></button></template>Send</x-box>`);
    const middle = at(`<iframe src="${inner}" style="transform: scale(0.7); padding: 20px; border: 9px solid; width: 400px"></iframe>`);
    await open(`<div style="height: 1500px"></div><iframe src="${middle}" width="600" height="300"></iframe>`);
    await feather.do('type', { target: { by: 'placeholder', text: 'deep' }, text: 'x' });
    await feather.do('click', { target: { by: 'role', role: 'button', name: 'Send' } });
    assert.match(await feather.text('#log'), /^keydown x true;.*click true;$/);
  });

  await t.test('a click reports its navigation or its new tab, and a dialog does not stop it', async () => {
    const next = at('<h1>Next</h1>');
    await open(`<a id="here" href="${next}">Here</a> <a id="tab" href="${next}" target="_blank">Tab</a> <button onclick="this.textContent = confirm('Sure?')">Ask</button>`);
    const { newPageId } = await feather.do('click', { target: css('#tab') });
    assert.equal((await feather.do('wait', { pageId: newPageId, target: css('h1'), until: 'visible' })).matched, true);
    await feather.do('click', { target: css('button') });
    assert.equal(await feather.text('button'), 'false');
    assert.equal((await feather.do('click', { target: css('#here') })).navigated, true);
    assert.deepEqual((await feather.must('GET', feather.path)).pages.map(({ url }) => url), [next, next]);
  });

  await t.test('closing', async () => {
    assert.deepEqual(await feather.must('DELETE', feather.path), { sessionId: record.sessionId, state: 'closed' });
    assert.match(await feather.refusal('observe'), /^404 SESSION_NOT_FOUND/);
  });
});

test('await-human', async (t) => {
  const [feather, at] = await Promise.all([Feather.start(t, { settings: { agent_grace: 0.3 } }), startPages(t)]);
  const { home } = feather;
  const [events, strangers] = [await listenToEvents(t, home), await listenToEvents(t, home, await home.addToken('stranger', 'agent'))];
  const desk = await ProtocolConsole.connect(home);

  await t.test('a covered page is dismissed, its CAPTCHA handed off, and a condition resumes across a redirect', async () => {
    const inside = at('<h1>Inside</h1>');
    const hop = at.other(`<script>location.replace("${inside}")</script>`);
    await feather.do('navigate', {
      url: at(`<body style="margin: 0"><div class="h-captcha"><label><input type="checkbox" onclick="location = '${hop}'"> I am human</label></div>
        <div style="position: fixed; inset: 0; background: #0008">We use cookies. <button onclick="this.parentNode.remove()">Accept all</button></div>`),
    });
    const covered = await feather.do('observe');
    assert.deepEqual([covered.wall.kind, covered.actions.map(({ state }) => state)], ['consent', ['actionable', 'covered']]);
    const { observation } = await feather.do('dismiss');
    assert.equal(observation.wall.kind, 'captcha');

    const resumeOn = { target: { by: 'text', text: 'Inside' }, until: 'visible' };
    const waiting = feather.do('await-human', { reason: 'Solve it', resumeOn });
    const takeover = await feather.opened();
    const target = { by: 'ref', ref: observation.actions[0].ref };
    const body = { target, url: inside, text: 'x', key: 'a', reason: 'Another', type: 'sms', prompt: 'Code' };
    for (const route of ['navigate', 'click', 'type', 'press', 'wait', 'observe', 'snapshot', 'dismiss', 'text', 'await-human', 'mfa/challenge'])
      assert.match(await feather.refusal(route, body), /^409 HUMAN_IN_CONTROL/, route);
    assert.equal((await feather.call('GET', `${feather.path}/screenshot`)).error.code, 'HUMAN_IN_CONTROL');
    assert.equal((await feather.must('GET', `${feather.path}/health`)).alive, true);

    await desk.control(takeover);
    await desk.click(10, 10);
    const { resumedBy, elapsedMs } = await waiting;
    assert.deepEqual([resumedBy, elapsedMs > 0], ['signal', true]);
    assert.match(await feather.refusal('click', { target }), /^409 REF_EXPIRED/);
    assert.equal((await feather.do('await-human', { reason: 'Already so', resumeOn })).resumedBy, 'signal');
  });

  await t.test('each end has its word, and its event', async () => {
    const endedBy = async (end) => {
      const waiting = feather.do('await-human', { reason: 'Look' });
      const takeover = await feather.opened();
      await desk.must({ type: 'take', takeover: takeover.takeover_id });
      await end(takeover);
      const { resumedBy, cancelled } = await waiting;
      return JSON.parse(JSON.stringify({ resumedBy, cancelled }));
    };
    const ends = [
      await endedBy(({ takeover_id: takeover }) => desk.must({ type: 'complete', takeover })),
      await endedBy(({ route }) => home.expect(200, 'POST', `${route}/complete`)),
      await endedBy(({ takeover_id: takeover }) => desk.must({ type: 'cancel', takeover })),
    ];
    assert.deepEqual(ends, [{ resumedBy: 'human' }, { resumedBy: 'signal' }, { resumedBy: 'timeout', cancelled: true }]);
    assert.equal((await feather.do('await-human', { reason: 'Look', timeoutMs: 50 })).resumedBy, 'timeout');
    const expected = [...ends, { resumedBy: 'timeout' }].flatMap((end) => [['human.pause.requested', { reason: 'Look' }], ['human.pause.resolved', end]]);
    await eventually(() => assert.deepEqual(events.all().slice(-8).map(({ event, data }) => [event, data]), expected));
    assert.ok(events.all().every(({ sessionId, ts }) => sessionId === feather.record.sessionId && Date.parse(ts)));
    assert.deepEqual(strangers.all(), []);
    await home.expect(200, 'DELETE', '/api/tokens/stranger', undefined, home.endpoint.admin_token);
    await strangers.closed;
  });

  await t.test('an action that is still waiting stops when a person takes over', async () => {
    const clicking = feather.refusal('click', { target: css('#later') });
    const takeover = await desk.must({ type: 'take_over', session: feather.record.sessionId });
    assert.match(await clicking, /^409 HUMAN_IN_CONTROL/);
    await desk.must({ type: 'complete', takeover });
  });

  await t.test('a request whose client has hung up is withdrawn', async () => {
    const hangUp = home.startCall(`${feather.path}/await-human`, { reason: 'Look' });
    const takeover = await feather.opened();
    hangUp();
    await home.reaches(takeover, 'cancelled');
  });
});

test('a persistent profile is a saved login, kept at a close and when idle', async (t) => {
  const [keyring, portal] = await Promise.all([startKeyring(t), startPortal(t)]);
  const home = await new Home(t, { idle_timeout: 4 }).serve(keyring.session);
  const launch = () => Feather.start(t, { home, profile: { kind: 'persistent' }, workspaceId: 'billing' });
  const visits = async () => (await home.expect(200, 'GET', '/api/states/billing')).cookies.find(({ name }) => name === 'visit').value;

  const first = await launch();
  await first.do('navigate', { url: portal.login.url });
  await first.do('type', { target: css('input'), text: portal.password });
  assert.equal((await first.do('press', { key: 'Enter' })).navigated, true);
  assert.equal((await first.must('DELETE', first.path)).saveError, undefined);
  assert.equal(await visits(), '1');

  assert.equal((await (await launch()).do('navigate', { url: portal.login.url })).url, portal.login.url);
  await until(async () => (await visits()) === '2');

  await keyring.daemon.kill();
  const other = await Feather.start(t, { home, profile: { kind: 'persistent' }, workspaceId: 'other' });
  await other.do('navigate', { url: portal.login.url });
  await other.do('type', { target: css('input'), text: portal.password });
  await other.do('press', { key: 'Enter' });
  assert.match((await other.must('DELETE', other.path)).saveError, /keychain/i);
});

test('a persistent profile with no workspace is the login "default"', async (t) => {
  const home = await new Home(t).serve((await startKeyring(t)).session);
  const feather = await Feather.start(t, { home, profile: { kind: 'persistent' } });
  assert.deepEqual([feather.record.workspaceId, feather.record.profileKind], ['default', 'persistent']);
});
