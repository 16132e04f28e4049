// Plants secrets in every way by which one could get into a takeover's recording, chat or address.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import { listen, targetIdOf } from './browser.js';
import { boxesIn } from './live.js';

/** What the operator types or chooses. None is named by the request, so no disk, agent or console may get one. */
export const typedSecrets = {
  shownPassword: 'Kastanie&Moos 41',
  twinPassword: 'Lupine/Farn+77',
  apiKey: 'sk-live-Zq81mVx0Tb5LwN3e',
  recoveryPhrase: 'orbit velvet canyon ladder mimic fossil',
  nationalId: '756.9217.0769.85',
  securityAnswer: 'Mrs Tibbleworth',
  erasedPassword: 'wrong-field-Pa55!',
  editorText: 'the vault opens with 8 turns left',
  chosen: 'blood-group-AB-negative',
};

/** What the site puts in its address or on its page. No disk or agent may get one from Baton. */
export const siteSecrets = {
  resetToken: 'c1f7a09be4d2483f9a6e5b70d8c3e214',
  sessionParameter: 'node0x7k2m9q4w1z8',
  shownKey: 'Hq3Vn8Rt-2LmZ7cXw',
};

/** The agent and the console read these. They must reach no disk in the clear. */
export const chatSecrets = {
  agentSaid: 'the password is Gurke#Salat 9',
  operatorSaid: 'backup code 5512-8830-ZZ',
};

/**
 * Serves pages/planted.html at any path, and gives its address.
 * @param {import('node:test').TestContext} t
 */
export async function startPlantedSite(t) {
  const page = fs.readFileSync(new URL('pages/planted.html', import.meta.url), 'utf8').replace(/{{(\w+)}}/g, (_, name) => ({ ...typedSecrets, ...siteSecrets })[name]);
  return `http://${await listen(t, http.createServer((_, response) => response.setHeader('content-type', 'text/html').end(page)))}`;
}

/**
 * Asks for a person on the planted page, and has the console take it. The page is measured first, so its agent may be paused.
 * @param {{page: import('playwright-core').Page, ask: (request: object) => Promise<any>, desk: import('./console.js').ProtocolConsole, site: string}} scene
 * @param {object} [request]
 */
export async function controlPlantedPage({ page, ask, desk, site }, request) {
  await page.goto(`${site}/form`);
  const boxes = await boxesIn(page);
  const takeover = await ask({ target_id: await targetIdOf(page), ...request });
  const steps = () => desk.messages.filter((message) => message.takeover === takeover.takeover_id).flatMap((message) => message.steps ?? []);
  /** Does something, and gives the step of this type that it adds. */
  async function stepOf(type, act) {
    const last = steps().at(-1)?.number ?? 0;
    await act();
    const isIt = ({ number, details }) => number > last && details.type === type;
    await desk.message(() => steps().some(isIt));
    return steps().findLast(isIt);
  }
  await stepOf('open', () => desk.control(takeover));
  const click = (id) => stepOf('click', () => desk.click(boxes[id].x + 8, boxes[id].y + 8));
  return {
    takeover,
    stepOf,
    click,
    async type(id, text) {
      await click(id);
      return stepOf('type', () => desk.must({ type: 'text', text }));
    },
    async choose(id, option) {
      await desk.click(boxes[id].x + 8, boxes[id].y + 8);
      await desk.asked('select');
      return stepOf('choose', () => desk.answer({ chosen: [option] }));
    },
  };
}

/**
 * Plants all three groups of secrets, and takes a screenshot. It leaves the takeover open, with the console in control.
 * @param {Parameters<typeof controlPlantedPage>[0] & {home: import('./broker.js').Home}} scene
 * @param {object} [request]
 * @returns {Promise<{takeover: any, screenshot: Buffer}>}
 */
export async function plantSecrets(scene, request) {
  const { home, desk } = scene;
  const { takeover, stepOf, click, type, choose } = await controlPlantedPage(scene, request);
  await home.expect(201, 'POST', `${takeover.route}/messages`, { text: chatSecrets.agentSaid });
  await desk.must({ type: 'say', takeover: takeover.takeover_id, text: chatSecrets.operatorSaid });

  await click('show');
  await type('replaced', typedSecrets.shownPassword);
  await click('reveal');
  await type('twin', typedSecrets.twinPassword);
  await type('user', typedSecrets.erasedPassword);
  for (let left = typedSecrets.erasedPassword.length; left > 0; left--) await desk.press('Backspace', { code: 'Backspace', key_code: 8 });
  for (const [id, text] of Object.entries({ api: typedSecrets.apiKey, phrase: typedSecrets.recoveryPhrase, national: typedSecrets.nationalId })) await type(id, text);
  await type('answer', typedSecrets.securityAnswer);
  await click('suggestion');
  await type('editor', typedSecrets.editorText);
  await click('preview');
  await choose('group', 1);
  await click('key');

  const screenshot = Buffer.from(await desk.must({ type: 'screenshot' }), 'base64');
  const { details } = await stepOf('navigate', () => click('next'));
  assert.match(details.url, /\/reset\//);
  return { takeover, screenshot };
}
