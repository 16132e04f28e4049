import { test as base, expect } from '@playwright/test';

const test = base.extend({
  browser: [
    async ({ playwright }, use) => {
      const browser = await playwright.chromium.connectOverCDP(process.env.GATEWAY);
      await use(browser);
      await browser.close();
    },
    { scope: 'worker' },
  ],
});

for (const name of ['first', 'second']) {
  test(name, async ({ page }) => {
    await page.goto(`${process.env.SITE}/rotate`);
    await expect(page.locator('h1')).toHaveText('ada');
  });
}
