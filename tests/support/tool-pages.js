import assert from 'node:assert/strict';
import http from 'node:http';
import { sessions, startBroker } from './broker.js';
import { listen, startBrowser, targetIdOf } from './browser.js';
import { ProtocolConsole } from './console.js';
import { Desktop } from './desktop.js';
import { connect, libraries } from './gateway.js';
import { until } from './processes.js';

const rowHeight = 40;
export const frameCorner = [50, 20];

/** One page that says "Recovery code 42". */
export const pdf = `%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 200]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj
4 0 obj<</Length 47>>stream
BT /F 30 Tf 20 100 Td (Recovery code 42) Tj ET
endstream endobj
trailer<</Root 1 0 R>>`;

/** Serves whatever a test adds. Its pages report with `say(what, value)`, since the agent is paused. */
async function startToolSite(t) {
  const [routes, reports] = [new Map(), []];
  const host = await listen(t, http.createServer(async (request, response) => {
    if (request.url !== '/said') return (routes.get(request.url) ?? (() => response.writeHead(404).end()))(response, request);
    reports.push(JSON.parse(Buffer.concat(await request.toArray())));
    response.end();
  }));
  const site = {
    /** Gives the address. With `isOther`, it is another site's. */
    route(path, handler, isOther) {
      routes.set(path, handler);
      return `http://${isOther ? host.replace('127.0.0.1', 'localhost') : host}${path}`;
    },
    file: (path, type, body, isOther) => site.route(path, (response) => response.setHeader('content-type', type).end(body), isOther),
    page: (html, isOther) => site.file(`/page${routes.size}`, 'text/html', `<!doctype html><meta charset="utf-8"><body style="margin: 0">
      <script>const say = (what, value = null) => void fetch('/said', { method: 'POST', keepalive: true, body: JSON.stringify({ what, value }) })</script>${html}`, isOther),
    said: (what) => reports.filter((each) => each.what === what).map(({ value }) => value),
    /** Waits for a report of that kind, and takes it. */
    async next(what) {
      const report = await until(() => reports.find((each) => each.what === what), `the page to say ${what}`);
      return reports.splice(reports.indexOf(report), 1)[0].value;
    },
  };
  return site;
}

/**
 * An agent's page in a context of its own, and a console. `kind` is `windowed` or `headless` for a browser that Baton
 * starts, or else `attached` or `attached with a window`.
 */
export async function startTools(t, kind, library = libraries.Playwright) {
  const env = kind === 'attached with a window' ? (await Desktop.start(t)).session : {};
  const [home, site, own] = await Promise.all([startBroker(t, { log_level: 'debug' }), startToolSite(t), kind.startsWith('attached') && startBrowser(t, { env })]);
  const session = await home.expect(201, 'POST', sessions, own ? { cdp_url: own.cdpUrl } : kind === 'headless' ? { headless: true } : {});
  const browser = own ? own.playwright : await connect(t, library, session.connect_url);
  const page = await (await library.newContext(browser)).newPage();
  const targetId = library === libraries.Playwright ? await targetIdOf(page) : page.target()._targetId;
  const desk = await ProtocolConsole.connect(home, { capabilities: ['jpeg', 'security_keys', 'browser_questions'] });
  const hint = (name) => desk.messages.findLast((message) => message.type === 'hint' && (message[name] ?? null) !== null)?.[name];
  const handovers = (part, client = desk) => client.messages.filter((message) => message.type === 'handover' && message[part]).map((message) => message[part]);
  let [ids, corner, visits] = [[], [0, 0], 0];

  const tools = {
    home, site, browser, page, desk, hint, handovers, targetId,

    async take() {
      tools.takeover = await home.ask(session.id, { target_id: targetId, banner: false });
      await desk.control(tools.takeover);
      await desk.message(({ takeover, steps }) => takeover === tools.takeover.takeover_id && steps?.length);
    },
    complete: () => desk.must({ type: 'complete', takeover: tools.takeover.takeover_id }),

    /** The address of a page with a row for each entry. `after` is more markup. */
    pageOf(rows, { framed, after = '' } = {}) {
      [ids, corner] = [Object.keys(rows), framed ? frameCorner : [0, 0]];
      visits++;
      const markup = ids.map((id) => `<div title="${id} ${visits}" style="height: ${rowHeight}px; display: grid; grid: 100% / 200px">${rows[id]}</div>`);
      const url = site.page(`${markup.join('')}${after}<script>onload = () => say('loaded ${visits}')</script>`, framed);
      return framed ? site.page(`<iframe allow="clipboard-write" src="${url}" style="position: absolute; border: 0; left: ${corner[0]}px; top: ${corner[1]}px; width: 600px; height: 500px"></iframe>`) : url;
    },
    async show(rows, options) {
      await desk.must({ type: 'navigate', to: 'url', url: tools.pageOf(rows, options) });
      // A click on a link would stop the rest of the page from loading.
      await site.next(`loaded ${visits}`);
      await tools.pointAt(ids[0]);
    },

    pointOf: (id, zoom = 1) => [corner[0] + 20, corner[1] + (ids.indexOf(id) + 0.5) * rowHeight].map((each) => each * zoom),
    /** The row's tooltip proves that the browser routes the pointer there, and that Baton's scripts run. */
    async pointAt(id, zoom) {
      const [x, y] = tools.pointOf(id, zoom);
      let nudge = 0;
      await until(async () => (await desk.mouse('move', x + (nudge++ % 2), y), hint('tooltip') === `${id} ${visits}`), `the pointer to reach ${id}`);
    },
    async click(id, button) {
      await tools.pointAt(id);
      await desk.click(...tools.pointOf(id), button);
    },

    /** Gives the last report of the first file that is offered after `act` has begun, once that has ended in `state`. */
    async offerOf(act, state = 'ready') {
      const known = new Set(handovers('file').map(({ id }) => id));
      await act();
      const { id } = await until(() => handovers('file').find((file) => !known.has(file.id)), 'an offer');
      const latest = () => handovers('file').findLast((file) => file.id === id);
      return until(() => (assert.equal(latest().state, state, latest().problem), latest()), `the offer to be ${state}`, 60_000);
    },
    async read({ id, size }) {
      let bytes = Buffer.alloc(0);
      for (let piece; (piece = await desk.must({ type: 'read_file', file: id, offset: bytes.length })); ) bytes = Buffer.concat([bytes, Buffer.from(piece, 'base64')]);
      assert.equal(bytes.length, size);
      return bytes;
    },

    /** Waits for another tab to come to the front, then closes it. Its address must end in /other. */
    async closeOtherTab() {
      const other = await until(() => desk.page.url.endsWith('/other') && desk.page.tabs.find(({ id }) => id !== targetId), 'another tab');
      await desk.must({ type: 'close_tab', page: other.id });
      await until(() => desk.page.tabs.length === 1, 'the tab to close');
    },
  };
  return tools;
}
