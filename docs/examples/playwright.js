// Usage: BATON_URL=... BATON_TOKEN=... node playwright.js URL
import { chromium } from 'playwright-core';

const { BATON_URL, BATON_TOKEN } = process.env;
const browser = await chromium.connectOverCDP(`${BATON_URL}/cdp/new?token=${BATON_TOKEN}`);
const [page] = browser.contexts()[0].pages();
await page.goto(process.argv[2]);

const cdp = await page.context().newCDPSession(page);
const result = await new Promise((resolve, reject) => {
  cdp.once('Cloudflare.handoffComplete', resolve);
  cdp.send('Cloudflare.handoff', { instructions: 'Please sign in' }).catch(reject);
});
if (!result.success) throw new Error(result.reason);

await page.waitForLoadState();
console.log(await page.title());
await browser.close();
