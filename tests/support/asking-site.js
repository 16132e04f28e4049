import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import { listen } from './browser.js';
import { until } from './processes.js';

const page = fs.readFileSync(new URL('pages/asking.html', import.meta.url), 'utf8');
const rows = [...page.matchAll(/<\w+ id="(\w+)"/g)].map(([, id]) => id);

/** Where an element of pages/asking.html is. */
export const pointOf = (id) => [60, 20 * rows.indexOf(id) + 10];

/** Serves pages/asking.html at `url` and at `otherUrl`, which is another site, and is a FedCM provider too. */
export async function startAskingSite(t) {
  const site = {
    reports: [],
    accounts: [{ id: 'ada', name: 'Ada', email: 'ada@example.com' }, { id: 'bob', name: 'Bob', email: 'bob@example.com' }],
    /** Waits for the page's next report of that kind, and gives its value. */
    async told(what) {
      const report = await until(() => site.reports.find((each) => each.what === what), `a report of ${what}`);
      site.reports.splice(site.reports.indexOf(report), 1);
      return report.value;
    },
    heard: async (what, value) => assert.deepEqual(await site.told(what), value),
  };
  const server = http.createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://site');
    const body = String(Buffer.concat(await request.toArray()));
    const json = (value) => response.setHeader('content-type', 'application/json').end(JSON.stringify(value));
    const html = (text) => response.setHeader('content-type', 'text/html').end(text);
    const routes = {
      '/report': () => json(site.reports.push(JSON.parse(body))),
      '/to-app': () => response.writeHead(302, { location: 'madeupapp://redirected' }).end(),
      '/framing': () => html(`<body style="margin: 0"><iframe src="${site.otherUrl}" allow="geolocation" style="border: 0; width: 100%; height: 600px"></iframe>`),
      '/guarded': () => (request.headers.authorization === `Basic ${btoa('ada:secret')}` ? html(page) : response.writeHead(401, { 'www-authenticate': 'Basic realm="Back office"' }).end('No')),
      '/.well-known/web-identity': () => json({ provider_urls: [`${site.otherUrl}/provider`] }),
      '/provider': () => json({ accounts_endpoint: '/accounts', id_assertion_endpoint: '/token', login_url: '/provider-login' }),
      '/accounts': () => json({ accounts: site.accounts }),
      '/provider-login': () => html(`<title>Provider</title><button style="position: fixed; inset: 0" onclick="navigator.login.setStatus('logged-in').then(() => IdentityProvider.close())">Sign in</button>`),
      '/token'() {
        response.setHeader('access-control-allow-origin', request.headers.origin).setHeader('access-control-allow-credentials', 'true');
        json({ token: `token of ${new URLSearchParams(body).get('account_id')}` });
      },
    };
    (routes[pathname] ?? (() => html(page)))();
  });
  const host = await listen(t, server);
  return Object.assign(site, { url: `http://${host}`, otherUrl: `http://${host.replace('127.0.0.1', 'localhost')}` });
}
