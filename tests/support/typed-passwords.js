// Ways in which a person types a password that an agent must never receive: the site's pages, and the steps.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { listen } from './browser.js';
import { RawClient, connect, libraries, wiretap } from './gateway.js';
import { until } from './processes.js';

const field = '<input name="password" type="password" style="position: fixed; left: 0; top: 0; width: 200px; height: 40px">';
const form = (attributes) => `<form ${attributes}>${field}<button style="margin-top: 60px">Sign in</button></form>`;
const inClosedRoot = (html) => `<div><template shadowrootmode="closed">${html}</template></div>`;

const pages = {
  '/post': form('method="post" action="/session"'),
  '/get': form('action="/session"'),
  // No sign tells that this field holds a password.
  '/unmarked': form('method="post" action="/session"').replace('name="password" type="password"', 'name="word"'),
  '/single-page': `${form('')}<script>
    document.forms[0].onsubmit = async (event) => {
      event.preventDefault();
      const { value } = event.target.password;
      console.log('signing in with', value);
      setTimeout(() => { throw new Error(value); });
      fetch('/missing?password=' + encodeURIComponent(value));
      const answer = await fetch('/session', { method: 'POST', body: new URLSearchParams({ password: value }) });
      globalThis.account = await answer.text();
      event.target.hidden = true;
      document.title = 'Signed in';
      fetch('/done');
    };
  </script>`,
  '/closed': `${inClosedRoot(inClosedRoot(`${field}<img src="/missing" onerror="globalThis.hidden = this.previousSibling">`))}`,
};

/** Its /session echoes what it was sent, as a careless site does. `received` has each password that it got. */
export async function startSignInSite(t) {
  const site = { received: [], paths: [] };
  const server = http.createServer(async (request, response) => {
    const { pathname, search } = new URL(request.url, 'http://site');
    const sent = new URLSearchParams(request.method === 'POST' ? String(Buffer.concat(await request.toArray())) : search);
    site.paths.push(pathname);
    response.setHeader('content-type', 'text/html; charset=utf-8');
    if (pathname === '/session') {
      site.received.push(sent.get('password') ?? sent.get('word'));
      const echo = (sent.get('password') ?? '').replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
      response.end(`<title>Signed in</title><input type="hidden" value="${echo}"><img src="/done">`);
    } else if (pathname === '/framed') {
      response.end(`<iframe src="${site.url.replace('127.0.0.1', 'localhost')}/post" style="position: fixed; left: 0; top: 0; border: 0"></iframe>`);
    } else if (pathname === '/slow') {
      site.finishSlow = () => response.end();
    } else {
      response.writeHead(pathname in pages ? 200 : 404).end(pages[pathname]);
    }
  });
  site.url = `http://${await listen(t, server)}`;
  return site;
}

/** A password with characters that each encoding treats differently. Search for its `marker`, which none changes. */
export function plantedPassword(name) {
  const marker = `planted${name.replace(/\W/g, '')}Secret`;
  return { marker, password: `ü "&/${marker}+%<` };
}

/** Puts all that a zip archive holds into one file beside it, where a search can find it, and gives that text. */
function unzip(file) {
  const script = 'import sys, zipfile\nz = zipfile.ZipFile(sys.argv[1])\nfor name in z.namelist(): sys.stdout.buffer.write(z.read(name))';
  const content = execFileSync('python3', ['-c', script, file], { maxBuffer: 2 ** 30 });
  fs.writeFileSync(`${file}.content`, content);
  return String(content);
}

async function stopTrace(context, folder, name) {
  const file = path.join(folder, `${name}.zip`);
  await context.tracing.stop({ path: file });
  assert.match(unzip(file), /frame-snapshot/);
}

/** Takes a request, and types into the field at the top left of any of the site's pages. */
export async function typePassword(desk, takeover, password) {
  const seen = desk.messages.length;
  await desk.control(takeover);
  await until(() => desk.messages.slice(seen).some(({ steps }) => steps?.length));
  await desk.click(20, 20);
  for (const text of [password.slice(0, 9), password.slice(9)]) await desk.must({ type: 'text', text });
}

/**
 * Runs one of `plantings` in a context of its own, in a session of `startGateway`. `desk` is a ProtocolConsole, `site` comes
 * from `startSignInSite`, and the agent writes its traces into `folder`. Gives the marker, and all that the agent received.
 */
export async function plant(t, name, { home, session, url, desk, site, folder }) {
  const { marker, password } = plantedPassword(name);
  const { library = 'Playwright', at, options, steps } = plantings[name];
  const taps = [await wiretap(t, url)];
  const browser = await connect(t, libraries[library], taps[0].url);
  const context = await (options ? browser.newContext(options(folder)) : libraries[library].newContext(browser));
  const page = await context.newPage();
  const cdp = await libraries[library].session(page);
  const { targetId } = (await cdp.send('Target.getTargetInfo')).targetInfo;
  await page.goto(site.url + at);
  site.received.length = site.paths.length = 0;

  /** The person types, sends the form unless `submits` is false, and ends the takeover by the console's command `end`. */
  async function handOver({ submits = true, end = 'complete', meanwhile } = {}) {
    const takeover = await home.ask(session.id, { target_id: targetId });
    await typePassword(desk, takeover, password);
    if (submits) {
      await desk.press('Enter', { code: 'Enter', key_code: 13, text: '\r' });
      await until(() => site.paths.includes('/done'));
    }
    await meanwhile?.();
    await desk.must({ type: end, takeover: takeover.takeover_id });
  }
  async function connectLate() {
    taps.push(await wiretap(t, url));
    const client = await RawClient.connect(t, taps.at(-1).url);
    const { sessionId } = await client.call('Target.attachToTarget', { targetId, flatten: true });
    return { client, call: (method, params) => client.call(method, params, sessionId) };
  }

  await steps({ context, page, cdp, site, folder, password, handOver, connectLate });
  await context.close();
  return { marker, received: taps.flatMap((tap) => tap.received) };
}

const fetchesBodies = (at, end) => ({
  library: 'Puppeteer',
  at,
  async steps({ page, site, password, handOver }) {
    const requests = [];
    page.on('request', (request) => requests.push(request));
    await handOver({ end });
    const post = requests.find((request) => request.method() === 'POST');
    assert.equal(await post.fetchPostData(), undefined);
    await assert.rejects(post.response().text(), /sent while a person was in control/);
    assert.deepEqual(site.received, [password]);
  },
});

const reloads = (at) => ({
  at,
  options: (folder) => ({ recordHar: { path: path.join(folder, `${at}.har`) } }),
  async steps({ context, page, site, folder, password, handOver }) {
    const routed = [];
    await context.tracing.start({ snapshots: true });
    await page.route('**/session*', (route) => {
      const request = route.request();
      routed.push(request.method());
      return route.continue({ url: request.url(), headers: request.headers(), postData: request.postData() ?? undefined });
    });
    await handOver();
    await page.reload();
    await page.content();
    await stopTrace(context, folder, at);
    assert.equal(routed.length, 2);
    assert.deepEqual(site.received, [password, password]);
  },
});

export const plantings = {
  'a trace of a single-page sign-in that hides its form': {
    at: '/single-page',
    async steps({ context, page, site, folder, password, handOver }) {
      await context.tracing.start({ snapshots: true, screenshots: true });
      await handOver();
      await page.mouse.click(300, 300);
      assert.match(await page.evaluate('account'), /Signed in/);
      await stopTrace(context, folder, 'single-page');
      assert.deepEqual(site.received, [password]);
    },
  },
  'fetchPostData after a return': fetchesBodies('/single-page', 'complete'),
  'fetchPostData after a cancel': fetchesBodies('/single-page', 'cancel'),
  'fetchPostData of a field with no sign of a password': fetchesBodies('/unmarked', 'complete'),
  'a HAR, a trace and a route when the POST is reloaded': reloads('/post'),
  'the same for a field with no sign of a password': reloads('/unmarked'),
  'the same for a GET form': reloads('/get'),

  'Submit left to an agent that rewrites the request': {
    at: '/post',
    async steps({ context, page, site, folder, password, handOver }) {
      await context.tracing.start({ snapshots: true });
      await page.route('**/session', (route) => route.continue({ postData: String(new URLSearchParams({ ...route.request().postDataJSON(), more: '1' })) }));
      await handOver({ submits: false });
      assert.match(await page.inputValue('input'), /^withheld/);
      await Promise.all([page.waitForURL('**/session'), page.click('button')]);
      await stopTrace(context, folder, 'submit');
      assert.deepEqual(site.received, [password]);
    },
  },

  'a client that connects afterwards and is sent the old logs': {
    at: '/single-page',
    async steps({ page, handOver, connectLate }) {
      await page.evaluate('console.log("before")');
      await handOver();
      await page.evaluate('console.log("after")');
      const { client, call } = await connectLate();
      for (const domain of ['Runtime', 'Log', 'Console', 'Network', 'Audits']) await call(`${domain}.enable`);
      await call('DOMSnapshot.captureSnapshot', { computedStyles: [] });
      await call('Page.getNavigationHistory');
      const logged = client.messages.filter(({ method }) => method === 'Runtime.consoleAPICalled').map(({ params }) => params.args[0].value);
      assert.deepEqual(logged, ['before', '(withheld while a person is in control)', 'after']);
      assert.doesNotMatch(JSON.stringify(client.messages.filter(({ method }) => method)), /signing in with/);
    },
  },

  'a browser trace that runs into the pause': {
    library: 'Puppeteer',
    at: '/get',
    async steps({ page, folder, handOver }) {
      const file = path.join(folder, 'tracing.json');
      await page.tracing.start({ path: file, screenshots: true });
      await page.evaluate('console.timeStamp("before the pause")');
      await handOver();
      await page.tracing.stop();
      const trace = fs.readFileSync(file, 'utf8');
      assert.match(trace, /before the pause/);
      assert.ok(!/"keydown"|\/session/.test(trace));
    },
  },

  'a screen recording that runs into the pause': {
    at: '/unmarked',
    async steps({ page, cdp, site, handOver }) {
      const read = async (handle) => {
        const { data, eof } = await cdp.send('IO.read', { handle });
        return Buffer.concat([Buffer.from(data, 'base64'), eof ? Buffer.alloc(0) : await read(handle)]);
      };
      await page.evaluate(() => {
        document.body.style.background = 'lime';
        setInterval(() => (document.querySelector('button').textContent = Math.random()), 20);
        globalThis.drawn = (frames) => new Promise(requestAnimationFrame).then(() => frames && globalThis.drawn(frames - 1));
        oninput = () => ((document.body.style.background = 'red'), globalThis.drawn(30).then(() => fetch('/drawn')));
      });
      await cdp.send('Page.startScreenRecording');
      await page.evaluate('drawn(30)');
      await handOver({ submits: false, meanwhile: () => until(() => site.paths.includes('/drawn')) });
      const video = await read((await cdp.send('Page.stopScreenRecording')).stream);
      const [red, green] = await page.evaluate(async (bytes) => {
        const player = Object.assign(document.createElement('video'), { muted: true, src: URL.createObjectURL(new Blob([new Uint8Array(bytes)])) });
        await Promise.all([new Promise((ended) => (player.onended = ended)), player.play()]);
        const canvas = new OffscreenCanvas(1, 1).getContext('2d');
        canvas.drawImage(player, 400, 300, 1, 1, 0, 0, 1, 1);
        return [...canvas.getImageData(0, 0, 1, 1).data];
      }, [...video]);
      assert.ok(green > 200 && red < 50, `The last frame has red ${red} and green ${green}.`);
    },
  },
};
