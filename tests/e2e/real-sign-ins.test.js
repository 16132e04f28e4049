import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { parse } from '@puppeteer/replay';
import { createChallenge, verifySolution } from 'altcha-lib';
import { authenticator } from 'otplib';
import { replay } from '../../docs/examples/replay.js';
import { sessions } from '../support/broker.js';
import { targetIdOf } from '../support/browser.js';
import { colours } from '../support/desktop.js';
import { connect, libraries } from '../support/gateway.js';
import { formOf, page as html, providerColour, startApp, startOpenId, startSaml } from '../support/identity.js';
import { boxesIn, startAgent, startWindow, takeOnScreen, viewport } from '../support/live.js';
import { temporaryFolder, until } from '../support/processes.js';

const home = (body) => html(colours.page, body);
const welcome = (user) => html(colours.account, `<h1>Welcome, ${user}</h1>`);
const pageFile = (name) => fs.readFileSync(new URL(`../support/pages/${name}.html`, import.meta.url), 'utf8');

async function wallAt({ home, session }, page) {
  const { data } = await home.expect(200, 'POST', `/v1/sessions/${session.id}/observe`, { pageId: await targetIdOf(page) });
  return data.wall.kind;
}

test('sign-ins through the real window, with Playwright paused', async (t) => {
  const agent = await startAgent(t);
  const { page } = agent;
  const desktop = await startWindow(t, agent.home);

  /** The agent opens a page and asks. `wall` is what Baton sees there. `work` is the person's part, and ends at a page that welcomes ada. */
  async function handOff(url, wall, work, measure = () => boxesIn(page)) {
    await page.context().clearCookies();
    await page.goto(url);
    const boxes = await measure();
    assert.equal(await wallAt(agent, page), wall);
    const takeover = await agent.ask({ record_values: [{ by: 'css', selector: 'input, textarea, select' }] });
    const pointOf = await takeOnScreen(desktop);
    await work((id, across) => pointOf(boxes[id], across));
    await desktop.shows(colours.account);
    await desktop.keys('ctrl+Return');
    assert.equal((await agent.home.ended(takeover)).status, 'completed');
    assert.deepEqual([await page.textContent('h1'), await wallAt(agent, page)], ['Welcome, ada', 'none']);
    assert.deepEqual(agent.home.filesWith('planted-password'), []);
    return takeover;
  }

  async function meetsLogin(site) {
    await page.context().clearCookies();
    await page.goto(site);
    await page.click('#redirect');
    await page.waitForSelector('[type=password]');
    assert.equal(await wallAt(agent, page), 'login');
  }

  const atProvider = (link) => async (at) => {
    await desktop.click(at(link));
    await desktop.shows(providerColour);
    await desktop.type('ada\tplanted-password\n');
  };

  await t.test('OpenID Connect, by redirect and in a popup', async (t) => {
    const site = await startOpenId(t, welcome, home);
    await handOff(site, 'none', atProvider('redirect'));
    await handOff(site, 'none', atProvider('popup'));
    await meetsLogin(site);
  });

  await t.test('SAML', async (t) => {
    const site = await startSaml(t, welcome, home);
    await handOff(site, 'none', atProvider('redirect'));
    await meetsLogin(site);
  });

  await t.test('a TOTP code, pasted', async (t) => {
    const [totp, secret] = [authenticator.clone({ window: 1 }), authenticator.generateSecret()];
    const site = await startApp(t, '127.0.0.1', async (_, request) =>
      totp.check((await formOf(request)).first ?? '', secret) ? welcome('ada') : home('<form method="post"><input id="first" name="first" autocomplete="one-time-code"></form>'),
    );
    const code = totp.generate(secret);
    const takeover = await handOff(site, 'code', async (at) => {
      await desktop.copy(code);
      await desktop.click(at('first'));
      await desktop.keys('ctrl+v', 'Return');
    });
    assert.ok(!JSON.stringify(await agent.home.recording(takeover)).includes(code));
  });

  await t.test('ALTCHA in a cross-site frame', async (t) => {
    const hmacKey = 'known to the site';
    const captcha = await startApp(t, 'localhost', async ({ pathname }, _, response) => {
      if (pathname === '/altcha.js') response.setHeader('content-type', 'text/javascript').end(fs.readFileSync(new URL('../../node_modules/altcha/dist/altcha.js', import.meta.url)));
      else if (pathname === '/challenge') response.setHeader('content-type', 'application/json').end(JSON.stringify(await createChallenge({ hmacKey, maxnumber: 1000 })));
      else return home('<script type="module" src="/altcha.js"></script><altcha-widget challengeurl="/challenge"></altcha-widget><script>document.querySelector("altcha-widget").addEventListener("verified", ({ detail }) => parent.postMessage(detail.payload, "*"))</script>');
    });
    const site = await startApp(t, '127.0.0.1', async ({ searchParams }) =>
      searchParams.has('proof') && (await verifySolution(searchParams.get('proof'), hmacKey))
        ? welcome('ada')
        : home(`<iframe src="${captcha}" style="margin: 80px; border: 0"></iframe><script>onmessage = ({ data }) => (location.search = new URLSearchParams({ proof: data }))</script>`),
    );
    await handOff(site, 'captcha', (at) => desktop.click(at('box', 0.5)), async () => ({ box: await page.frameLocator('iframe').getByRole('checkbox').boundingBox() }));
  });

  await t.test('a slider puzzle', async (t) => {
    const site = await startApp(t, '127.0.0.1', ({ pathname }) => (pathname === '/account' ? welcome('ada') : pageFile('slider')));
    await handOff(site, 'captcha', async (at) => {
      const [from, to] = [at('piece'), at('gap')];
      await desktop.xdotool('mousemove', from.x, from.y, 'mousedown', 1);
      for (let step = 1; step <= 10; step++) await desktop.xdotool('mousemove', Math.round(from.x + ((to.x - from.x) * step) / 10), from.y + (step % 3));
      await desktop.xdotool('mouseup', 1);
    });
  });

  await t.test('a long form, whose recording replays', async (t) => {
    const folder = temporaryFolder(t);
    const receipt = 'receipt '.repeat(100_000);
    fs.writeFileSync(path.join(folder, 'taxi.txt'), receipt);
    const claims = [];
    const site = await startApp(t, '127.0.0.1', async (_, request) => {
      if (request.method !== 'POST') return pageFile('claim');
      const form = await new Response(Buffer.concat(await request.toArray()), { headers: request.headers }).formData();
      claims.push({ ...Object.fromEntries(form), receipt: [form.get('receipt').name, (await form.get('receipt').text()) === receipt] });
      return welcome('ada');
    });
    const takeover = await handOff(site, 'none', async (at) => {
      await desktop.click(at('name'));
      await desktop.type('Ada L.\tTaxi, 2 km\nback');
      await desktop.inPopup(at('country'), () => desktop.type('Cr\n'));
      await desktop.inPopup(at('day', 0.92), () => desktop.type('20261130\n'));
      await desktop.inPopup(at('receipt', 0.1), async () => {
        await until(async () => (await desktop.activeTitle()).startsWith('Choose a file'));
        await desktop.type(`${folder}/taxi.txt\n`);
      });
      const [open] = (await agent.home.expect(200, 'GET', '/api/takeovers?status=active')).takeovers;
      const recording = `${sessions}/${open.session}/takeover/${open.takeover_id}/recording?format=recorder`;
      await until(async () => JSON.stringify(await agent.home.expect(200, 'GET', recording, undefined, agent.home.endpoint.admin_token)).includes('taxi.txt'));
      await desktop.click(at('true', 0.5));
      await desktop.click(at('send'));
      await desktop.hides(colours.page);
      await desktop.keys('Return');
    });
    const claim = { name: 'Ada L.', remarks: 'Taxi, 2 km\r\nback', country: 'Croatia', day: '2026-11-30', receipt: ['taxi.txt', true], true: 'on' };
    assert.deepEqual(claims, [claim]);

    const flow = parse(await agent.home.expect(200, 'GET', `${takeover.route}/recording?format=recorder`));
    const puppeteer = await connect(t, libraries.Puppeteer, `${agent.home.endpoint.url.replace('http', 'ws')}/cdp/new?token=${agent.home.endpoint.token}`);
    const fresh = await puppeteer.newPage();
    await replay(flow, fresh, folder);
    assert.deepEqual([claims, fresh.viewport().width], [[claim, claim], viewport.width]);
  });
});
