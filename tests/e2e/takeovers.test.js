import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sessions } from '../support/broker.js';
import { targetIdOf } from '../support/browser.js';
import { ProtocolConsole } from '../support/console.js';
import { until } from '../support/processes.js';
import { startScene } from '../support/scene.js';

const asking = `${sessions}/job/takeover`;

test('asking, repeating, completing and cancelling', async (t) => {
  const { home, site, browser, ask } = await startScene(t);
  const request = { reason: 'Sign in', instructions: 'Use the finance account', urgency: 'high' };
  const takeover = await ask(request);
  assert.deepEqual(
    [takeover.status, takeover.operator, takeover.instructions, takeover.site, takeover.ended_at],
    ['pending', null, request.instructions, new URL(site).host, undefined],
  );
  assert.equal(Date.parse(takeover.expires_at) - Date.parse(takeover.created_at), 300_000);
  assert.equal((await home.expect(200, 'GET', `${sessions}/job`)).status, 'awaiting_human');

  assert.equal((await home.expect(200, 'POST', asking, request)).takeover_id, takeover.takeover_id);
  const other = await home.expect(409, 'POST', asking, { reason: 'Something else' });
  assert.equal(other.error.details.takeover_id, takeover.takeover_id);
  await home.expect(409, 'POST', `${sessions}/second/takeover`, { ...request, cdp_url: browser.wsUrl });
  await home.expect(404, 'GET', `${sessions}/second`);
  assert.equal((await home.expect(200, 'GET', `${takeover.route}?wait=0.05`)).status, 'pending');

  const waiting = home.ended(takeover);
  const done = await home.expect(200, 'POST', `${takeover.route}/complete`, { note: 'Done by script' });
  assert.deepEqual([done.status, done.resumed_by, done.note, done.next], ['completed', 'api', 'Done by script', null]);
  assert.deepEqual(await waiting, done);
  await home.expect(409, 'DELETE', takeover.route);
  assert.deepEqual(await home.get(takeover), done);
  assert.equal((await home.expect(200, 'GET', `${sessions}/job`)).status, 'active');

  const cancelled = await home.expect(200, 'DELETE', (await ask()).route);
  assert.deepEqual([cancelled.status, cancelled.resumed_by], ['cancelled', 'api']);
});

test('identical requests that race make one takeover', async (t) => {
  const { home, browser } = await startScene(t);
  const request = { reason: 'Sign in', cdp_url: browser.cdpUrl };
  const answers = await Promise.all(Array.from({ length: 8 }, () => home.call('POST', asking, request)));
  assert.deepEqual(answers.map(({ status }) => status).sort(), [...Array(7).fill(200), 201]);
  assert.equal(new Set(answers.map(({ body }) => body.takeover_id)).size, 1);
});

test('a workflow node is a request, nested or flat, however its file was saved', async (t) => {
  const { home, browser } = await startScene(t);
  const data = { reason: 'Review the order', timeout: 90, on_complete: 'continue-workflow', cdp_url: browser.cdpUrl };
  const savedOnWindows = `\ufeff${JSON.stringify({ id: 'n1', type: 'human-takeover', data }, null, 2)}\n`.replaceAll('\n', '\r\n');
  for (const node of [{ type: 'human-takeover', data }, { type: 'human-takeover', ...data }, savedOnWindows]) {
    const takeover = await home.expect(201, 'POST', asking, node);
    assert.equal(Date.parse(takeover.expires_at) - Date.parse(takeover.created_at), 90_000);
    const done = await home.expect(200, 'POST', `${asking}/${takeover.takeover_id}/complete`);
    assert.deepEqual([done.reason, done.next], [data.reason, { action: 'continue-workflow' }]);
  }
});

test('the page is named, or is the one last in use, or the candidates are listed', async (t) => {
  const { home, site, browser, page, ask } = await startScene(t);
  const second = await browser.open(`${site}/input?next=/sign-in`);
  const [firstId, secondId] = [await targetIdOf(page), await targetIdOf(second)];
  const chosen = async (request) => (await home.expect(200, 'DELETE', (await ask(request)).route)).target_id;

  const unclear = await home.expect(409, 'POST', asking, { reason: 'x', cdp_url: browser.cdpUrl });
  assert.deepEqual(unclear.error.details.candidates.map((each) => each.target_id).sort(), [firstId, secondId].sort());
  assert.equal(await chosen({ page_url: '/sign-in' }), firstId);
  assert.equal(await chosen({ page_url: '*/inp*' }), secondId);
  assert.equal(await chosen({ target_id: secondId }), secondId);
  assert.equal((await home.expect(404, 'POST', asking, { reason: 'x', target_id: 'no' })).error.details.field, 'target_id');
  await page.reload();
  assert.equal(await chosen(), firstId);

  await ask({ target_id: firstId });
  const request = { reason: 'x', target_id: secondId };
  assert.equal((await home.expect(201, 'POST', '/api/agents/payroll/browser/job/takeover', request)).agent, 'payroll');
});

test('among the tabs of one context, a fresh session picks the one loaded last', async (t) => {
  const { site, page, ask } = await startScene(t);
  const later = await page.context().newPage();
  await later.goto(`${site}/input`);
  assert.equal((await ask()).target_id, await targetIdOf(later));
});

test('a takeover moves to another tab of its context, and ends with the context', async (t) => {
  const { home, site, page, ask } = await startScene(t);
  const takeover = await ask();
  const sibling = await page.context().newPage();
  await sibling.goto(`${site}/input`);
  const siblingId = await targetIdOf(sibling);
  await page.close();
  await until(async () => (await home.get(takeover)).target_id === siblingId);

  await sibling.context().close();
  const ended = await home.ended(takeover);
  assert.deepEqual([ended.status, ended.resumed_by], ['cancelled', 'browser_lost']);
});

test('the list filters and pages', async (t) => {
  const { home, ask } = await startScene(t);
  const reasons = ['100% sure', 'under_score', 'Captcha', 'Code'];
  const made = [];
  for (const reason of reasons) made.push(await home.expect(200, 'DELETE', (await ask({ reason })).route));
  await ask({ reason: 'Open' });
  const list = (query) => home.expect(200, 'GET', `/api/takeovers?${query}`);
  const found = async (query) => (await list(query)).takeovers.map((each) => each.reason);

  assert.deepEqual(await found('status=pending,active'), ['Open']);
  assert.deepEqual(await found('q=%25'), ['100% sure']);
  assert.deepEqual(await found('q=r_s'), ['under_score']);
  assert.deepEqual(await found('q=CAPT&agent=invoice-sync&session=job'), ['Captcha']);
  assert.deepEqual(await found('agent=other'), []);
  const [since, upTo] = [made[1].created_at.replace('Z', '+00:00'), made[3].created_at];
  assert.deepEqual(await found(`since=${since}&until=${upTo}`), ['Captcha', 'under_score']);

  const paged = [];
  for (let cursor = ''; cursor !== null; ) {
    const page = await list(`limit=2&cursor=${cursor}`);
    paged.push(...page.takeovers.map((each) => each.reason));
    cursor = page.next_cursor;
  }
  assert.deepEqual(paged, [...reasons, 'Open'].reverse());
  for (const field of ['status', 'since', 'limit', 'cursor']) {
    assert.equal((await home.expect(400, 'GET', `/api/takeovers?${field}=junk`)).error.details.field, field);
  }
});

test('the pages behind the links need no token, and keep text as text', async (t) => {
  const { home, browser, ask } = await startScene(t);
  const reason = '<img src=x onerror=alert(1)> {{link}} & "more"';
  const takeover = await ask({ reason });
  for (const url of [takeover.takeover_url, (await home.expect(200, 'GET', `${sessions}/job`)).live_view_url]) {
    const page = await browser.open(url);
    assert.equal(await page.textContent('h1'), reason);
    assert.equal(await page.getAttribute('a', 'href'), `baton://takeover/${takeover.takeover_id}`);
    assert.equal((await fetch(`${url}x`)).status, 404);
  }
  await home.expect(200, 'DELETE', takeover.route);
  assert.match(await (await fetch(takeover.takeover_url)).text(), /<strong>cancelled</);
});

test('each role sees and does only its part', async (t) => {
  const { home, browser, ask } = await startScene(t);
  const [stranger, operator, colleague, supervisor] = await Promise.all(
    Object.entries({ other: 'agent', 'desk-1': 'operator', 'desk-2': 'operator', lead: 'supervisor' }).map((each) =>
      home.addToken(...each),
    ),
  );
  const takeover = await ask();
  const listed = async (token) => (await home.expect(200, 'GET', '/api/takeovers', undefined, token)).takeovers.length;

  for (const method of ['GET', 'DELETE']) {
    for (const route of [takeover.route, `${sessions}/job`]) await home.expect(404, method, route, undefined, stranger);
  }
  assert.deepEqual((await home.expect(200, 'GET', sessions, undefined, stranger)).sessions, []);
  await home.expect(403, 'POST', sessions, { cdp_url: browser.cdpUrl }, operator);
  await home.expect(403, 'GET', '/api/tokens', undefined, supervisor);
  await assert.rejects(ProtocolConsole.connect(home, { token: stranger }), /403/);
  assert.deepEqual([await listed(stranger), await listed(colleague)], [0, 1]);

  const desk = await ProtocolConsole.connect(home, { token: operator });
  assert.deepEqual(desk.snapshot.sessions, []);
  const session = desk.snapshot.takeovers[0].session;
  assert.equal((await desk.call({ type: 'watch', view: 9, subject: { session } })).error_code, 'NOT_FOUND');
  await desk.control(takeover);
  await home.expect(403, 'DELETE', takeover.route, undefined, colleague);
  await desk.must({ type: 'complete', takeover: takeover.takeover_id });
  assert.deepEqual([await listed(operator), await listed(colleague), await listed(supervisor)], [1, 0, 1]);
});
