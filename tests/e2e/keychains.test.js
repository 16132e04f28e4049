// One home and one user's keychains, in one desktop session after another, with the real gnome-keyring and kwalletd.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { Home, startBroker } from '../support/broker.js';
import { startBrowser } from '../support/browser.js';
import { Desktop, startBus, startBusDaemon } from '../support/desktop.js';
import { sql } from '../support/history.js';
import { kwalletEnvironment, startKeyring, startKWallet } from '../support/keyring.js';
import { isolatedEnvironment, program, run, start, temporaryFolder, until } from '../support/processes.js';

const desktops = {
  gnome: { XDG_CURRENT_DESKTOP: 'GNOME', DESKTOP_SESSION: 'gnome' },
  plasma5: { XDG_CURRENT_DESKTOP: 'KDE', KDE_FULL_SESSION: 'true', KDE_SESSION_VERSION: '5' },
  plasma6: { XDG_CURRENT_DESKTOP: 'KDE', KDE_FULL_SESSION: 'true', KDE_SESSION_VERSION: '6' },
  service: {},
};
const released = JSON.parse(fs.readFileSync(new URL('../fixtures/released-kwallet-login.json', import.meta.url)));

const save = (home, name, status = 200) => home.expect(status, 'PUT', `/api/states/${name}`, { cookies: [{ name: 'sid', value: name, domain: 'example.com', expires: 4_000_000_000 }] });
const valueOf = async (home, name) => (await home.expect(200, 'GET', `/api/states/${name}`)).cookies[0].value;
const refusalOf = async (home, name) => (await home.expect(503, 'GET', `/api/states/${name}`)).error.message;
const remove = (home, name) => home.expect(200, 'DELETE', `/api/states/${name}`, undefined, home.endpoint.admin_token);
const newSession = async (t) => ({ session: { DBUS_SESSION_BUS_ADDRESS: await startBus(t, isolatedEnvironment(t)) } });

/** Restarts the home's broker with a session's bus and a desktop's variables. */
async function enter(home, { session }, desktop) {
  await home.server?.kill();
  home.variables = { ...session, ...desktops[desktop] };
  await home.serve(home.variables);
}

async function doctorOn(home) {
  const { checks } = JSON.parse((await home.ctl(['doctor', '--json'], home.variables)).stdout);
  return checks.find(({ name }) => name === 'keychain');
}

/** With no browser for `doctor` to start. */
const newHome = (t) => new Home(t, { chromium: '/no/such' });

function addReleasedLogin(home) {
  fs.mkdirSync(`${home.folder}/vault/logins`, { recursive: true });
  fs.writeFileSync(`${home.folder}/vault/logins/${released.file}`, Buffer.from(released.content, 'base64'));
}

test('what is saved under any desktop opens under every other, and in a service', async (t) => {
  const [home, bus] = [newHome(t), await newSession(t)];
  const [keyring, wallet] = await Promise.all([startKeyring(t, bus), startKWallet(t, bus, temporaryFolder(t))]);
  addReleasedLogin(home);
  await wallet.write(released.id, released.key);
  const names = Object.keys(desktops);
  for (const desktop of names) {
    await enter(home, bus, desktop);
    await save(home, desktop);
  }
  for (const desktop of names) {
    await enter(home, bus, desktop);
    assert.deepEqual(await Promise.all([...names, 'crm'].map((name) => valueOf(home, name))), [...names, 'released'], desktop);
    for (const name of names) await save(home, name);
  }
  assert.deepEqual([await keyring.entries(), await wallet.entries()], [2, 3]);
  assert.match((await doctorOn(home)).detail, /^New keys go to GNOME Keyring.*GNOME Keyring holds 2 .*KWallet holds 3 /);

  await remove(home, 'plasma5');
  await enter(home, bus, 'plasma5');
  await remove(home, 'gnome');
  assert.deepEqual([await keyring.entries(), await wallet.entries()], [1, 2]);
  assert.match((await doctorOn(home)).detail, /^New keys go to KWallet/);
});

test('a key that the session does not reach is named with its keychain, and nothing replaces it', async (t) => {
  const [home, user, browser] = [newHome(t), temporaryFolder(t), await startBrowser(t)];
  const [gnome, kde] = [await newSession(t), await newSession(t)];
  const [keyring, wallet] = await Promise.all([startKeyring(t, gnome, user), startKWallet(t, kde, user, { isSecretService: true })]);
  const say = (takeover, text) => home.expect(201, 'POST', `${takeover.route}/messages`, { text });
  const sealed = (count) => until(async () => (await sql(home, ".timeout 60000\nSELECT count(*) FROM journal WHERE list = 'messages';")).trim() === String(count));

  await enter(home, gnome, 'gnome');
  await save(home, 'crm');
  const takeover = await home.ask('job', { cdp_url: browser.cdpUrl });
  await say(takeover, 'One');
  await sealed(1);

  await enter(home, kde, 'service');
  const elsewhere = /The key is in GNOME Keyring, which this session does not reach/;
  assert.match(await refusalOf(home, 'crm'), elsewhere);
  assert.match((await save(home, 'crm', 503)).error.message, elsewhere);
  await say(takeover, 'Two');
  await sealed(2);
  assert.match((await home.expect(503, 'GET', `${takeover.route}/messages`)).error.message, elsewhere);
  const { ok, detail } = await doctorOn(home);
  assert.deepEqual([ok, detail.includes('"crm"'), elsewhere.test(detail)], [false, true, true]);
  // The recordings' new key and this one are in the wallet's own folder, though it is the Secret Service too.
  await save(home, 'bank');
  assert.deepEqual([await keyring.entries(), await wallet.entries()], [2, 2]);

  // At once, so only what it has put on disk is left.
  await save(home, 'shop');
  await wallet.daemon.kill();
  await enter(home, gnome, 'gnome');
  assert.match(await refusalOf(home, 'bank'), /The key is in KWallet, which this session does not reach/);
  await startKWallet(t, gnome, user);
  assert.deepEqual(await Promise.all(['crm', 'bank', 'shop'].map((name) => valueOf(home, name))), ['crm', 'bank', 'shop']);
  assert.deepEqual((await home.expect(200, 'GET', `${takeover.route}/messages`)).messages.map(({ text }) => text), ['One', 'Two']);
});

test('a locked KWallet is asked for its password only for a key that it has', async (t) => {
  const [home, user, bus] = [newHome(t), temporaryFolder(t), await newSession(t)];
  const [, wallet] = await Promise.all([startKeyring(t, bus), startKWallet(t, bus, user)]);
  await enter(home, bus, 'plasma5');
  await save(home, 'bank');
  await wallet.daemon.kill();
  await startKWallet(t, bus, user, { locked: true });
  const monitor = start(t, 'dbus-monitor', ['--session', 'type=method_call,interface=org.kde.KWallet'], { ...home.env, ...bus.session });
  await until(() => monitor.stdout.includes('NameLost'));
  const prompts = () => monitor.stdout.split('member=open\n').length - 1;

  addReleasedLogin(home);
  await enter(home, bus, 'gnome');
  assert.match(await refusalOf(home, 'crm'), /does not have the key\. Baton tried GNOME Keyring, KWallet\..*desktop session in which the key was made/);
  await remove(home, 'crm');
  assert.match((await doctorOn(home)).detail, /KWallet holds 1 /);
  assert.equal(prompts(), 0);

  const waiting = refusalOf(home, 'bank');
  await until(() => prompts() === 1);
  await save(home, 'shop');
  assert.equal(await valueOf(home, 'shop'), 'shop');
  assert.match(await waiting, /may be locked/);
});

test('KWallet is started for a key that it has, and is passed over if it is switched off', async (t) => {
  const [home, user, first] = [newHome(t), temporaryFolder(t), await newSession(t)];
  const wallet = await startKWallet(t, first, user, { password: '' });
  await enter(home, first, 'plasma5');
  await save(home, 'crm');
  await wallet.daemon.kill();

  /** Its bus can start kwalletd, and nothing else. */
  async function startGnome(settings) {
    const env = { ...isolatedEnvironment(t), ...kwalletEnvironment(user, settings) };
    const services = `${env.XDG_RUNTIME_DIR}/services`;
    fs.mkdirSync(services);
    fs.copyFileSync('/usr/share/dbus-1/services/org.kde.kwalletd5.service', `${services}/org.kde.kwalletd5.service`);
    const bus = { session: { DBUS_SESSION_BUS_ADDRESS: (await startBusDaemon(t, env, services)).address } };
    return { ...bus, keyring: await startKeyring(t, bus) };
  }
  await enter(home, await startGnome(), 'gnome');
  assert.equal(await valueOf(home, 'crm'), 'crm');

  const off = await startGnome({ enabled: false });
  await enter(home, off, 'plasma5');
  await save(home, 'bank');
  assert.equal(await off.keyring.entries(), 1);
  assert.match(await refusalOf(home, 'crm'), /The key is in KWallet/);
});

test('a broker finds the bus in its runtime folder, and outlives its keyring and its bus', async (t) => {
  const [home, user] = [newHome(t), temporaryFolder(t)];
  const { address, daemon } = await startBusDaemon(t, home.env);
  const bus = { session: { DBUS_SESSION_BUS_ADDRESS: address } };
  const keyring = await startKeyring(t, bus, user);
  await home.serve({ DBUS_SESSION_BUS_ADDRESS: undefined });
  await save(home, 'crm');
  await keyring.daemon.kill();
  await startKeyring(t, bus, user);
  assert.equal(await valueOf(home, 'crm'), 'crm');

  await daemon.kill();
  await until(async () => /no session bus.*The key is in GNOME Keyring/.test(await refusalOf(home, 'crm')));
});

test("a team's token that the release put into KWallet serves a console under GNOME", async (t) => {
  const [team, desktop, browser, laptop] = await Promise.all([startBroker(t), Desktop.start(t), startBrowser(t), newHome(t)]);
  const [, wallet] = await Promise.all([startKeyring(t, desktop), startKWallet(t, desktop, temporaryFolder(t))]);
  const { url } = team.endpoint;
  const { stdout: hash } = await run(t, 'b2sum', ['--length=256'], laptop.env, fs.realpathSync(laptop.folder));
  await wallet.write(`baton-${hash.slice(0, 8)} team ${url}`, await team.addToken('ann', 'operator'));
  fs.writeFileSync(`${laptop.folder}/team.json`, JSON.stringify({ url, fingerprint: '' }));
  await team.ask('job', { cdp_url: browser.cdpUrl });

  start(t, program('baton'), [], { ...laptop.env, ...desktop.session, ...desktops.gnome });
  await until(async () => (await desktop.activeTitle()) === 'Baton (1)');
  laptop.variables = desktop.session;
  assert.match((await doctorOn(laptop)).detail, /KWallet holds 1 /);
});
