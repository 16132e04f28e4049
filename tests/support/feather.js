import assert from 'node:assert/strict';
import { startBroker } from './broker.js';
import { startApp } from './identity.js';
import { atEnd, until } from './processes.js';

export const css = (selector) => ({ by: 'css', selector });

/** One session, as a client of Feather's would use it. */
export class Feather {
  static async start(t, { home, settings, ...launch } = {}) {
    const client = Object.assign(new Feather(), { home: home ?? (await startBroker(t, settings)) });
    client.record = await client.must('POST', '/v1/sessions', { profile: { kind: 'disposable' }, viewport: { width: 800, height: 600 }, ...launch });
    client.path = `/v1/sessions/${client.record.sessionId}`;
    return client;
  }

  /** Gives `{status, data, error}`, once the envelope has been checked. */
  async call(method, route, body, token = this.home.endpoint.token) {
    const response = await fetch(this.home.endpoint.url + route, { method, headers: { 'x-feather-token': token }, body: JSON.stringify(body) });
    const { ok, requestId, ...rest } = this.home.checked(method, route, response, await response.json());
    assert.match(requestId, /^req_[0-9a-f]{8}$/);
    assert.deepEqual([ok, Object.keys(rest)], response.status === 200 ? [true, ['data']] : [false, ['error']]);
    return { status: response.status, ...rest };
  }

  async must(...call) {
    const { data, error } = await this.call(...call);
    assert.equal(error, undefined);
    return data;
  }

  do(route, body = {}) {
    return this.must('POST', `${this.path}/${route}`, body);
  }

  /** Gives the status and code of a refusal, such as `409 REF_EXPIRED`, and then its message. */
  async refusal(route, body = {}) {
    const { status, error } = await this.call('POST', `${this.path}/${route}`, body);
    return `${status} ${error?.code}: ${error?.message}`;
  }

  async text(selector) {
    return (await this.do('text', { target: css(selector) })).text;
  }

  /** Gives the session's open takeover. */
  opened() {
    return openTakeover(this.home);
  }
}

export const openTakeover = (home) =>
  until(async () => {
    const [open] = (await home.expect(200, 'GET', '/api/takeovers?status=pending,active')).takeovers;
    return open && { ...open, route: `/api/agents/${open.agent}/browser/${open.session}/takeover/${open.takeover_id}` };
  }, 'an open takeover');

/** Two sites that serve whatever they are given. `at(html)` is on the first, and `at.other(html)` on the second. */
export async function startPages(t) {
  const pages = [];
  const serve = ({ pathname }) => `<!doctype html><meta charset="utf-8">${pages[pathname.slice(1)] ?? ''}`;
  const sites = await Promise.all(['127.0.0.1', 'localhost'].map((host) => startApp(t, host, serve)));
  const [at, other] = sites.map((site) => Object.assign((html) => `${site}/${pages.push(html) - 1}`, { origin: site }));
  return Object.assign(at, { other });
}

/** Collects server-sent events as `{event, sessionId, ts, data}`. */
export async function listenToEvents(t, home, token = home.endpoint.token) {
  const stop = new AbortController();
  atEnd(t, () => stop.abort());
  const response = await fetch(`${home.endpoint.url}/v1/events`, { headers: { 'x-feather-token': token }, signal: stop.signal });
  assert.equal(response.headers.get('content-type'), 'text/event-stream');
  const stream = { text: '', all: () => [...stream.text.matchAll(/^event: (.+)\ndata: (.+)\n\n/gm)].map(([, event, data]) => ({ event, ...JSON.parse(data) })) };
  atEnd(t, () => home.checked('GET', '/v1/events', response, Buffer.from(stream.text)));
  stream.closed = (async () => {
    for await (const chunk of response.body) stream.text += Buffer.from(chunk);
  })().catch(() => {});
  return stream;
}
