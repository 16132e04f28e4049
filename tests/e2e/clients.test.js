import assert from 'node:assert/strict';
import { createHash, randomBytes } from 'node:crypto';
import fs from 'node:fs';
import http from 'node:http';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import CDP from 'chrome-remote-interface';
import { chromium } from 'playwright-core';
import puppeteer from 'puppeteer-core';
import { sessions } from '../support/broker.js';
import { listen, startBrowser } from '../support/browser.js';
import { RawClient, connect, libraries, startGateway } from '../support/gateway.js';
import { atEnd, run, until } from '../support/processes.js';
import { startTeam } from '../support/team.js';
import { startWeb } from '../support/web.js';

test("a session's http address", async (t) => {
  const [{ home, session }, web, own] = await Promise.all([startGateway(t), startWeb(t), startBrowser(t)]);
  const attached = await home.expect(201, 'POST', sessions, { cdp_url: own.cdpUrl });
  const { hostname: host, port } = new URL(session.http_url);
  const at = { host, port };
  const titles = async (where = at) => (await CDP.List(where)).map(({ title }) => title);

  await t.test('serves chrome-remote-interface', async (t) => {
    const page = await CDP.New({ ...at, url: encodeURIComponent(web.page('a', '<title>First</title>')) });
    const client = await CDP({ ...at, target: page.id });
    atEnd(t, () => client.close());
    await until(async () => (await client.Runtime.evaluate({ expression: 'document.title' })).result.value === 'First');
    await until(async () => (await titles()).includes('First'));
    assert.deepEqual(await CDP.Protocol(at), await CDP.Protocol({ host, port: new URL(own.cdpUrl).port }));
    assert.ok(!(await titles({ host, port: new URL(attached.http_url).port })).includes('First'));
    await CDP.Activate({ ...at, id: page.id });

    const { handoffId } = await client.send('Cloudflare.handoff');
    await assert.rejects(client.Page.reload(), /a person is in control/);
    for (const call of [CDP.New, CDP.Activate, CDP.Close]) await assert.rejects(call({ ...at, id: page.id }), /takeover is open/);
    assert.equal((await client.send('Cloudflare.handoffComplete')).handoffId, handoffId);
    await CDP.Close({ ...at, id: page.id });
    await until(async () => !(await titles()).includes('First'));
    await assert.rejects(CDP.New({ ...at, url: 'file:///etc/hostname' }), /allow_file_urls/);
    await assert.rejects(CDP.Close({ ...at, id: page.id }), /no such page/);
  });

  await t.test('serves Puppeteer, Playwright and Selenium', async (t) => {
    for (const { http_url: url } of [session, attached]) {
      const byPuppeteer = await puppeteer.connect({ browserURL: url });
      assert.equal(await (await byPuppeteer.newPage()).evaluate('6 * 7'), 42);
      await byPuppeteer.disconnect();
      const byPlaywright = await chromium.connectOverCDP(url);
      assert.equal(await (await byPlaywright.newPage()).evaluate('6 * 7'), 42);
      await byPlaywright.close();
      const script = fileURLToPath(new URL('../support/selenium_client.py', import.meta.url));
      const { stdout, stderr } = await run(t, '/usr/bin/python3', [script, new URL(url).host, web.page('a', '<input>')], home.env);
      assert.equal(stdout.trim(), 'typed', stderr);
    }
  });

  await t.test('lets in no web page', async () => {
    const [{ id, webSocketDebuggerUrl }] = await CDP.List(at);
    const page = await own.open(web.page('hostile', ''));
    const answered = page.waitForResponse(/json\/close/).catch(() => {});
    await page.evaluate((url) => fetch(url, { mode: 'no-cors' }).catch(() => {}), `${session.http_url}/json/close/${id}`);
    await answered;
    assert.equal((await page.goto(`${session.http_url}/json/close/${id}`)).status(), 403);
    // Not even one of the address's own origin.
    const opening = (url) => new Promise((ended) => Object.assign(new WebSocket(url), { onopen: () => ended('open'), onerror: () => ended('refused') }));
    assert.equal(await page.evaluate(opening, webSocketDebuggerUrl), 'refused');
    assert.ok((await CDP.List(at)).some((each) => each.id === id));
    const rebound = await new Promise((answer) => http.get(`${session.http_url}/json`, { headers: { host: `hostile.example:${port}` } }, answer));
    assert.equal(rebound.resume().statusCode, 403);
  });

  await t.test('lets in no other user, until that user shows a token', async (t) => {
    const asOther = [...(process.getuid() === 0 ? [] : ['unshare', '--map-auto', '--map-root-user']), 'setpriv', '--reuid=4711', 'curl', '-qsS'];
    const curl = async (...args) => (await run(t, asOther[0], [...asOther.slice(1), ...args], home.env)).stdout;
    assert.match(await curl(`${session.http_url}/json`), /not given to your user/);
    assert.match(await curl('-H', 'Upgrade: websocket', '-H', 'Connection: upgrade', `${session.http_url}/devtools/browser`), /not given to your user/);
    await curl('-H', `Authorization: Bearer ${home.endpoint.token}`, `${home.endpoint.url}${sessions}/${session.id}`);
    assert.match(await curl(`${session.http_url}/json`), /webSocketDebuggerUrl/);
    assert.match(await curl(`${attached.http_url}/json`), /not given to your user/);
  });

  await t.test('ends with its token, and with its session', async (t) => {
    const { http_url } = await home.expect(201, 'POST', sessions, { cdp_url: own.cdpUrl }, await home.addToken('robot', 'agent'));
    const client = await RawClient.connect(t, `${http_url}/devtools/browser`);
    await home.ctl(['token', 'revoke', 'robot']);
    assert.match(await client.closed, /revoked/);
    await assert.rejects(RawClient.connect(t, `${http_url}/devtools/browser`), /401|ECONNRE/);
    await home.expect(200, 'DELETE', `${sessions}/${session.id}`);
    await until(() => CDP.List(at).then(() => false, ({ code }) => code === 'ECONNREFUSED'));
    assert.equal((await home.expect(200, 'GET', `${sessions}/${session.id}`)).http_url, null);
  });
});

test('a client of a shared broker', async (t) => {
  const home = await startTeam(t);
  const large = randomBytes(20 << 20);
  const site = await listen(t, http.createServer((request, response) => {
    const { pathname, search } = new URL(request.url, 'http://site');
    if (pathname === '/') return response.setHeader('content-type', 'text/html').end('<input type="file" multiple>');
    response.setHeader('content-disposition', `attachment; filename*=UTF-8''${pathname.slice(1)}`);
    if (search === '?endless') response.write(large);
    else response.end(search === '?large' ? large : search);
  }));
  const session = await home.expect(201, 'POST', sessions, { url: `http://${site}/` });
  const S = `${sessions}/${session.id}`;
  const listed = async () => (await home.expect(200, 'GET', `${S}/downloads`)).downloads;
  async function download(page, address, state = 'completed') {
    const { length } = await listed();
    await page.evaluate(`location = ${JSON.stringify(address)}; 0`);
    return until(async () => (await listed()).slice(length).find((each) => each.state === state));
  }
  const content = ({ id }) => home.bytes(`${S}/downloads/${id}`);

  await t.test('reaches the /json routes by its ticket, since there is no port for it', async (t) => {
    assert.equal(session.http_url, null);
    const { hostname: host, port, pathname, search } = new URL(session.connect_url);
    const client = await CDP({ host, port, secure: true, alterPath: (path) => (path.startsWith('/json') ? pathname + path + search : path) });
    atEnd(t, () => client.close());
    assert.equal((await client.Runtime.evaluate({ expression: 'location.host' })).result.value, site);
  });

  await t.test('fetches downloads, whoever chose their folder', async (t) => {
    const [plain] = await (await connect(t, libraries.Puppeteer, session.connect_url)).pages();
    const twins = [await download(plain, '/same.txt?1'), await download(plain, '/same.txt?2')];
    assert.deepEqual((await Promise.all(twins.map(content))).map(String), ['?1', '?2']);

    const page = await (await connect(t, libraries.Playwright, session.connect_url)).newPage();
    await page.goto(`http://${site}/`);
    const report = await download(page, '/Bericht%20%C3%BC.bin?large');
    assert.deepEqual([report.name, report.size], ['Bericht ü.bin', large.length]);
    const digest = (bytes) => createHash('sha256').update(bytes).digest('hex');
    assert.equal(digest(await content(report)), digest(large));
    await home.expect(409, 'GET', `${S}/downloads/${(await download(page, '/slow.bin?endless', 'in_progress')).id}`);
    const other = await home.expect(201, 'POST', sessions);
    await home.expect(404, 'GET', `${sessions}/${other.id}/downloads/${report.id}`);
    fs.rmSync(home.env.TMPDIR + '/' + fs.readdirSync(home.env.TMPDIR).map((name) => `${name}/files/${report.id}`).find((file) => fs.existsSync(`${home.env.TMPDIR}/${file}`)));
    assert.ok(!(await listed()).some(({ id }) => id === report.id));
  });

  await t.test('uploads a file for its own session alone', async (t) => {
    const upload = (route, name, text, status = 201) => home.expect(status, 'POST', `${route}/uploads?name=${encodeURIComponent(name)}`, text);
    const paths = [(await upload(S, 'ü 1.txt', 'one')).path, (await upload(S, 'ü 1.txt', '')).path];
    const page = await (await connect(t, libraries.Puppeteer, session.connect_url)).newPage();
    await page.goto(`http://${site}/`);
    const input = await page.$('input');
    await input.uploadFile(...paths);
    assert.deepEqual(await input.evaluate(({ files }) => Promise.all([...files].map(async (file) => `${file.name}=${await file.text()}`))), ['ü 1.txt=one', 'ü 1.txt=']);

    const foreign = await upload(`${sessions}/${(await home.expect(201, 'POST', sessions)).id}`, 'a.txt', 'theirs');
    await assert.rejects(input.uploadFile(foreign.path), /file guard.*\/uploads/);
    for (const name of ['', '..', '../a', 'a/b', 'a\n', 'x'.repeat(256)]) assert.equal((await upload(S, name, 'x', 400)).error.details.field, 'name');
    const attached = await home.expect(201, 'POST', sessions, { cdp_url: (await startBrowser(t)).cdpUrl });
    await upload(`${sessions}/${attached.id}`, 'a.txt', 'x', 409);
  });
});
