import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as site from '@simplewebauthn/server';
import { Authenticator } from '../support/authenticator.js';
import { ProtocolConsole } from '../support/console.js';
import { colours, Desktop } from '../support/desktop.js';
import { eventually, program, temporaryFolder, until } from '../support/processes.js';
import { startScene } from '../support/scene.js';

const pin = 'planted-pin-ü';
const card = { top: 230, bottom: 700, left: 500 };
const isNative = () => CredentialsContainer.prototype.get === window.original;

/** A page on a name under localhost, which is a secure origin with a parent domain. */
async function startKeyScene(t) {
  const scene = await startScene(t, { at: '/keys' });
  const at = (host) => scene.site.replace('127.0.0.1', host);
  await scene.page.addInitScript(() => (window.original = CredentialsContainer.prototype.get));
  await scene.page.goto(`${at('login.shop.localhost')}/keys`);
  const call = (method, options, frame = scene.page) => frame.evaluate((given) => window.ask(...given), [method, options]);
  return { ...scene, at, call, origin: at('login.shop.localhost'), relayed: (frame = scene.page) => until(async () => !(await frame.evaluate(isNative))) };
}

test('the real console lends its keys to the page', async (t) => {
  const [{ home, page, ask, call, origin, relayed }, desktop] = await Promise.all([startKeyScene(t), Desktop.start(t)]);
  const rpID = 'shop.localhost';
  const folder = temporaryFolder(t);
  const running = await desktop.openConsole(home, [], { LD_PRELOAD: program('../tests/libsocket-keys.so'), SOFT_KEYS: folder });
  await ask();
  await desktop.takeNext();
  await relayed();
  const accounts = {};
  let key;

  /** The card has its blue button only while it waits for the operator. */
  const asks = () => desktop.shows(colours.primary, { tolerance: 0, run: 60, within: card });

  /** Makes the call, agrees to it, does `work`, and gives what the page got. */
  async function ceremony(method, options, work) {
    await desktop.shows(colours.page);
    const outcome = call(method, options);
    await asks();
    const before = key.connections;
    await desktop.keys('Return');
    await until(() => key.connections > before);
    await work();
    return outcome;
  }

  async function enterPin(text = pin) {
    await desktop.copy(text);
    await desktop.shows(colours.primary, { tolerance: 0, run: 380, within: card });
    await desktop.keys('ctrl+v', 'Return');
  }

  async function register(userName, more, work = () => key.touch()) {
    const options = await site.generateRegistrationOptions({ rpName: 'Shop', rpID, userName, authenticatorSelection: { residentKey: 'required' }, ...more });
    const response = await ceremony('create', options, work);
    const { verified, registrationInfo } = await site.verifyRegistrationResponse({ response, expectedChallenge: options.challenge, expectedOrigin: origin, expectedRPID: rpID, requireUserVerification: false });
    assert.ok(verified);
    return (accounts[userName] = { ...registrationInfo, response, userId: options.user.id });
  }

  async function signIn(userName, more, work = () => key.touch()) {
    const options = await site.generateAuthenticationOptions({ rpID, allowCredentials: [{ id: accounts[userName].credentialID }], ...more });
    const response = await ceremony('get', options, work);
    const { verified, authenticationInfo } = await site.verifyAuthenticationResponse({ response, expectedChallenge: options.challenge, expectedOrigin: origin, expectedRPID: rpID, authenticator: { ...accounts[userName], counter: 0 }, requireUserVerification: false });
    assert.ok(verified);
    return { ...authenticationInfo, response };
  }

  await t.test('with no key the page gets its usual error, and the operator goes on', async () => {
    assert.equal(await call('get', await site.generateAuthenticationOptions({ rpID })), 'NotAllowedError');
    await desktop.shows(colours.danger);
    await desktop.keys('x');
    await until(() => page.evaluate(() => window.lastKey === 'x'));
    key = await Authenticator.plugIn(t, folder);
  });

  await t.test('the key stays dark until the operator agrees, and Esc declines', async () => {
    const outcome = call('get', await site.generateAuthenticationOptions({ rpID }));
    await asks();
    await desktop.keys('Escape');
    assert.deepEqual([await outcome, key.connections], ['NotAllowedError', 0]);
  });

  await t.test("a touch registers and signs in, and the key's make is told only if the site asks", async () => {
    const { fmt, aaguid, response } = await register('ada');
    assert.deepEqual([fmt, aaguid, response.clientExtensionResults], ['none', '00000000-0000-0000-0000-000000000000', { credProps: { rk: true } }]);
    const seen = await page.evaluate(({ credential } = window) => [credential instanceof PublicKeyCredential, credential.response instanceof AuthenticatorAttestationResponse, new Uint8Array(credential.response.getPublicKey()).toBase64()]);
    assert.deepEqual(seen, [true, true, key.credentials[0].publicKey.export({ type: 'spki', format: 'der' }).toString('base64')]);
    const attested = await register('bob', { attestationType: 'direct' });
    assert.deepEqual([attested.fmt, attested.aaguid.slice(0, 8)], ['packed', 'babababa']);
    assert.equal((await signIn('ada')).userVerified, false);
  });

  await t.test('a site that takes only EdDSA or RS256 gets that', async () => {
    for (const algorithm of [-8, -257]) {
      await register('cy', { supportedAlgorithmIDs: [algorithm], authenticatorSelection: { residentKey: 'discouraged' }, attestationType: 'direct' });
      const seen = await page.evaluate(({ response } = window.credential) => [response.getPublicKeyAlgorithm(), new Uint8Array(response.getPublicKey()).toBase64()]);
      assert.deepEqual(seen, [algorithm, key.credentials.at(-1).publicKey.export({ type: 'spki', format: 'der' }).toString('base64')]);
      await signIn('cy');
    }
  });

  await t.test('a list longer than the key takes still finds its credential', async () => {
    const list = [...Array(9).keys()].map((each) => ({ id: `unknown${each}` })).concat({ id: accounts.bob.credentialID });
    await signIn('bob', { allowCredentials: list });
    const again = await site.generateRegistrationOptions({ rpName: 'Shop', rpID, userName: 'bob', excludeCredentials: list });
    assert.equal(await ceremony('create', again, () => key.touch()), 'InvalidStateError');
  });

  await t.test('an abort, a timeout, Esc and a navigation each stop the blinking', async () => {
    const options = await site.generateAuthenticationOptions({ rpID });
    const ends = [
      ['AbortError', () => page.evaluate(() => window.aborting.abort())],
      ['NotAllowedError', () => {}, 8000],
      ['NotAllowedError', () => desktop.keys('Escape')],
      ['gone', () => desktop.keys('ctrl+r')],
    ];
    for (const [expected, end, timeout] of ends) {
      const outcome = ceremony('get', { ...options, timeout }, () => until(() => key.blinks).then(end));
      assert.equal(await outcome.catch((error) => (/destroyed/.test(error.message) ? 'gone' : error)), expected);
      await until(() => !key.blinks);
    }
    await until(() => page.evaluate(() => 'ask' in window));
  });

  await t.test('a wrong PIN costs one try, the right one verifies, and an account is chosen', async () => {
    key.pin = pin;
    const { userVerified, response } = await signIn('bob', { allowCredentials: [], userVerification: 'required' }, async () => {
      await enterPin('wrong');
      await desktop.shows(colours.dangerText, { tolerance: 0, run: 1, within: card });
      assert.equal(key.tries, 7);
      await enterPin(pin.normalize('NFD'));
      await key.touch();
      await desktop.shows(colours.selected, { tolerance: 0, run: 300, within: card });
      await desktop.keys('Down', 'Return');
    });
    assert.deepEqual([userVerified, response.response.userHandle], [true, accounts.bob.userId]);
    assert.deepEqual([home.filesWith('planted-pin'), running.stderr.includes('planted')], [[], false]);
    key.pin = undefined;
  });

  await t.test('a credential that shows only with the PIN is found in a long list, and a wrong PIN still costs one try', async () => {
    key.pin = pin;
    key.credentials[1].needsPin = true;
    const allowCredentials = [...Array(9).keys()].map((each) => ({ id: `unknown${each}` })).concat({ id: accounts.bob.credentialID });
    await signIn('bob', { allowCredentials }, async () => {
      await enterPin('wrong');
      await desktop.shows(colours.dangerText, { tolerance: 0, run: 1, within: card });
      assert.equal(key.tries, 7);
      await enterPin();
      await key.touch();
    });
  });

  await t.test('the rest of a PIN goes nowhere when the page withdraws its call', async () => {
    await page.evaluate(() => addEventListener('keydown', ({ key }) => (window.typed = (window.typed ?? '') + key)));
    const outcome = await ceremony('get', await site.generateAuthenticationOptions({ rpID }), async () => {
      await desktop.shows(colours.primary, { tolerance: 0, run: 380, within: card });
      await desktop.type('12');
      await page.evaluate(() => window.aborting.abort());
    });
    assert.equal(outcome, 'AbortError');
    await desktop.shows(colours.page);
    await desktop.keys('3', '4', 'Return', 'ctrl+n', 'x');
    assert.equal(await until(() => page.evaluate(() => window.typed?.endsWith('x') && window.typed)), 'x');
    key.pin = undefined;
  });

  await t.test('a key that only speaks U2F signs in', async () => {
    key.u2f = true;
    await signIn('ada');
    key.u2f = false;
  });

  await t.test('of two keys, the one that is touched is used', async () => {
    key.pin = pin;
    const other = await Authenticator.plugIn(t, folder, { pin });
    await signIn('ada', { userVerification: 'discouraged' }, async () => {
      await until(() => other.blinks);
      await key.touch();
      await until(() => !other.blinks);
      await key.touch();
    });
  });
});

test('the broker decides who asks, and for which site', async (t) => {
  const { home, page, ask, at, call, origin, relayed } = await startKeyScene(t);
  const takeover = await ask();
  const desk = await ProtocolConsole.connect(home, { capabilities: ['jpeg', 'security_keys'] });
  const older = await ProtocolConsole.connect(home);
  await desk.control(takeover);
  await older.watch({ takeover: takeover.takeover_id });
  await relayed();
  const optionsFor = (rpId) => ({ challenge: 'AAAA', rpId });

  async function relayedAs(outcome) {
    const { key } = await desk.asked('security_key');
    await desk.answer({ accept: false });
    assert.equal(await outcome, 'NotAllowedError');
    return [key.origin, key.top_origin, key.rp_id];
  }

  async function frameAt(url, attributes) {
    const attached = page.waitForEvent('frameattached');
    await page.evaluate((given) => new Promise((loaded) => document.body.append(Object.assign(document.createElement('iframe'), given, { onload: loaded }))), { src: `${url}/keys`, ...attributes });
    const frame = await attached;
    await relayed(frame);
    return frame;
  }

  await t.test('a wrong relying party reaches no console', async () => {
    for (const rpId of ['bank.localhost', 'localhost', 'hop.localhost', 'other.shop.localhost', 'example.com']) assert.equal(await call('get', optionsFor(rpId)), 'SecurityError', rpId);
    assert.deepEqual(desk.messages.filter(({ kind }) => kind === 'security_key'), []);
    assert.deepEqual(await relayedAs(call('get', optionsFor())), [origin, '', 'login.shop.localhost']);
    assert.deepEqual(older.messages.filter(({ kind }) => kind === 'security_key'), []);
  });

  await t.test("a page that forges the relay's own message gains no origin", async () => {
    await page.evaluate((forged) => {
      const { stringify } = JSON;
      JSON.stringify = (call) => stringify(call.request ? { ...call, request: { ...call.request, origin: forged, top_origin: forged } } : call);
    }, at('bank.localhost'));
    assert.equal(await call('get', optionsFor('bank.localhost')), 'SecurityError');
    assert.deepEqual(await relayedAs(call('get', optionsFor('shop.localhost'))), [origin, '', 'shop.localhost']);
  });

  await t.test("a frame has its own origin, and needs its parent's leave", async () => {
    const allowed = await frameAt(at('pay.localhost'), { allow: 'publickey-credentials-get' });
    assert.equal(await call('get', optionsFor('shop.localhost'), allowed), 'SecurityError');
    assert.deepEqual(await relayedAs(call('get', optionsFor(), allowed)), [at('pay.localhost'), origin, 'pay.localhost']);
    assert.equal(await call('get', optionsFor(), await frameAt(at('ads.localhost'))), 'NotAllowedError');
    assert.equal(await call('get', optionsFor(), await frameAt(origin, { sandbox: 'allow-scripts', allow: 'publickey-credentials-get *' })), 'NotAllowedError');
  });

  await t.test("a page that comes back from the browser's cache has the relay again", async () => {
    const own = await ProtocolConsole.connect(home, { capabilities: ['jpeg', 'security_keys'] });
    const session = await own.must({ type: 'start_browser', url: `${origin}/keys?cached` });
    await own.watch({ takeover: await own.must({ type: 'take_over', session }) });
    await until(() => own.page?.url.endsWith('cached') && !own.page.loading);
    await own.must({ type: 'navigate', to: 'url', url: `${at('other.localhost')}/keys` });
    await until(() => own.page.url.includes('other') && !own.page.loading);
    await own.must({ type: 'navigate', to: 'back' });
    await eventually(() => assert.match(own.page.url, /#relayed$/));
  });

  await t.test("one call at a time; the takeover's end fails it, and leaves the page as it was", async () => {
    const first = call('get', optionsFor());
    await desk.asked('security_key');
    assert.equal(await call('get', optionsFor()), 'OperationError');
    await desk.must({ type: 'complete', takeover: takeover.takeover_id });
    assert.equal(await first, 'NotAllowedError');
    assert.ok(await page.evaluate(isNative));
    await page.reload();
    assert.ok(await page.evaluate(isNative));
  });
});
