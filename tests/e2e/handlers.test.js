import assert from 'node:assert/strict';
import http from 'node:http';
import { test } from 'node:test';
import { listen } from '../support/browser.js';
import { ProtocolConsole } from '../support/console.js';
import { connect, libraries, startGateway } from '../support/gateway.js';
import { until } from '../support/processes.js';

test("the person's page loads, whatever the agent's handlers do", async (t) => {
  const { home, url } = await startGateway(t);
  const desk = await ProtocolConsole.connect(home);
  let heard = [];
  let slow;
  const site = await listen(t, http.createServer(async (request, response) => {
    const body = String(Buffer.concat(await request.toArray()));
    if (request.url !== '/favicon.ico') heard.push(`${request.method} ${request.url} ${body}`.trim());
    if (request.url === '/slow') return (slow = response);
    if (request.method === 'POST') response.setHeader('set-cookie', `user=${body ? 'ada' : 'nobody'}`);
    const form = '<form method="post" action="/in"><input type="hidden" name="a" value="1"><button style="width: 300px; height: 200px"></button></form>';
    response.setHeader('content-type', 'text/html').end(request.url === '/in' ? '<title>In</title><script src="/last"></script>' : request.url === '/' ? form : '');
  }));

  /** A person submits the form while `prepare`'s handlers are in place. */
  async function handOff(t, library, prepare, meanwhile) {
    const page = await (await library.newContext(await connect(t, library, url))).newPage();
    await prepare(page, () => page.goto(`http://${site}/`));
    const cdp = await library.session(page);
    const { handoffId } = await cdp.send('Cloudflare.handoff');
    heard = [];
    await desk.control({ takeover_id: handoffId });
    await meanwhile?.();
    await desk.click(50, 50);
    await until(() => heard.includes('GET /last'));
    await desk.must({ type: 'complete', takeover: handoffId });
    assert.deepEqual(await page.evaluate('[document.title, document.cookie.match(/user=\\w+/)?.[0]]'), ['In', 'user=ada']);
    return page;
  }
  const fetching = async (route) => route.fulfill({ response: await route.fetch() });

  await t.test('one that is known to fetch is passed over, and works again afterwards', async (t) => {
    let handled = 0;
    const page = await handOff(t, libraries.Playwright, (page, open) => page.route('**/*', (route) => (handled++, fetching(route))).then(open));
    assert.deepEqual(heard, ['POST /in a=1', 'GET /last']);
    const before = handled;
    await page.goto(`http://${site}/later`);
    assert.ok(handled > before);
  });

  await t.test('one that first fetches in the pause neither hangs nor replaces the session', async (t) => {
    let ended;
    const page = await handOff(t, libraries.Playwright, (page, open) => page.route('**/in', (route) => (ended = fetching(route))).then(open));
    await ended;
    assert.deepEqual([heard.filter((each) => each === 'POST /in a=1').length, await page.evaluate('document.cookie')], [1, 'user=ada']);
  });

  await t.test('one that has sent its request before the pause finishes it', async (t) => {
    const prepare = async (page, open) => {
      await page.route('**/slow', fetching);
      await open();
      await page.evaluate(() => void fetch('/slow').then(() => fetch('/got')));
      await until(() => slow);
    };
    await handOff(t, libraries.Playwright, prepare, () => (slow.setHeader('set-cookie', 'slow=1').end(), until(() => heard.includes('GET /got'))));
    assert.ok(!heard.includes('GET /slow'));
  });

  await t.test('one that refuses', (t) => handOff(t, libraries.Playwright, (page, open) => open().then(() => page.route('**/*', (route) => route.abort()))));

  await t.test('one that waits for the page', (t) =>
    handOff(t, libraries.Puppeteer, async (page, open) => {
      await open();
      await page.setRequestInterception(true);
      page.on('request', (request) => page.title().catch(() => {}).then(() => request.continue()).catch(() => {}));
    }));
});
