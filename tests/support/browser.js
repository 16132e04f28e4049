import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { atEnd, isBenchmark, isolatedEnvironment, run, start, temporaryFolder, until } from './processes.js';

export const chromiumPath = process.env.PATH.split(':')
  .map((folder) => path.join(folder, 'chromium'))
  .find(fs.existsSync);

export const quietFlags = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--password-store=basic',
  // Chromium loads its address bar's popups as two pages for every window, even when headless. That costs each new
  // context more than a second of CPU. Benchmarks keep the popups, because an agent's real browser has them.
  ...(isBenchmark ? [] : ['--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup']),
];

/** An agent's own Chromium on a debugging port, with Playwright connected. It has a window if `env` has a display. */
export async function startBrowser(t, { flags = [], env = {}, preferences = {} } = {}) {
  const own = isolatedEnvironment(t);
  fs.mkdirSync(`${own.HOME}/profile/Default`, { recursive: true });
  fs.writeFileSync(`${own.HOME}/profile/Default/Preferences`, JSON.stringify(preferences));
  const process_ = start(
    t,
    chromiumPath,
    [
      ...quietFlags,
      ...flags,
      ...(env.DISPLAY ? [] : ['--headless']),
      ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
      `--user-data-dir=${own.HOME}/profile`,
      '--remote-debugging-port=0',
      'about:blank',
    ],
    { ...own, ...env },
  );
  const [, wsUrl, host] = await until(() => process_.stderr.match(/listening on (ws:\/\/([^/]+)\S+)\n/));
  const playwright = await chromium.connectOverCDP(wsUrl);
  atEnd(t, () => process_.kill());
  return {
    process: process_,
    playwright,
    wsUrl,
    cdpUrl: `http://${host}`,
    /** A page in a context of its own. */
    async open(url, options = {}) {
      const context = await playwright.newContext({ viewport: { width: 800, height: 600 }, ...options });
      const page = await context.newPage();
      await page.goto(url);
      return page;
    },
  };
}

export async function targetIdOf(page) {
  const session = await page.context().newCDPSession(page);
  return (await session.send('Target.getTargetInfo')).targetInfo.targetId;
}

export async function listen(t, server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atEnd(t, () => {
    server.close();
    server.closeAllConnections?.();
  });
  return `127.0.0.1:${server.address().port}`;
}

/** A self-signed certificate for 127.0.0.1: `{key, cert}` in PEM form, and their `keyFile` and `file`. */
export async function makeCertificate(t) {
  const folder = temporaryFolder(t);
  const [key, file] = ['key.pem', 'cert.pem'].map((name) => path.join(folder, name));
  const subject = ['-subj', '/CN=127.0.0.1', '-addext', 'subjectAltName=IP:127.0.0.1'];
  await run(t, 'openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', file, ...subject], process.env);
  return { key: fs.readFileSync(key, 'utf8'), cert: fs.readFileSync(file, 'utf8'), file, keyFile: key };
}

export const password = String.raw`p.a,s;s:w/o\r-d_!?"'#$%&()*+<=>@[]^{|}~` + '` 9Z';

/** Serves tests/support/pages. Its /account wants the password above. */
export async function startSite(t) {
  const server = http.createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://site');
    const page = (name) => response.setHeader('content-type', 'text/html').end(fs.readFileSync(name));
    const file = new URL(`pages${pathname}.html`, import.meta.url);
    if (request.method === 'POST') {
      const form = new URLSearchParams(Buffer.concat(await request.toArray()).toString());
      if (form.get('password') === password) response.setHeader('set-cookie', 'user=ops');
      response.writeHead(303, { location: '/account?ticket=secret-ticket' }).end();
    } else if (pathname === '/account' && request.headers.cookie !== 'user=ops') {
      response.writeHead(303, { location: '/sign-in' }).end();
    } else if (fs.existsSync(file)) {
      page(file);
    } else {
      response.writeHead(404).end();
    }
  });
  return `http://${await listen(t, server)}`;
}
