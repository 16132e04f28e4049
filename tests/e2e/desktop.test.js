// The console among the other programs of a desktop.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sessions } from '../support/broker.js';
import { startBrowser, startSite, targetIdOf } from '../support/browser.js';
import { Desktop, busNameTaken, colours } from '../support/desktop.js';
import { program, run, until } from '../support/processes.js';
import { startBareConsole, startWindowScene } from '../support/scene.js';

const exactly = { tolerance: 0 };
const startAgain = (t, { home, desktop }, ...args) => run(t, program('baton'), args, { ...home.env, ...desktop.session });

test('a second start raises the first window, and a link opens its request without taking it', async (t) => {
  const scene = await startWindowScene(t);
  const { home, desktop, browser, site, ask } = scene;
  await ask({ urgency: 'high' });
  await desktop.shows(colours.page);
  const other = await browser.open(`${site}/sign-in?other`);
  await other.evaluate(() => (document.body.style.background = '#a0e0ff'));
  const linked = await ask({ page_url: '?other' });

  await desktop.xdotool('getactivewindow', 'windowminimize');
  await desktop.hides(colours.page);
  assert.equal((await startAgain(t, scene, `baton://takeover/${linked.takeover_id}`)).code, 0);
  await desktop.shows(colours.account);
  assert.equal((await home.get(linked)).status, 'pending');
});

test('--attach shows a browser, Take over steps in, and quitting names the session and asks', async (t) => {
  const browser = await startBrowser(t);
  const page = await browser.open(`${await startSite(t)}/sign-in`);
  const { home, desktop, window } = await startBareConsole(t, { args: ['--attach', browser.cdpUrl] });
  await desktop.shows(colours.page);
  // The button is the last thing on its row, and the focus ring of the list has its colour too.
  const { left, top, width } = await desktop.shows(colours.primary, exactly);
  await desktop.click({ x: left + width - 20, y: top + 15 });
  await desktop.shows(colours.inControl, exactly);
  await desktop.clickOn(page.getByLabel('Email'));
  await desktop.type('stepped in');
  await desktop.keys('ctrl+Return');
  await desktop.hides(colours.inControl);
  assert.equal(await page.getByLabel('Email').inputValue(), 'stepped in');

  await desktop.keys('alt+F4');
  await until(async () => (await desktop.activeTitle()).startsWith('Quit Baton?'));
  await desktop.keys('Escape');
  await until(async () => (await desktop.activeTitle()) === 'Baton');
  await home.expect(200, 'GET', sessions);
  await desktop.keys('alt+F4');
  await until(async () => (await desktop.activeTitle()).startsWith('Quit Baton?'));
  await desktop.keys('alt+q');
  assert.equal(await window.exited, 0);
  assert.equal(await page.title(), 'Sign in');
});

test('with a tray the window closes into it, and a request shows as a count and a notification', async (t) => {
  const [trayColour, badge] = [0x00ff00, 0xb92a1a];
  const { home, desktop } = await startBareConsole(t, {
    async before(each) {
      each.launch('trayer', ['--height', '64', '--transparent', 'true', '--alpha', '0', '--tint', '0x00ff00']);
      each.launch('dunst', []);
      await Promise.all([each.shows(trayColour), busNameTaken(t, each.env, 'org.freedesktop.Notifications')]);
    },
  });
  const monitor = desktop.launch('dbus-monitor', ['member=Notify']);
  await until(() => monitor.stdout.includes('NameLost'));
  await desktop.keys('alt+F4');
  await desktop.hides(0xffffff);

  const browser = await startBrowser(t);
  await browser.open(`${await startSite(t)}/sign-in`);
  await home.expect(201, 'POST', '/api/agents/%3Cb%3Ebot/browser/job/takeover', { reason: 'Enter the code', cdp_url: browser.cdpUrl });
  await until(() => /"Enter the code"\s+string "&lt;b&gt;bot · 127/.test(monitor.stdout));
  await until(async () => (await desktop.run('dunstctl', 'count', 'displayed')) === '1');
  await desktop.shows(badge, { run: 8 });
  await desktop.run('dunstctl', 'action');
  await desktop.shows(colours.page);

  // The service would keep an urgent one for ever.
  const displayed = (count) => until(async () => (await desktop.run('dunstctl', 'count', 'displayed')) === count);
  const urgent = await home.ask((await home.expect(201, 'POST', sessions)).id, { urgency: 'high' });
  await until(() => monitor.stdout.includes('"Sign in"'));
  await displayed('1');
  await home.expect(200, 'DELETE', urgent.route);
  await displayed('0');
});

test('the desktop hears of a request that nobody takes and of a timeout for the admin, with a sound if asked', async (t) => {
  const { home, desktop } = await startBareConsole(t, { settings: { notification_sound: true } });
  await home.expect(200, 'PUT', '/api/notifications', { untaken_after: 0.2 }, home.endpoint.admin_token);
  // A console learns that time as it connects.
  const monitor = desktop.launch('dbus-monitor', ['member=Notify']);
  await until(() => monitor.stdout.includes('NameLost'));
  await desktop.openConsole(home, ['--broker', home.endpoint.url]);
  await home.ask((await home.expect(201, 'POST', sessions)).id, { timeout: 2, on_timeout: 'notify-admin' });
  await until(() => /"Sign in"[^]*"Still waiting: Sign in"[^]*"Timed out: Sign in"[^]*"sound-name"/.test(monitor.stdout));
});

test('the console follows the system’s colour scheme', async (t) => {
  const { desktop } = await startBareConsole(t);
  const announce = (scheme) =>
    desktop.run('dbus-send', '/org/freedesktop/portal/desktop', 'org.freedesktop.portal.Settings.SettingChanged',
      'string:org.freedesktop.appearance', 'string:color-scheme', `variant:uint32:${scheme}`);
  const wide = { tolerance: 0, run: 1000 };
  await desktop.shows(0xffffff, wide);
  await until(async () => (await announce(1), desktop.find(0x1b1f27, wide)));
  await announce(2);
  await desktop.shows(0xffffff, wide);
});

test('the first window fits a small screen, with its title bar', async (t) => {
  const { desktop } = await startBareConsole(t, { screen: '1300x780' });
  const height = Number((await desktop.xdotool('getactivewindow', 'getwindowgeometry')).match(/\d+x(\d+)/)[1]);
  await until(() => desktop.find(0xffffff, { tolerance: 0, run: 1000 })?.top + height <= 780, `room for ${height} pixels under the title bar`);
});

test('--broker works another home’s queue, and quitting puts back what it held', async (t) => {
  const { home, desktop, window, ask } = await startWindowScene(t);
  await window.kill('SIGTERM');
  const env = { BATON_HOME: `${home.env.HOME}/elsewhere`, BATON_TOKEN: await home.addToken('desk-7', 'operator') };
  const remote = await desktop.openConsole(home, ['--broker', home.endpoint.url], env);
  const takeover = await ask();
  await desktop.takeNext();
  assert.equal((await home.get(takeover)).operator, 'desk-7');
  await desktop.keys('alt+F4');
  assert.equal(await remote.exited, 0);
  assert.equal((await home.get(takeover)).status, 'pending');
});

test('the inspector opens DevTools on a page', async (t) => {
  const desktop = await Desktop.start(t);
  const browser = await startBrowser(t, { flags: ['--remote-allow-origins=devtools://devtools'] });
  const page = await browser.open(`${await startSite(t)}/sign-in`);
  await page.evaluate(() => console.log('%cDevTools shows this', 'background: #a0e0ff; padding: 20px'));
  desktop.launch(program('baton-inspector'), [browser.wsUrl.replace(/browser\/.*/, `page/${await targetIdOf(page)}`)]);
  await until(async () => (await desktop.activeTitle()) === 'Baton inspector');
  await until(async () => (await desktop.keys('ctrl+grave'), desktop.find(colours.account)));
  
});
