import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sessions } from '../support/broker.js';
import { Feather, css } from '../support/feather.js';
import { connect, libraries } from '../support/gateway.js';
import { until } from '../support/processes.js';
import { startWebScene } from '../support/web.js';

test('what a site rotates goes back to the vault', async (t) => {
  const scene = await startWebScene(t);
  const { home, web, browser, on, load, sidOf, stored } = scene;
  const isCurrent = async (name) => web.isValid(await sidOf(name));
  const gateway = (query) => connect(t, libraries.Playwright, `${home.endpoint.url.replace('http', 'ws')}/cdp/new?token=${home.endpoint.token}${query}`);
  await scene.makeLogin('wiki');

  await t.test('as it happens, in cookies, localStorage and IndexedDB, and in place', async () => {
    const page = await browser.open('about:blank');
    assert.equal((await on(page, 'POST', 'login', web.login('wiki'))).via, 'saved');
    await page.evaluate(() => fetch('/rotate'));
    await until(() => isCurrent('wiki'));
    // The site answers a change of password with a new session.
    await page.evaluate(() => fetch('/change', { method: 'POST', body: 'user=ada&old_password=a&new_password=b' }));
    const changed = (await page.context().cookies()).find(({ name }) => name === 'sid').value;
    await until(async () => (await sidOf('wiki')) === changed);
    await page.evaluate(() => fetch('/rotate'));
    await until(() => isCurrent('wiki'));
    await page.evaluate(() => (localStorage.refresh = 'second'));
    await until(async () => (await stored('wiki')).origins[0].localStorage[0].value === 'second');
    await page.evaluate(() => {
      indexedDB.open('auth').onupgradeneeded = ({ target }) => target.result.createObjectStore('tokens').put('third', 'refresh');
    });
    await until(async () => JSON.stringify(await stored('wiki')).includes('third'));
    await page.evaluate(() => (document.cookie = 'byScript=fourth'));
    await until(async () => JSON.stringify(await stored('wiki')).includes('fourth'));
    assert.equal((await scene.described('wiki')).previous_saved_at, null);
    await page.context().close();
  });

  await t.test('a newer copy in the browser is never restored over, also after attaching again', async () => {
    const page = await browser.open('about:blank');
    await load(page, 'wiki');
    for (const away of [
      (rotate) => rotate(),
      async (rotate) => (await scene.letGo(), await rotate(), scene.attach()),
      async (rotate) => (await scene.letGo(), await home.server.kill(), await rotate(), await home.serve(), scene.attach()),
    ]) {
      await away(() => page.goto(web.at('wiki', '/rotate')));
      assert.equal((await on(page, 'POST', 'login', { ...web.login('wiki'), timeout: 1 })).via, 'saved');
      assert.ok(await isCurrent('wiki'));
    }
    // A session that outlives the broker goes on writing back by itself.
    await home.server.kill();
    await page.goto(web.at('wiki', '/rotate'));
    await home.serve();
    await until(() => isCurrent('wiki'));
    await page.context().close();
  });

  await t.test('a context that is behind gets the newer copy, and may still rotate what nobody else has', async () => {
    const [first, second] = [await browser.open('about:blank'), await browser.open('about:blank')];
    for (const page of [first, second]) await load(page, 'wiki');
    await first.goto(web.page('wiki', '<script>document.cookie = "byScript=noise"</script>'));
    await until(async () => JSON.stringify(await stored('wiki')).includes('noise'));
    await second.goto(web.at('wiki', '/rotate'));
    await until(() => isCurrent('wiki'));
    assert.equal((await on(first, 'POST', 'login', { ...web.login('wiki'), timeout: 1 })).via, 'saved');
    for (const page of [first, second]) await page.context().close();
  });

  // Nothing tells Baton of a private file, so only the last write-back can have it.
  const writeFile = (page, name) => page.evaluate(async (file) => void (await (await navigator.storage.getDirectory()).getFileHandle(file, { create: true })), name);
  const hasFile = async (name) => (await stored('wiki')).origins[0].opfs?.some(({ path }) => path === name);

  await t.test('before the context goes, however it was loaded', async () => {
    const session = await home.expect(201, 'POST', sessions, { state: 'wiki' });
    const [own] = (await connect(t, libraries.Playwright, session.connect_url)).contexts()[0].pages();
    await own.goto(web.at('wiki', '/rotate'));
    await writeFile(own, 'session');
    await home.expect(200, 'DELETE', `${sessions}/${session.id}`);
    assert.ok((await isCurrent('wiki')) && (await hasFile('session')));

    const started = await gateway('&state=wiki');
    await started.contexts()[0].pages()[0].goto(web.at('wiki', '/rotate'));
    await writeFile(started.contexts()[0].pages()[0], 'gateway');
    await started.close();
    await until(async () => (await isCurrent('wiki')) && hasFile('gateway'));

    const client = await connect(t, libraries.Playwright, (await home.expect(200, 'GET', `${sessions}/${scene.session}`)).connect_url);
    for (const [name, close] of [['closed', (page) => page.context().close()], ['left', () => client.close()]]) {
      const page = await (await client.newContext()).newPage();
      await load(page, 'wiki');
      await page.goto(web.at('wiki', '/rotate'));
      await writeFile(page, name);
      await close(page);
      await until(async () => (await isCurrent('wiki')) && hasFile(name));
    }
  });
});

test('a good login is never overwritten by a worse one', async (t) => {
  const scene = await startWebScene(t);
  const { home, web, browser, save, load, sidOf, stored } = scene;
  const launch = (workspaceId) => Feather.start(t, { home, profile: { kind: 'persistent' }, workspaceId });
  const close = (session) => session.must('DELETE', session.path);
  async function signIn(session, user) {
    await session.do('navigate', { url: web.at('wiki', '/login') });
    await session.do('type', { target: css('[name=user]'), text: user });
    await session.do('type', { target: css('[name=password]'), text: 'planted-password' });
    await session.do('press', { key: 'Enter' });
  }
  await scene.makeLogin('wiki');

  await t.test('not by idle sessions that close after a fresh sign-in, and a deleted one stays deleted', async () => {
    const idle = [await launch('wiki'), await launch('wiki'), await launch('wiki')];
    const old = await sidOf('wiki');
    await scene.makeLogin('wiki');
    const fresh = await stored('wiki');
    await idle[0].do('navigate', { url: web.page('wiki', '<script>localStorage.stale = document.cookie = "stale=1"</script>') });
    for (const session of idle.slice(0, 2)) await close(session);
    assert.deepEqual(await stored('wiki'), fresh);
    await scene.asAdmin(200, 'POST', 'wiki/revert');
    assert.equal(await sidOf('wiki'), old);

    await scene.asAdmin(200, 'DELETE', 'wiki');
    await signIn(idle[2], 'ada');
    await close(idle[2]);
    await home.expect(404, 'GET', '/api/states/wiki');
  });

  await t.test("a profile's new sign-in wins over what a stale twin has written", async () => {
    await scene.makeLogin('wiki');
    web.expire(await sidOf('wiki'));
    const [twin, session] = [await launch('wiki'), await launch('wiki')];
    await twin.do('navigate', { url: web.page('wiki', '<script>document.cookie = "sid=anonymous; path=/page"</script>') });
    await until(async () => (await stored('wiki')).cookies.length === 2);
    await session.do('navigate', { url: web.at('wiki') });
    await signIn(session, 'bob');
    await session.do('navigate', { url: web.page('wiki', '<script>document.cookie = "half=new; path=/"</script>') });
    for (const each of [session, twin]) await close(each);
    assert.ok(web.isValid(await sidOf('wiki')));
    assert.deepEqual((await stored('wiki')).cookies.map(({ name }) => name), ['half', 'sid']);
  });

  await t.test('not by an empty state', async () => {
    const before = await stored('wiki');
    const page = await browser.open(web.at('wiki', '/login'));
    assert.match((await save(page, 'wiki', {}, 409)).error.message, /no cookies or storage, so nothing was saved/);
    assert.match((await scene.asAdmin(409, 'PUT', 'wiki', { cookies: [], origins: [] })).error.message, /no cookies or storage/);
    assert.deepEqual(await stored('wiki'), before);
  });

  await t.test("not by another account's leftover cookie, which would sign the site in", async () => {
    await scene.makeLogin('wiki', 'carol', 'carol');
    const before = await stored('carol');
    const page = await browser.open('about:blank');
    await web.signIn(page, 'wiki', 'alice');
    const planted = (site, name, httpOnly) => ({ name, value: 'alice', url: web.at(site, '/'), httpOnly });
    await page.context().addCookies([planted('wiki', 'remember', true), planted('wiki', 'consent', false), planted('mail.wiki', 'other', true)]);
    const names = async () => (await page.context().cookies()).map(({ name }) => name).sort();
    await load(page, 'carol');
    assert.deepEqual(await names(), ['consent', 'other', 'sid']);
    // Once the site has been another login's, what its scripts have set goes too.
    await scene.makeLogin('wiki', 'dave', 'dave');
    await load(page, 'dave');
    assert.deepEqual(await names(), ['other', 'sid']);
    await page.context().close();
    assert.deepEqual(await stored('carol'), before);
  });

  await t.test('not by a sign-out, nor by another account', async () => {
    await scene.makeLogin('wiki', 'ada');
    await scene.makeLogin('wiki', 'bob', 'bob');
    const before = [await stored('ada'), await stored('bob')];
    for (const change of [
      (page) => page.goto(web.at('wiki', '/logout')),
      (page) => page.context().clearCookies(),
      (page) => web.signIn(page, 'wiki', 'eve'),
      async (page) => (await load(page, 'bob'), assert.equal(await web.userAt(page, 'wiki'), 'bob')),
    ]) {
      const page = await browser.open('about:blank');
      await load(page, 'ada');
      assert.equal(await web.userAt(page, 'wiki'), 'ada');
      await change(page);
      await load(page, 'ada');
      assert.equal(await web.userAt(page, 'wiki'), 'ada');
      await change(page);
    }
    await scene.letGo();
    assert.deepEqual([await stored('ada'), await stored('bob')], before);
  });
});

test("a frame's partitioned storage and the private files are captured and restored", async (t) => {
  const scene = await startWebScene(t);
  const { web, browser, save, load, stored } = scene;
  const host = (site) => web.page(site, `<iframe src="${web.page('widget', `<iframe src="${web.page(site, '')}"></iframe>`)}"></iframe>`);
  const write = (frame, text) =>
    frame.evaluate(async (value) => {
      localStorage.token = value;
      const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('keys', { create: true });
      const file = await (await folder.getFileHandle('a.bin', { create: true })).createWritable();
      await file.write(`\0${value}é`);
      await file.close();
    }, text);
  const read = (frame) =>
    frame.evaluate(async () => {
      const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('keys', { create: true });
      return [localStorage.token, await (await (await folder.getFileHandle('a.bin', { create: true })).getFile()).text()].join();
    });

  const page = await browser.open(host('wiki'));
  await until(() => page.frames()[2]?.url().startsWith('http'));
  for (const [i, frame] of page.frames().entries()) await write(frame, `depth ${i}`);
  await page.evaluate(() => caches.open('pages').then(() => {}));
  const saved = await save(page, 'wiki');
  assert.deepEqual(saved.skipped, [{ what: `the caches of ${web.at('wiki', '')}`, why: 'Baton does not save them' }]);
  assert.equal((await stored('wiki')).origins.length, 1, 'Playwright would give a partition to the wrong frame');

  const fresh = await browser.open('about:blank');
  assert.deepEqual(await load(fresh, 'wiki'), { cookies: 0, local_storage: 3, session_storage: 0, databases: 0, files: 3, skipped: [] });
  await fresh.goto(host('wiki'));
  assert.deepEqual(await Promise.all(fresh.frames().map(read)), [0, 1, 2].map((i) => `depth ${i},\0depth ${i}é`));
  await fresh.goto(host('shop'));
  assert.equal(await read(fresh.frames()[1]), ',');

  // A new frame does not wait for Baton, so on a busy machine it has loaded before Baton hears of it.
  scene.home.server.signal('SIGSTOP');
  const unheard = await browser.open(host('forum'));
  await until(() => unheard.frames()[2]?.url().startsWith('http'));
  for (const frame of unheard.frames()) await write(frame, 'unheard');
  scene.home.server.signal('SIGCONT');
  assert.deepEqual((await save(unheard, 'forum')).sites.sort(), ['forum.localhost', 'widget.localhost']);
  assert.equal((await stored('forum')).partitionedOrigins.length, 2);

  const left = await browser.open('about:blank');
  await scene.on(left, 'GET', 'state');
  await left.goto(host('blog'));
  await until(() => left.frames()[2]?.url().startsWith('http'));
  for (const frame of left.frames()) await write(frame, 'left');
  await scene.on(left, 'POST', 'state/save', { name: 'other', sites: ['other.localhost'] }, 409);
  await left.goto(web.page('blog', ''));
  await save(left, 'blog');
  assert.equal((await stored('blog')).partitionedOrigins.length, 2, 'frames that have closed count too');

  const foreign = { ...(await stored('wiki')), credentials: [{ id: 'a' }] };
  foreign.origins.push({ origin: 'file:///', localStorage: [{ name: 'a', value: 'b' }] });
  const { skipped } = await scene.asAdmin(200, 'PUT', 'imported', foreign);
  assert.deepEqual(skipped.map(({ what }) => what), [saved.skipped[0].what, '"credentials"', 'the storage of file:///']);
});
