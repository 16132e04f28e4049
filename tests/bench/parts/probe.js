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

/**
 * How crisp the probe's text is on screen: the mean square of the step in brightness from one pixel to the next. Blur lowers
 * it. The text is alike throughout, so it hardly matters how far the page has scrolled.
 */
export function sharpnessOf(desktop, { lamp }) {
  const area = { left: lamp.left + 3 * lamp.width, top: lamp.top, width: 7 * lamp.width, height: 6 * lamp.height };
  const pixels = desktop.pixelsIn(area);
  let sum = 0;
  for (let green = 5; green < pixels.length; green += 4) sum += (pixels[green] - pixels[green - 4]) ** 2;
  return sum / (area.width * area.height);
}
