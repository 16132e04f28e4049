// Returns by itself once the person is in, and saves the login. Connect with &state=example to use it.
// Usage: BATON_URL=... BATON_TOKEN=... node puppeteer.js URL
import puppeteer from 'puppeteer-core';

const { BATON_URL, BATON_TOKEN } = process.env;
const browser = await puppeteer.connect({ browserWSEndpoint: `${BATON_URL.replace('http', 'ws')}/cdp/new?token=${BATON_TOKEN}` });
const page = await browser.newPage();
await page.goto(process.argv[2]);

const cdp = await page.createCDPSession();
const ended = new Promise((resolve) => cdp.once('Cloudflare.handoffComplete', resolve));
await cdp.send('Cloudflare.handoff', {
  instructions: 'Please sign in',
  resume_on: { target: { by: 'text', text: 'Signed in' } },
  save_state: 'example',
});
const result = await ended;
if (!result.success) throw new Error(result.reason);

console.log(await page.title());
await browser.disconnect();
