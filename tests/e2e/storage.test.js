import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sessions, startBroker } from '../support/broker.js';
import { startBrowser, targetIdOf } from '../support/browser.js';
import { startPortal } from '../support/portal.js';

async function startSession(t) {
  const [home, portal, browser] = await Promise.all([startBroker(t), startPortal(t), startBrowser(t)]);
  const { id } = await home.expect(201, 'POST', sessions, { cdp_url: browser.cdpUrl });
  const route = async (page, query = '') => `${sessions}/${id}/state?target_id=${await targetIdOf(page)}${query}`;
  const capture = async (page, query) => home.expect(200, 'GET', await route(page, query));
  const restore = async (page, state) => home.expect(200, 'PUT', await route(page), state);
  return { home, portal, browser, id, route, capture, restore };
}

const openDatabase = `(version = 1) => new Promise((resolve) => {
  const request = indexedDB.open('app', version);
  request.onupgradeneeded = () => {
    request.result.createObjectStore('things');
    request.result.createObjectStore('users', { keyPath: 'id' }).createIndex('byName', ['last', 'first']);
  };
  request.onsuccess = () => resolve((globalThis.database = request.result));
})`;

async function put(page, store, value, key) {
  await page.evaluate(`(async () => {
    const [value, key] = [${value}, ${key}];
    const transaction = (globalThis.database ?? await (${openDatabase})()).transaction('${store}', 'readwrite');
    transaction.objectStore('${store}').put(value, key);
    await new Promise((done) => (transaction.oncomplete = done));
  })()`);
}

const read = (page, store, key, describe = '(value) => value') =>
  page.evaluate(`(async () => {
    const request = (globalThis.database ?? await (${openDatabase})()).transaction('${store}').objectStore('${store}').get(${key});
    await new Promise((done) => (request.onsuccess = done));
    return (${describe})(request.result);
  })()`);

test('a state crosses to another context whole, before the first script, unseen by site and agent', async (t) => {
  const { portal, browser, capture, restore } = await startSession(t);
  const provider = portal.url.replace('127.0.0.1', 'localhost');
  const page = await browser.open(`${provider}/login`);
  await page.evaluate(() => localStorage.setItem('sso', 'provider half'));
  await page.goto(`${portal.url}/login`);
  await page.evaluate(() => (localStorage.setItem('theme', '"</script>\u2028'), sessionStorage.setItem('token', 'only here')));
  await page.context().addCookies([
    { name: 'host', value: '1', url: portal.url, httpOnly: true, sameSite: 'Strict', expires: 4_000_000_000 },
    { name: 'wide', value: '2', domain: '.example.com', path: '/a', secure: true, sameSite: 'None' },
    { name: 'chip', value: '3', domain: 'embed.example', path: '/', secure: true, sameSite: 'None', partitionKey: 'https://top.example' },
  ]);
  const rich = `{ map: new Map([[1, new Set(['a'])]]), date: new Date(5), big: 2n ** 70n, bytes: new Uint16Array([1, 300]),
    buffer: new Uint8Array([255]).buffer, blob: new File(['hi'], 'a.txt'), nothing: undefined, zero: -0,
    key: await crypto.subtle.generateKey({ name: 'AES-GCM', length: 128 }, true, ['encrypt']) }`;
  await put(page, 'things', `((value) => (value.self = value))(${rich})`, '[new Date(7), "k"]');
  await put(page, 'things', `await crypto.subtle.generateKey({ name: 'AES-GCM', length: 128 }, false, ['encrypt'])`, '"locked"');
  await put(page, 'users', '{ id: 4, first: "A", last: "B" }');

  const fresh = await browser.open('about:blank');
  const pagesSeen = [];
  for (const context of browser.playwright.contexts()) context.on('page', (each) => pagesSeen.push(each));
  portal.requests.length = 0;
  const state = await capture(page);
  assert.deepEqual(state.covered.sort(), [portal.url, provider, 'http://127.0.0.1', 'https://embed.example', 'https://example.com'].sort());
  assert.match(state.skipped.map(({ what, why }) => `${what}: ${why}`).join(), /^record 1 in "app\/things" of .*non-extractable key$/);
  assert.deepEqual(await restore(fresh, state), { cookies: 3, local_storage: 2, session_storage: 1, databases: 1, skipped: [] });
  assert.deepEqual([portal.requests.filter((url) => url !== '/favicon.ico'), pagesSeen], [[], []]);

  const cookiesOf = async (each) => (await each.context().cookies()).map((cookie) => JSON.stringify(cookie)).sort();
  assert.deepEqual(await cookiesOf(fresh), await cookiesOf(page));
  await fresh.goto(`${portal.url}/first-script`);
  assert.deepEqual(await fresh.evaluate('first'), { theme: '"</script>\u2028', token: 'only here' });
  const describe = `async (v) => [[...v.map.get(1)], +v.date, String(v.big), [...v.bytes], [...new Uint8Array(v.buffer)], v.blob.name,
    await v.blob.text(), 'nothing' in v, Object.is(v.zero, -0), v.key.algorithm.name, v.self === v].join()`;
  assert.equal(await read(fresh, 'things', '[new Date(7), "k"]', describe), 'a,5,1180591620717411303424,1,300,255,a.txt,hi,true,true,AES-GCM,true');
  assert.deepEqual(await fresh.evaluate('database.transaction("users").objectStore("users").index("byName").keyPath'), ['last', 'first']);

  await fresh.evaluate(() => sessionStorage.clear());
  await fresh.reload();
  assert.equal(await fresh.evaluate('first.token'), undefined, 'signing out must last');
  await fresh.goto(`${provider}/first-script`);
  assert.deepEqual(await fresh.evaluate('first'), { sso: 'provider half' });
});

test('a cookie with SameSite=None and no Secure reaches its http site', async (t) => {
  const { portal, browser, restore } = await startSession(t);
  const page = await browser.open(`${portal.url}/login`);
  const { cookies, skipped } = await restore(page, { cookies: [{ name: 'old', value: '1', url: portal.url, sameSite: 'None', secure: false }] });
  assert.deepEqual([cookies, skipped], [1, []]);
  assert.deepEqual((await page.context().cookies()).map(({ name, secure }) => [name, secure]), [['old', false]]);
  assert.equal(await page.evaluate('document.cookie'), 'old=1');
});

test('a service worker and an open database neither hang a restore nor hear of it', async (t) => {
  const { portal, browser, capture, restore } = await startSession(t);
  const page = await browser.open(`${portal.url}/login`);
  await page.evaluate(async () => (await navigator.serviceWorker.register('/worker.js'), void (await navigator.serviceWorker.ready)));
  await put(page, 'things', '"saved"', '"k"');
  const state = await capture(page);
  await put(page, 'things', '"changed"', '"k"');
  assert.equal((await restore(page, state)).databases, 1);
  assert.equal(await read(page, 'things', '"k"'), 'saved');

  state.origins[0].indexedDB[0].version = 2;
  assert.match((await restore(page, state)).skipped[0].why, /older version of it open/);
  assert.ok(!portal.requests.includes('/from-worker') && !portal.requests.includes('/'));
});

test('one bad cookie costs no others, and each is named', async (t) => {
  const { home, browser, id, route, restore } = await startSession(t);
  const page = await browser.open('about:blank');
  const cookie = (name, more) => ({ name, value: 'secret-value', domain: 'example.com', ...more });
  const cookies = [cookie('a'), cookie('__Host-bad'), cookie('b', { expires: 0 }), cookie('old', { expires: 5 }), cookie('semi;colon'), cookie('c')];
  const report = await restore(page, { cookies, origins: [{ origin: 'file:///etc', localStorage: { a: 'b' } }] });
  assert.deepEqual((await page.context().cookies()).map(({ name }) => name).sort(), ['a', 'b', 'c']);
  assert.deepEqual([report.cookies, report.skipped.map(({ what }) => what.split(' ')[1])], [3, ['"__Host-bad"', '"old"', '"semi;colon"', 'storage']]);
  assert.doesNotMatch(JSON.stringify(report), /secret-value/);

  await home.ask(id, { target_id: await targetIdOf(page) });
  await home.expect(409, 'GET', await route(page));
  await home.expect(409, 'PUT', await route(page), { cookies });
});

test('Playwright loads the export, signed in, and its own export loads here', async (t) => {
  const { home, portal, browser, capture, restore } = await startSession(t);
  const page = await browser.open(`${portal.url}/login`);
  await page.getByLabel('Password').fill(portal.password);
  await Promise.all([page.waitForURL('**/dashboard'), page.keyboard.press('Enter')]);
  await page.evaluate(() => localStorage.setItem('user', 'ops'));
  await put(page, 'things', '{ at: new Date(9), bytes: new Uint8Array([7]) }', '"k"');
  await put(page, 'users', '{ id: 1, first: "A" }');
  const check = async (each) => {
    await each.goto(`${portal.url}/dashboard`);
    assert.deepEqual([await each.textContent('h1'), await each.evaluate('localStorage.user')], ['Dashboard', 'ops']);
    assert.equal(await read(each, 'things', '"k"', '(v) => `${+v.at} ${v.bytes}`'), '9 7');
    assert.deepEqual(await read(each, 'users', 1), { id: 1, first: 'A' });
  };

  await check(await browser.open('about:blank', { storageState: await capture(page, '&format=playwright-1.65') }));
  for (const state of [await page.context().storageState({ indexedDB: true }), { state: JSON.stringify(await capture(page, '&format=w3pilot')) }]) {
    const fresh = await browser.open('about:blank');
    await restore(fresh, state);
    await check(fresh);
  }
  const started = await home.expect(201, 'POST', sessions, { state: await capture(page), url: `${portal.url}/dashboard` });
  assert.deepEqual([started.restored.cookies, portal.requests.filter((url) => url.startsWith('/login?'))], [2, []]);
});
