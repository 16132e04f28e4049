import fs from 'node:fs';
import http from 'node:http';
import { listen, startBrowser, targetIdOf } from '../../support/browser.js';

export const viewport = { width: 1280, height: 720 };
export const lampColours = [0xff00ff, 0x00ff00];

export async function serveProbe(t) {
  const page = fs.readFileSync(new URL('probe.html', import.meta.url));
  const server = http.createServer((request, response) => response.setHeader('content-type', 'text/html').end(page));
  return `http://${await listen(t, server)}/`;
}

/** Opens it in a new browser, whose window really has the viewport's size. */
export async function openProbe(t, url, flags) {
  const browser = await startBrowser(t, { flags });
  const [page] = browser.playwright.contexts()[0].pages();
  await page.goto(url);
  const [targetId, cdp] = [await targetIdOf(page), await browser.playwright.newBrowserCDPSession()];
  const { windowId } = await cdp.send('Browser.getWindowForTarget', { targetId });
  await cdp.send('Browser.setContentsSize', { windowId, ...viewport });
  return { browser, page, targetId };
}

/** Finds the probe page on screen, however a viewer has placed and scaled it. */
export async function findProbe(desktop) {
  const lamp = await desktop.shows(lampColours[0], { tolerance: 40, run: 48 });
  let presses = 0;
  return { lamp, counter: { x: lamp.x + lamp.width, y: lamp.y }, nextColour: () => lampColours[++presses % 2] };
}
