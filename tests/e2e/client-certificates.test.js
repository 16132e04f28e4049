import assert from 'node:assert/strict';
import fs from 'node:fs';
import https from 'node:https';
import { test } from 'node:test';
import { Home, sessions } from '../support/broker.js';
import { listen, startBrowser } from '../support/browser.js';
import { ProtocolConsole } from '../support/console.js';
import { connect, libraries } from '../support/gateway.js';
import { processesWith, run, temporaryFolder, until } from '../support/processes.js';

const capabilities = ['jpeg', 'security_keys', 'browser_questions'];
const password = 'planted pass phrase';

/** An authority with certificates for a server and for some people, and sites that ask for one. */
async function startAuthority(t) {
  const folder = temporaryFolder(t);
  const at = (name) => `${folder}/${name}`;
  async function must(command, ...args) {
    const { code, stderr } = await run(t, command, args, process.env);
    assert.equal(code, 0, stderr);
  }
  const make = (name, subject, ...more) => must('openssl', 'req', '-x509', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', at(`${name}.key`), '-out', at(`${name}.pem`), '-subj', subject, ...more);
  const issue = (name, subject, ...more) => make(name, subject, '-CA', at('ca.pem'), '-CAkey', at('ca.key'), '-addext', 'basicConstraints=CA:false', ...more);
  await make('ca', '/CN=Authority');
  await Promise.all([issue('server', '/CN=server', '-addext', 'subjectAltName=IP:127.0.0.1'), issue('ada', '/CN=ada', '-days', '9'), issue('bob', '/CN=bob/O=Shop'), issue('twin', '/CN=ada'), issue('own', '/CN=own')]);
  fs.writeFileSync(at('password'), `${password}\n`);
  for (const name of ['bob', 'own']) await must('openssl', 'pkcs12', '-export', '-in', at(`${name}.pem`), '-inkey', at(`${name}.key`), '-out', at(`${name}.p12`), '-passout', `file:${at('password')}`);

  return {
    at,
    /** Its page's title names the certificate that it was given. */
    async startSite({ insists = false, namesAuthority = true } = {}) {
      const [key, cert, ca] = ['server.key', 'server.pem', 'ca.pem'].map((name) => fs.readFileSync(at(name)));
      // The browser must wait for the end of the handshake, or the refusal would race with the end of the connection.
      const strictly = insists && { maxVersion: 'TLSv1.2', ALPNProtocols: [] };
      const answer = (request, response) => response.setHeader('content-type', 'text/html').end(`<title>${request.socket.getPeerCertificate().subject?.CN ?? 'nobody'}</title>`);
      return `https://${await listen(t, https.createServer({ key, cert, requestCert: true, rejectUnauthorized: insists, ...strictly, ...(namesAuthority && { ca }) }, answer))}`;
    },
    /** Gives a user an NSS database that trusts the authority, and holds a certificate of their own. */
    async equip(store) {
      fs.mkdirSync(store, { recursive: true });
      await must('certutil', '-N', '-d', `sql:${store}`, '--empty-password');
      await must('certutil', '-A', '-d', `sql:${store}`, '-n', 'authority', '-t', 'C,,', '-i', at('ca.pem'));
      await must('pk12util', '-d', `sql:${store}`, '-i', at('own.p12'), '-W', password);
    },
  };
}

async function titleAt(page, url) {
  await page.goto(url);
  return page.title();
}

test('client certificates', async (t) => {
  const { at, startSite, equip } = await startAuthority(t);
  const [ofAda, ofBob, other, indifferent, strict] = await Promise.all([{ insists: true }, { namesAuthority: false }, {}, { namesAuthority: false }, { insists: true }].map(startSite));
  const ada = { origin: ofAda, file: at('ada.pem'), key_file: at('ada.key') };
  const bob = { origin: `${ofBob}/`, file: at('bob.p12'), password_file: at('password') };

  for (const [headless, store] of [[undefined, '.pki/nssdb'], [true, '.local/share/pki/nssdb']]) {
    await t.test(`a started ${headless ? 'headless ' : ''}browser gives each site its own, and any other none`, async (t) => {
      const home = new Home(t, { client_certificates: [ada, bob], log_level: 'debug' });
      await equip(`${home.env.HOME}/${store}`);
      await home.serve();
      const session = await home.expect(201, 'POST', sessions, { headless });
      const browser = await connect(t, libraries.Playwright, session.connect_url);
      const pages = [browser.contexts()[0].pages()[0], await (await browser.newContext()).newPage()];
      for (const page of pages) {
        for (const [url, name] of [[ofAda, 'ada'], [other, 'nobody'], [ofBob, 'bob'], [indifferent, 'nobody']]) assert.equal(await titleAt(page, url), name);
      }
      await pages[1].context().close();
      assert.deepEqual([[...processesWith(`${password}`).values()].filter((line) => line.includes(home.env.TMPDIR)), home.filesWith(password)], [[], []]);

      await assert.rejects(pages[0].goto(strict), /ERR_BAD_SSL_CLIENT_AUTH_CERT/);
      const desk = await ProtocolConsole.connect(home, { capabilities });
      await desk.control(await home.ask(session.id));
      assert.match((await desk.asked('notice')).explanation, /wants a client certificate.*client_certificates/);

      await home.expect(200, 'DELETE', `${sessions}/${session.id}`);
      await until(() => !fs.readdirSync(home.env.TMPDIR).some((name) => fs.existsSync(`${home.env.TMPDIR}/${name}/home/.pki`)), 'the keys to be removed');
    });
  }

  await t.test('without the setting, a started browser has none of the user’s', async (t) => {
    const home = new Home(t);
    await equip(`${home.env.HOME}/.pki/nssdb`);
    await home.serve();
    const browser = await connect(t, libraries.Playwright, (await home.expect(201, 'POST', sessions)).connect_url);
    assert.equal(await titleAt(browser.contexts()[0].pages()[0], other), 'nobody');
  });

  await t.test('one that cannot be used is named, and no browser starts', async (t) => {
    for (const [entries, cause] of [
      [[{ ...bob, password_file: undefined }], /password is wrong/],
      [[{ ...ada, key_file: at('bob.key') }], /another certificate/],
      [[{ ...ada, file: at('missing.pem') }], /missing\.pem/],
      [[ada, { origin: other, file: at('twin.pem'), key_file: at('twin.key') }], /could not tell it from another/],
    ]) {
      const home = await new Home(t, { client_certificates: entries }).serve();
      const { status, body } = await home.call('POST', sessions);
      assert.notEqual(status, 201);
      assert.match(JSON.stringify(body), cause);
      assert.match(JSON.stringify(body), new RegExp(new URL(entries[0].origin).host));
    }
  });

  await t.test('a bad setting is named', async (t) => {
    for (const [value, cause] of [
      [{}, /"client_certificates" must be a list/],
      [[{ ...ada, origin: 'http://intranet.example' }], /"client_certificates\[0\].origin" must be an https URL/],
      [[ada, { origin: other }], /"client_certificates\[1\].file" is required/],
      [[ada, ada], /has a certificate already/],
      [[{ ...ada, password }], /"client_certificates\[0\].password" is not a setting/],
    ]) {
      const { code, stderr } = await new Home(t, { client_certificates: value }).ctl(['serve', '--listen', '127.0.0.1:0']);
      assert.notEqual(code, 0);
      assert.match(stderr, cause);
    }
  });

  await t.test('the operator can get an attached browser past its chooser', async (t) => {
    const HOME = temporaryFolder(t);
    await equip(`${HOME}/.pki/nssdb`);
    const [home, browser] = await Promise.all([new Home(t).serve(), startBrowser(t, { env: { HOME } })]);
    const [page] = browser.playwright.contexts()[0].pages();
    const desk = await ProtocolConsole.connect(home, { capabilities });
    await desk.control(await home.ask('job', { cdp_url: browser.cdpUrl }));
    desk.send({ type: 'navigate', to: 'url', url: other });
    const notice = await desk.asked('notice');
    assert.deepEqual([notice.origin, notice.remedy], [other, 'Go on without a certificate']);
    await desk.answer();
    await until(async () => (await page.title()) === 'nobody');
  });
});
