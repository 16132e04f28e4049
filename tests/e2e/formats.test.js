// States that other programs write and read: Playwright, wget, curl and yt-dlp.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { sessions } from '../support/broker.js';
import { startBrowser, targetIdOf } from '../support/browser.js';
import { startApp } from '../support/identity.js';
import { run, temporaryFolder } from '../support/processes.js';
import { homeWithKeyFile } from '../support/states.js';

/** Runs in the page. Stores one record of each kind that Playwright encodes. */
async function fill(withCollections) {
  const shared = { at: new Date(1) };
  const circle = { list: [shared, shared] };
  circle.self = circle;
  const arrays = [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array];
  const leaves = [undefined, new Date(9), 2n ** 70n, /a.b/giu, new TypeError('wrong'), new Uint8Array([255, 0]).buffer, ...arrays.map((Type) => new Type([1, 100])), new BigInt64Array([-1n]), new BigUint64Array([1n])];
  const values = [...leaves, 'text', 1.5, true, { z: [1, null, { v: 'null' }], a: ['o', 'k', 1] }, [...leaves, null, NaN, Infinity, -Infinity, -0, '', 0, false, [], {}], circle];
  if (withCollections) {
    const set = new Set([1, shared]);
    values.push(null, 0, '', false, NaN, new Map([[shared, set], [[1, 2], [set, new Map()]]]));
  }
  const opening = indexedDB.open('app', 3);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore('things');
    values.forEach((value, i) => store.put(value, i + 1));
    for (const key of ['k', new Date(7), new Uint8Array([1]).buffer, [1, 'a'], [new Date(7), ['k']], ...(withCollections ? [0, '', Infinity] : [])]) store.put('keyed', key);
    opening.result.createObjectStore('users', { keyPath: 'id' }).put({ id: 4, since: new Date(2) });
  };
  await new Promise((done) => (opening.onsuccess = done));
  opening.result.close();
}

/** Runs in the page. Gives each record as a line of text that shows its types, its order and what it shares. */
async function describe() {
  const show = (value, seen) => {
    if (typeof value !== 'object' || value === null) return `${typeof value} ${Object.is(value, -0) ? '-0' : value}`;
    const type = value.constructor.name;
    if (value instanceof Date) return `${type} ${+value}`;
    if (value instanceof ArrayBuffer) return `${type} ${new Uint8Array(value)}`;
    if (ArrayBuffer.isView(value) || value instanceof RegExp || value instanceof Error) return `${type} ${value}`;
    if (seen.includes(value)) return `#${seen.indexOf(value)}`;
    seen.push(value);
    return `${type}(${[...(type === 'Object' ? Object.entries(value) : value)].map((part) => show(part, seen))})`;
  };
  const resultOf = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await resultOf(indexedDB.open('app'));
  const lines = [];
  for (const name of database.objectStoreNames) {
    const store = database.transaction(name).objectStore(name);
    const [keys, values] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
    lines.push(...values.map((value, i) => `${show(keys[i], [])}: ${show(value, [])}`));
  }
  database.close();
  return lines;
}

test('formats', async (t) => {
  const [home, browser] = await Promise.all([homeWithKeyFile(t).serve(), startBrowser(t)]);
  const site = await startApp(t, '127.0.0.1', (_, request, response) => {
    if (request.url === '/enter') response.setHeader('set-cookie', ['sid=1; HttpOnly', 'theme=dark; Max-Age=1000']);
    response.setHeader('content-type', 'text/html').end(request.headers.cookie?.split('; ').sort().join(' ') ?? 'nobody');
  });
  const { id } = await home.expect(201, 'POST', sessions, { cdp_url: browser.cdpUrl });
  const admin = home.endpoint.admin_token;
  const routeOf = async (page) => `${sessions}/${id}/state?target_id=${await targetIdOf(page)}`;
  const keep = (name, state) => home.expect(200, 'PUT', `/api/states/${name}`, state, admin);
  const exported = async (name, format) => (await home.ctl(['state', 'export', name, '--format', format])).stdout;

  /** A new context with a state that Baton has restored. */
  async function restored(state) {
    const page = await browser.open('about:blank');
    const report = await home.expect(200, 'PUT', await routeOf(page), state);
    await page.goto(site);
    return { page, skipped: report.skipped.map(({ what, why }) => `${what}: ${why}`) };
  }

  /** Checks both directions with one version of Playwright, and gives what it wrote and what a page saw. */
  async function checkRoundTrips(open, format, withCollections) {
    const source = await open();
    await source.evaluate(fill, withCollections);
    const expected = await source.evaluate(describe);
    const theirs = await source.context().storageState({ indexedDB: true });
    const { page, skipped } = await restored(theirs);
    assert.deepEqual([await page.evaluate(describe), skipped], [expected, []]);

    const ours = await home.expect(200, 'GET', `${await routeOf(page)}&format=${format}`);
    assert.deepEqual(await (await open(ours)).evaluate(describe), expected);
    assert.deepEqual(await (await restored(ours)).page.evaluate(describe), expected);
    return { theirs, expected };
  }

  let older;
  await t.test('each kind of value goes both ways with Playwright 1.61', async () => {
    older = await checkRoundTrips((storageState) => browser.open(site, { storageState }), 'playwright-1.65', false);
  });

  // Playwright 1.66 refuses to run on Node 18, where the next test has its encoding written out.
  if (parseInt(process.versions.node) >= 20) {
    const latest = await (await import('playwright-latest')).chromium.connectOverCDP(browser.wsUrl);
    const open = async (storageState) => {
      const page = await (await latest.newContext({ storageState })).newPage();
      await page.goto(site);
      return page;
    };

    await t.test('each kind of value goes both ways with Playwright 1.66', () => checkRoundTrips(open, 'playwright', true));

    await t.test("a saved login of one version's is exported for the other", async () => {
      await keep('older', older.theirs);
      const page = await open(JSON.parse(await exported('older', 'playwright')));
      assert.deepEqual(await page.evaluate(describe), older.expected);
      await keep('newer', await page.context().storageState({ indexedDB: true }));
      const back = await browser.open(site, { storageState: JSON.parse(await exported('newer', 'playwright-1.65')) });
      assert.deepEqual(await back.evaluate(describe), older.expected);
    });

    await t.test("private files go both ways, and Playwright's passkeys are named and handed back", async () => {
      const source = await open();
      await source.evaluate(async () => {
        const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('ä', { create: true });
        await folder.getDirectoryHandle('empty', { create: true });
        await folder.getFileHandle('blank', { create: true });
        const file = await (await folder.getFileHandle('token', { create: true })).createWritable();
        await file.write(new Uint8Array([0, 255]));
        await file.close();
      });
      await source.context().credentials.create('id.example.com');
      const everything = { opfs: true, credentials: true };
      const theirs = await source.context().storageState(everything);
      assert.deepEqual([theirs.origins[0].opfs.length, theirs.credentials.length], [4, 1]);

      const { page, skipped } = await restored(theirs);
      assert.match(skipped.join(), /^a passkey of id.example.com: Baton keeps it[^:]*$/);
      const captured = await open(await home.expect(200, 'GET', await routeOf(page)));
      assert.deepEqual((await captured.context().storageState(everything)).origins, theirs.origins);
      assert.equal((await keep('passkey', theirs)).skipped[0].what, 'a passkey of id.example.com');
      assert.deepEqual(await (await open(JSON.parse(await exported('passkey', 'playwright')))).context().storageState(everything), theirs);
    });
  }

  await t.test('what Baton does not know is named, and costs no other record', async () => {
    const odd = [['z', 1], [], ['o', 'half'], { future: 1 }, {}, { v: 'future' }, { ref: 9 }, { ta: { b: '', k: 'f128' } }, ['a', { h: 0 }], { o: [{ k: 'a', v: { fn: 'f' } }], id: 1 }];
    const known = ['o', 'set', ['s', 1], 'map', ['m', { ref: 2 }, ['a', { v: 'null' }]], 'never', { d: null }];
    const records = [...[...odd, known].map((valueEncoded, key) => ({ key, valueEncoded })), { key: 'no value' }, { value: 'no key' }];
    const indexedDB = [{ name: 'app', version: 1, stores: [{ name: 'things', autoIncrement: false, indexes: [], records }] }];
    const { page, skipped } = await restored({ origins: [{ origin: site, indexedDB, opfs: [{ path: 'a', type: 'link' }] }] });
    const record = (number) => `record ${number} in "app/things" of ${site}`;
    assert.deepEqual(skipped, [
      ...odd.map((_, i) => `${record(i + 1)}: it is in an encoding that Baton does not know`),
      `${record(12)}: the state lacks its value`,
      `${record(13)}: the state lacks its key`,
      `private file "a" of ${site}: it is of a type that Baton does not know`,
    ]);
    assert.deepEqual(await page.evaluate(describe), ['number 10: Object(Array(string set,Set(number 1)),Array(string map,Map(Array(#2,Array(object null)))),Array(string never,Date NaN))']);
  });

  await t.test("wget's cookies sign a browser in, and the export signs in wget and curl", async (t) => {
    const jar = path.join(temporaryFolder(t), 'cookies.txt');
    const wget = async (...args) => (await run(t, 'wget', ['--no-config', '--no-proxy', '-qO-', ...args], home.env)).stdout;
    await wget('--keep-session-cookies', '--save-cookies', jar, `${site}/enter`);
    assert.ok(fs.readFileSync(jar, 'utf8').includes(`${new URL(site).host}\t`));
    const { page, skipped } = await restored(fs.readFileSync(jar, 'utf8'));
    assert.deepEqual([await page.textContent('body'), skipped], ['sid=1 theme=dark', []]);

    await keep('jar', await home.expect(200, 'GET', await routeOf(await browser.open(`${site}/enter`))));
    fs.writeFileSync(jar, await exported('jar', 'netscape'));
    assert.equal(await wget('--load-cookies', jar, site), 'sid=1 theme=dark');
    assert.equal((await run(t, 'curl', ['-s', '--noproxy', '*', '-b', jar, '-c', jar, site], home.env)).stdout, 'sid=1 theme=dark');
    assert.match(fs.readFileSync(jar, 'utf8'), /^#HttpOnly_.*\tsid\t1$/m);
  });

  await t.test("yt-dlp's times from a Chromium profile become real ones", async (t) => {
    const profile = temporaryFolder(t);
    const soon = Math.round(Date.now() / 1000) + 1000;
    const row = (name, seconds) => `('127.0.0.1', '${name}', '1', x'', '/', ${seconds + 11644473600}000000, 0)`;
    const tables = `CREATE TABLE meta (key, value); INSERT INTO meta VALUES ('version', '18');
      CREATE TABLE cookies (host_key, name, value, encrypted_value, path, expires_utc, is_secure);
      INSERT INTO cookies VALUES ${row('live', soon)}, ${row('stale', soon - 2000)};`;
    await run(t, 'sqlite3', [path.join(profile, 'Cookies'), tables], home.env);
    const jar = path.join(profile, 'cookies.txt');
    const { stderr } = await run(t, 'yt-dlp', ['--ignore-config', '--cookies-from-browser', `chromium+basictext:${profile}`, '--cookies', jar], home.env);
    assert.ok(fs.existsSync(jar), stderr);

    await keep('video', fs.readFileSync(jar, 'utf8'));
    const page = await browser.open(site, { storageState: JSON.parse(await exported('video', 'playwright')) });
    assert.deepEqual((await page.context().cookies()).map(({ name, expires }) => [name, Math.round(expires)]), [['live', soon]]);
  });
});
