import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sessions } from '../support/broker.js';
import { ProtocolConsole } from '../support/console.js';
import { program, start, until } from '../support/processes.js';
import { startWebScene } from '../support/web.js';

const local = (...names) => names.map((name) => `${name}.localhost`);
const hostsIn = ({ cookies, origins }) => [...new Set([...cookies.map(({ domain }) => domain), ...origins.map(({ origin }) => new URL(origin).hostname)])].sort();

test('a login holds its own sites and no others', async (t) => {
  const scene = await startWebScene(t);
  const { home, web, browser, save, load, stored, described } = scene;
  const desk = await ProtocolConsole.connect(home);
  const viewOf = ({ takeover_id: id }) => desk.messages.findLast(({ takeover }) => takeover?.id === id)?.takeover;

  await t.test('a takeover saves what its tab and popups passed through, less what the operator unticks', async () => {
    const page = await browser.open('about:blank');
    await web.signIn(page, 'bank');
    await page.evaluate(() => (localStorage.balance = '5'));
    const mail = await page.context().newPage();
    await web.signIn(mail, 'mail');
    await page.goto(web.page('www.wiki', `<iframe src="${web.page('shown', 'Hello')}"></iframe>`));
    const takeover = await scene.ask(page, { save_state: 'wiki' });
    await desk.control(takeover);

    const popup = web.hop('popup-first', web.hop('popup-second', web.page('popup-last', '<script>localStorage.token = 1</script>')));
    const busy = `<img src="${web.hop('pixel', web.at('plain', '/none'))}"><img src="${web.at('bank', '/none')}">
      <iframe src="${web.page('frame', `<img src="${web.hop('in-frame', '/none')}">`)}"></iframe>`;
    await page.goto(web.hop('sso', web.page('wiki', busy)));
    const [opened] = await Promise.all([page.waitForEvent('popup'), page.evaluate((url) => void window.open(url), popup)]);
    await opened.waitForURL(/popup-last.localhost:\d+\/page/);
    await mail.goto(web.at('mail', '/rotate'));
    await web.signIn(page, 'wiki');

    const expected = local('frame', 'in-frame', 'pixel', 'popup-first', 'popup-last', 'popup-second', 'shown', 'sso', 'wiki');
    await until(() => (assert.deepEqual([...viewOf(takeover).sites].sort(), expected), true));
    await desk.must({ type: 'complete', takeover: takeover.takeover_id, save_as: 'wiki', leave_out: local('pixel') });
    assert.deepEqual((await described('wiki')).sites.sort(), expected.filter((site) => site !== 'pixel.localhost'));
    assert.deepEqual(hostsIn(await stored('wiki')), local('in-frame', 'popup-first', 'popup-last', 'popup-second', 'sso', 'wiki'));
  });

  await t.test('loading one login leaves the account at another site alone', async () => {
    const page = await browser.open('about:blank');
    await web.signIn(page, 'bank', 'bob');
    await load(page, 'wiki');
    assert.deepEqual([await web.userAt(page, 'wiki'), await web.userAt(page, 'bank')], ['ada', 'bob']);
  });

  await t.test('state/save takes the sites visited, less those of other logins, or the sites that it is given', async () => {
    await scene.makeLogin('bank');
    const page = await browser.open('about:blank');
    await load(page, 'bank');
    assert.equal(await web.userAt(page, 'bank'), 'ada');
    assert.match((await save(page, 'copy', {}, 409)).error.message, /only to those of other logins/);
    await web.signIn(page, 'shop');
    assert.deepEqual((await save(page, 'shop')).sites, local('shop'));
    await web.signIn(page, 'crm');
    assert.deepEqual((await save(page, 'crm')).sites, local('crm'));
    assert.deepEqual([hostsIn(await stored('shop')), hostsIn(await stored('crm'))], [local('shop'), local('crm')]);
    assert.deepEqual((await save(page, 'both', { sites: [web.at('www.bank'), 'Shop.localhost'] })).sites, local('bank', 'shop'));
    assert.deepEqual(hostsIn(await stored('both')), local('bank', 'shop'));
    for (const sites of [[], ['not a site'], 'bank']) assert.match((await save(page, 'bad', { sites }, 400)).error.details.field, /^sites/);
  });

  await t.test('a site is removed from both versions, and a browser that has the login does not bring it back', async () => {
    await scene.asAdmin(200, 'PUT', 'both', await stored('both'));
    const page = await browser.open('about:blank');
    await load(page, 'both');
    assert.deepEqual((await scene.asAdmin(200, 'DELETE', 'both/sites/bank.localhost')).sites, local('shop'));
    await page.goto(web.at('bank', '/rotate'));
    await page.goto(web.at('shop', '/rotate'));
    await until(async () => web.isValid(await scene.sidOf('both')) && (await scene.sidOf('both')).endsWith('.1'));
    assert.deepEqual(hostsIn(await stored('both')), local('shop'));
    await scene.asAdmin(200, 'POST', 'both/revert');
    assert.deepEqual(hostsIn(await stored('both')), local('shop'));
    await scene.asAdmin(404, 'DELETE', 'both/sites/bank.localhost');
    assert.match((await scene.asAdmin(409, 'DELETE', 'both/sites/shop.localhost')).error.message, /Delete the login instead/);
  });

  await t.test("batonctl login on somebody's own browser saves nothing of their other tabs", async () => {
    await scene.letGo();
    for (const context of browser.playwright.contexts().slice(1)) await context.close();
    const [own] = browser.playwright.contexts();
    const [mail, page] = [own.pages()[0], await own.newPage()];
    await web.signIn(mail, 'mail');
    await web.signIn(page, 'bank');
    const args = ['login', 'own', '--cdp', browser.cdpUrl, '--url', web.hop('sso', web.at('wiki')), '--logged-in', '/home'];
    const login = start(t, program('batonctl'), args, home.env);
    await until(async () => (await home.expect(200, 'GET', '/api/takeovers?status=pending')).takeovers.length);
    await web.signIn(page);
    assert.equal((await login.finished).code, 0, login.stderr);
    assert.deepEqual([(await described('own')).sites, hostsIn(await stored('own'))], [local('sso', 'wiki'), local('sso', 'wiki')]);

    const { id } = await home.expect(201, 'POST', sessions, { cdp_url: browser.cdpUrl });
    const saved = await home.expect(200, 'POST', `${sessions}/${id}/state/save`, { name: 'mail', page_url: 'mail.localhost' });
    assert.deepEqual(saved.sites, local('mail'));
  });
});

test('"signed in" is true', async (t) => {
  const scene = await startWebScene(t);
  const { home, web, browser, on } = scene;
  const desk = await ProtocolConsole.connect(home);
  const pending = () => until(async () => (await home.expect(200, 'GET', '/api/takeovers?status=pending')).takeovers[0]);

  await t.test('a host, a sign-in page and an error status satisfy no condition', async () => {
    const page = await browser.open('about:blank');
    for (const [url, condition] of [
      [web.at('dashboard', '/login'), { url: '/dashboard' }],
      [web.at('wiki', '/admin/login/'), { url: '/admin/' }],
      [web.page('wiki', 'No', 401), { url: '/page' }],
      [web.page('wiki', 'Oops', 500), { target: { by: 'css', selector: 'form' }, until: 'detached' }],
    ]) {
      const answer = on(page, 'POST', 'login', { name: 'none', url, logged_in: condition });
      await desk.must({ type: 'cancel', takeover: (await pending()).takeover_id });
      assert.equal((await answer).status, 'cancelled');
    }
    // A script may sign in on a page that came with 401.
    const takeover = await scene.ask(page, { resume_on: { url: '/inside' } });
    await page.evaluate(() => history.pushState(null, '', '/inside'));
    assert.equal((await home.ended(takeover)).resumed_by, 'signal');
  });

  await t.test('a return before resume_on holds is warned of, and replaces no login', async () => {
    await scene.makeLogin('shop');
    const before = await scene.stored('shop');
    const page = await browser.open(web.page('shop', '<script>document.cookie = "visitor=1"</script>'));
    const takeover = await scene.ask(page, { save_state: 'shop', resume_on: { url: '/home' } });
    await desk.control(takeover);
    const complete = { type: 'complete', takeover: takeover.takeover_id };
    assert.match((await desk.call({ ...complete, check: true })).error_message, /no login would be replaced/);
    await desk.must(complete);
    const ended = await home.ended(takeover);
    assert.deepEqual([ended.status, ended.saved_state], ['completed', undefined]);
    assert.match(ended.save_error, /does not show a sign-in.*"shop" exists/);
    assert.deepEqual(await scene.stored('shop'), before);
  });

  await t.test('an operator who has not signed in is told, and then so is every agent', async () => {
    await scene.makeLogin('wiki');
    const before = await scene.stored('wiki');
    web.expire(await scene.sidOf('wiki'));
    const login = start(t, program('batonctl'), ['login', 'wiki', '--url', web.at('wiki'), '--logged-in', '/home'], home.env);
    const request = await pending();
    const other = on(await browser.open('about:blank'), 'POST', 'login', web.login('wiki'));
    await until(async () => (await pending()).waiting === 2);
    await desk.control(request);
    const complete = { type: 'complete', takeover: request.takeover_id };
    const refusal = await desk.call({ ...complete, check: true });
    assert.deepEqual([refusal.error_code, /not show that you are signed in/.test(refusal.error_message)], ['UNFINISHED', true]);
    await desk.must(complete);

    const { code, stdout } = await login.finished;
    assert.deepEqual([code, JSON.parse(stdout).status, (await other).status], [5, 'not_signed_in', 'not_signed_in']);
    const [ended] = (await home.expect(200, 'GET', `/api/takeovers?q=${request.takeover_id}`)).takeovers;
    assert.deepEqual([ended.status, ended.not_signed_in, ended.saved_state], ['cancelled', true, undefined]);
    assert.deepEqual(await scene.stored('wiki'), before);
  });
});
