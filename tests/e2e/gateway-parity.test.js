import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { sessions } from '../support/broker.js';
import { startBrowser } from '../support/browser.js';
import { libraries, startGateway } from '../support/gateway.js';
import { temporaryFolder, until } from '../support/processes.js';
import { startShop } from '../support/shop.js';

const next = (emitter, name) => new Promise((happened) => emitter.once(name, happened));

const particular = {
  Playwright: {
    upload: (page, file) => page.setInputFiles('#file', file),
    async download(browser, page) {
      const [download] = await Promise.all([next(page, 'download'), page.click('#report')]);
      return fs.readFileSync(await download.path(), 'utf8');
    },
    async trace(browser, page) {
      await browser.startTracing(page);
      await page.reload();
      return browser.stopTracing();
    },
  },
  Puppeteer: {
    upload: async (page, file) => (await page.$('#file')).uploadFile(file),
    async download(browser, page, downloadPath) {
      await page.browserContext().setDownloadBehavior({ policy: 'allow', downloadPath });
      await page.click('#report');
      return until(() => fs.readFileSync(path.join(downloadPath, 'report.csv'), 'utf8'));
    },
    async trace(browser, page) {
      await page.tracing.start();
      await page.reload();
      return page.tracing.stop();
    },
  },
};

async function scenario(t, name, url, shop) {
  const [library, own, folder] = [libraries[name], particular[name], temporaryFolder(t)];
  const browser = await library.connect(url);
  const [context, other] = [await library.newContext(browser), await library.newContext(browser)];
  const [page, apart] = [await context.newPage(), await other.newPage()];
  const seen = { logs: [] };
  page.on('console', (message) => message.type() === 'log' && seen.logs.push(message.text()));
  await library.route(page, (address) => address.endsWith('/stub') && 'stubbed');
  await page.exposeFunction('twice', (number) => 2 * number);
  await Promise.all([page.goto(`${shop.url}/shop`), apart.goto(`${shop.url}/account`)]);

  await page.type('#name', 'Zoë 密');
  seen.typed = await page.$eval('#name', (field) => field.value);
  seen.routed = await page.evaluate(() => fetch('/stub').then((response) => response.text()));
  seen.binding = await page.evaluate('console.log("hello", 1), twice(21)');
  await page.evaluate('document.cookie = "a=1"');
  await until(async () => (await context.cookies()).length);
  seen.cookies = [(await context.cookies()).map((cookie) => cookie.name), await other.cookies()];
  const frame = await until(() => page.frames().find((each) => each.url().includes('localhost')));
  await frame.type('[name=email]', 'framed');
  seen.frame = await frame.$eval('[name=email]', (field) => field.value);
  const [worker] = await Promise.all([next(page, name === 'Playwright' ? 'worker' : 'workercreated'), page.evaluate('void new Worker("/worker.js")')]);
  seen.worker = await until(() => worker.evaluate('self.answer'));
  page.once('dialog', (dialog) => dialog.accept(`${dialog.message()} Ada`));
  await page.click('#ask');
  seen.dialog = await page.title();
  fs.writeFileSync(path.join(folder, 'up.txt'), 'uploaded');
  await own.upload(page, path.join(folder, 'up.txt'));
  seen.upload = await page.$eval('#file', (field) => field.files[0].text());
  seen.download = await own.download(browser, page, folder);
  const large = '"\\é'.repeat(2_000_000);
  seen.large = (await page.evaluate((text) => text + text, large)) === large + large;
  seen.picture = Buffer.from(await page.screenshot()).toString('latin1', 1, 4);
  seen.failure = await page.evaluate('missing()').catch((error) => error.message.match(/missing is not defined/)[0]);
  seen.traced = JSON.parse(Buffer.from(await own.trace(browser, page))).traceEvents.length > 0;
  const [popup] = await Promise.all([next(page, 'popup'), page.click('#popup')]);
  seen.popup = await until(() => popup.$eval('h1', (heading) => heading.textContent));
  seen.pages = (await context.pages()).length;
  await Promise.all([context.close(), other.close()]);
  await library.disconnect(browser);
  return seen;
}

for (const name of Object.keys(libraries)) {
  test(`${name} gets the same results directly and through the gateway`, async (t) => {
    const [{ home, url }, own, shop] = await Promise.all([startGateway(t), startBrowser(t), startShop(t)]);
    await own.playwright.close();
    const direct = await scenario(t, name, own.wsUrl, shop);
    assert.deepEqual(
      [direct.typed, direct.routed, direct.binding, direct.dialog, direct.download, direct.large, direct.pages],
      ['Zoë 密', 'stubbed', 42, 'Name? Ada', 'a,b\n1,2\n', true, 2],
    );
    assert.deepEqual(await scenario(t, name, url, shop), direct);
    const attached = await home.expect(201, 'POST', sessions, { cdp_url: own.cdpUrl });
    assert.deepEqual(await scenario(t, name, attached.connect_url, shop), direct);
  });
}
