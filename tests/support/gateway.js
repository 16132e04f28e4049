import { once } from 'node:events';
import http from 'node:http';
import { chromium } from 'playwright-core';
import puppeteer from 'puppeteer-core';
import WebSocket, { WebSocketServer } from 'ws';
import { sessions, startBroker } from './broker.js';
import { listen } from './browser.js';
import { atEnd, until } from './processes.js';

/** What differs between the two libraries, for tests that run in both. */
export const libraries = {
  Playwright: {
    connect: (url) => chromium.connectOverCDP(url),
    disconnect: (browser) => browser.close(),
    newContext: (browser) => browser.newContext({ viewport: { width: 800, height: 600 } }),
    session: (page) => page.context().newCDPSession(page),
    route: (page, decide) =>
      page.route('**/*', (route) => {
        const body = decide(route.request().url());
        return body ? route.fulfill({ body }) : route.continue({ headers: { ...route.request().headers(), 'x-agent': '1' } });
      }),
  },
  Puppeteer: {
    connect: (url) => puppeteer.connect({ browserWSEndpoint: url }),
    disconnect: (browser) => browser.disconnect(),
    newContext: (browser) => browser.createBrowserContext(),
    session: (page) => page.createCDPSession(),
    async route(page, decide) {
      page.on('request', (request) => {
        const body = decide(request.url());
        return body ? request.respond({ body }) : request.continue({ headers: { ...request.headers(), 'x-agent': '1' } });
      });
      await page.setRequestInterception(true);
    },
  },
};

/** A broker with a browser that it started. */
export async function startGateway(t, settings) {
  const home = await startBroker(t, settings);
  const session = await home.expect(201, 'POST', sessions);
  return { home, session, url: session.connect_url };
}

export async function connect(t, library, url) {
  const browser = await library.connect(url);
  atEnd(t, () => library.disconnect(browser));
  return browser;
}

/** Relays WebSockets from `server` to `url`, or to what that gives, and keeps what goes each way. An answer for which `isLost` holds is dropped. */
export function relay(t, server, url, { isLost, ...options } = {}) {
  const traffic = { sent: [], received: [] };
  const sockets = new WebSocketServer({ server, ...options });
  sockets.on('connection', (client) => {
    const far = new WebSocket(typeof url === 'function' ? url() : url);
    const opened = once(far, 'open');
    client.on('message', (data) => traffic.sent.push(String(data)) && opened.then(() => far.send(String(data))));
    far.on('message', (data) => traffic.received.push(String(data)) && !isLost?.(String(data)) && client.send(String(data)));
    client.on('close', () => far.terminate());
    far.on('close', () => client.terminate()).on('error', () => {});
  });
  atEnd(t, () => sockets.clients.forEach((client) => client.terminate()));
  return Object.assign(traffic, { clients: sockets.clients });
}

/** An address to use instead of `url`, with everything that a client receives through it. */
export async function wiretap(t, url) {
  const server = http.createServer();
  return Object.assign(relay(t, server, url), { url: `ws://${await listen(t, server)}` });
}

/** CDP by hand. */
export class RawClient {
  messages = [];
  #waiting = new Map();

  static async connect(t, url, options) {
    const client = new RawClient();
    client.socket = new WebSocket(url, options);
    client.socket.on('message', (data) => {
      const message = JSON.parse(data);
      client.messages.push(message);
      client.#waiting.get(message.id)?.(message);
    });
    client.closed = new Promise((closed) => client.socket.on('close', (code, reason) => closed(String(reason))));
    await once(client.socket, 'open');
    atEnd(t, () => client.socket.terminate());
    return client;
  }

  /** Gives the whole reply. */
  send(method, params, sessionId) {
    const id = this.#waiting.size + 1;
    this.socket.send(JSON.stringify({ id, method, params, sessionId }));
    return new Promise((answered) => this.#waiting.set(id, answered));
  }

  async call(...command) {
    const { result, error } = await this.send(...command);
    if (error) throw new Error(error.message);
    return result;
  }

  event(method) {
    return until(() => this.messages.findLast((message) => message.method === method), method);
  }

  /** A page, in the default context unless `more` names another. */
  async open(url, more) {
    const { targetId } = await this.call('Target.createTarget', { url: 'about:blank', ...more });
    const { sessionId } = await this.call('Target.attachToTarget', { targetId, flatten: true });
    const call = (method, params) => this.call(method, params, sessionId);
    const evaluate = async (expression) => (await call('Runtime.evaluate', { expression, awaitPromise: true })).result.value;
    await call('Page.navigate', { url });
    await until(() => evaluate('document.readyState === "complete"'));
    return { targetId, sessionId, call, evaluate };
  }
}
