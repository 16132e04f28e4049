import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { test } from 'node:test';
import { Home, sessions } from '../support/broker.js';
import { chromiumPath, listen } from '../support/browser.js';
import { Desktop } from '../support/desktop.js';
import { RawClient } from '../support/gateway.js';
import { temporaryFolder, until } from '../support/processes.js';
import { secretsUnder } from '../support/secret-search.js';

for (const [kind, headless] of [['with no window', true], ['on a private display', undefined], ['on the desktop', false]]) {
  test(`the profile of a started browser ${kind} holds no form contents`, async (t) => {
    // Chromium delays its writes, and makes them all when it quits. The broker would kill it first and remove its
    // profile, so it runs out of the broker's reach, on a copy of the profile that the broker has prepared.
    const folder = temporaryFolder(t);
    const [wrapper, copy, quit] = ['chromium', 'profile', 'quit'].map((name) => path.join(folder, name));
    const script = `#!/bin/sh
      cp -r "$TMPDIR/profile" '${copy}'
      for flag; do shift; case $flag in --user-data-dir=*) flag='--user-data-dir=${copy}';; esac; set -- "$@" "$flag"; done
      setsid sh -c '"$@"; touch "$0"' '${quit}' '${chromiumPath}' "$@" 2>/dev/null`;
    fs.writeFileSync(wrapper, script, { mode: 0o700 });
    const server = http.createServer(async (request, response) => {
      if (request.url === '/favicon.ico') return response.setHeader('content-type', 'image/svg+xml').end('<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"><rect width="9" height="9"/></svg>');
      const fields = '<input name="user"><input name="email" type="email"><textarea name="note"></textarea><input name="password" type="password">';
      const echo = request.url + Buffer.concat(await request.toArray());
      response.setHeader('content-type', 'text/html').end(`${echo}<form action="/sent" method="${request.url.slice(1)}">${fields}<button>Send</button></form>`);
    });
    const display = headless === false ? (await Desktop.start(t)).session : {};
    const [home, host] = await Promise.all([new Home(t, { chromium: wrapper }).serve(display), listen(t, server)]);
    const client = await RawClient.connect(t, (await home.expect(201, 'POST', sessions, { headless })).connect_url);

    for (const method of ['post', 'get', 'unsent']) {
      const page = await client.open(`http://${host}/${method}`);
      await page.evaluate('localStorage.kept = "keptByTheSite"');
      for (const name of ['user', 'email', 'note', 'password']) {
        await page.evaluate(`document.forms[0].${name}.focus()`);
        await page.call('Input.insertText', { text: `plantedInForm.${name}@example.com` });
      }
      await page.evaluate(method === 'unsent' ? 'location = "/sent"' : 'document.querySelector("button").click()');
      await until(() => page.evaluate('location.pathname === "/sent" && document.readyState === "complete"'));
    }
    assert.deepEqual(secretsUnder(copy, { typed: 'plantedInForm' }), []);
    client.send('Browser.close');
    await until(() => fs.existsSync(quit), 'Chromium to quit', 60_000);
    assert.deepEqual(secretsUnder(copy, { typed: 'plantedInForm' }), []);
    assert.notDeepEqual(secretsUnder(copy, { stored: 'keptByTheSite' }), []);
    // No search sees into the encrypted ones, though their key is a constant.
    assert.deepEqual(fs.readdirSync(`${copy}/Default`).filter((name) => /^Sessions/.test(name) && fs.statSync(`${copy}/Default/${name}`).size), []);
  });
}
