import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sessions } from '../support/broker.js';
import { password } from '../support/browser.js';
import { ProtocolConsole } from '../support/console.js';
import { startScene } from '../support/scene.js';

const statesOf = async (home) => (await home.expect(200, 'GET', '/api/states')).states.map(({ name }) => name);

test('a URL condition survives a restart and a redirect, and the login is saved before the agent hears', async (t) => {
  const { home, page, ask } = await startScene(t, { at: '/sign-in?next=/account', keyring: true });
  const takeover = await ask({ resume_on: { url: '/account' }, save_state: 'billing' });
  await home.server.kill();
  await home.serve();
  assert.equal((await ProtocolConsole.connect(home)).snapshot.takeovers[0].resume_on, 'at /account');
  await page.getByLabel('Password').fill(password);
  await page.keyboard.press('Enter');
  const ended = await home.ended(takeover);
  assert.deepEqual([ended.status, ended.resumed_by, ended.saved_state], ['completed', 'signal', 'billing']);
  assert.equal((await home.expect(200, 'GET', '/api/states/billing')).cookies[0].value, 'ops');
});

test('each kind of locator finds its element, in frames and shadow roots, and no other', async (t) => {
  const { home, page, ask } = await startScene(t, { at: '/framed' });
  await page.frameLocator('iframe').getByLabel('Email').waitFor();
  await page.evaluate(() => {
    const host = document.body.appendChild(document.createElement('div'));
    host.attachShadow({ mode: 'open' }).innerHTML = `<a href="#" aria-label="Sign out">x</a><input placeholder="Find  invoices" value="typed">
      <p data-testid="hello" hidden>Hello</p><p data-testid="hello">Welcome <b>back</b></p>`;
  });
  const holds = [
    [{ by: 'css', selector: 'form button, nav' }],
    [{ by: 'role', role: 'textbox', name: 'email' }],
    [{ by: 'role', role: 'link', name: 'Sign out', exact: true }],
    [{ by: 'text', text: 'welcome BACK' }],
    [{ by: 'placeholder', text: 'find invoices' }],
    [{ by: 'testid', testId: 'hello', at: 'last' }],
    [{ by: 'testid', testId: 'hello', at: 'first' }, 'hidden'],
    [{ by: 'testid', testId: 'hello', at: 0 }, 'attached'],
    [{ by: 'text', text: 'Welcome', exact: true }, 'detached'],
    [{ by: 'text', text: 'typed' }, 'detached'],
    [{ by: 'role', role: 'button', name: 'Sign out' }, 'detached'],
  ];
  for (const [target, until = 'visible'] of holds) {
    const ended = await home.ended(await ask({ resume_on: { target, until }, timeout: 10 }));
    assert.equal(ended.resumed_by, 'signal', JSON.stringify(target));
  }

  const bad = [
    [{}, 'resume_on'],
    [{ target: { by: 'xpath' } }, 'resume_on.target.by'],
    [{ target: { by: 'css', selector: 'a[' } }, 'resume_on.target.selector'],
    [{ target: { by: 'text', text: 'x' }, until: 'gone' }, 'resume_on.until'],
  ];
  for (const [condition, field] of bad) {
    const { error } = await home.expect(400, 'POST', `${sessions}/job/takeover`, { reason: 'x', resume_on: condition });
    assert.equal(error.details.field, field);
  }
});

test('a reload is not the disappearance of an element', async (t) => {
  const { home, site, page, ask } = await startScene(t, { at: '/framed' });
  const field = page.frameLocator('iframe').getByLabel('Password');
  await field.waitFor();
  const takeover = await ask({ resume_on: { target: { by: 'css', selector: '[type=password]' }, until: 'hidden' } });
  for (let i = 0; i < 8; i++) await page.reload();
  assert.equal((await home.get(takeover)).status, 'pending');
  await page.goto(`${site}/input`);
  assert.equal((await home.ended(takeover)).resumed_by, 'signal');
});

test('only a completion saves, the operator has the last word, and a failed save still returns control', async (t) => {
  const { home, keyring, page, ask } = await startScene(t, { keyring: true });
  await page.evaluate(() => (document.cookie = 'user=ann'));
  const desk = await ProtocolConsole.connect(home);
  assert.equal((await home.expect(200, 'DELETE', (await ask({ save_state: 'cancelled' })).route)).saved_state, undefined);
  await home.ended(await ask({ save_state: 'late', timeout: 0.1 }));
  const finish = async (request, name) => {
    const takeover = await ask(request);
    await desk.control(takeover);
    await desk.must({ type: 'save_as', takeover: takeover.takeover_id, name });
    return home.expect(200, 'POST', `${takeover.route}/complete`);
  };
  assert.equal((await finish({ save_state: 'unticked' }, '')).saved_state, undefined);
  assert.equal((await finish({}, 'volunteered')).saved_state, 'volunteered');

  await keyring.daemon.kill();
  const failed = await finish({ save_state: 'lost' }, 'lost');
  assert.deepEqual([failed.status, failed.saved_state], ['completed', undefined]);
  assert.match(failed.save_error, /keychain cannot be used/);
  assert.deepEqual(await statesOf(home), ['volunteered']);
});
