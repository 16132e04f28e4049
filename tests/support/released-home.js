// The home that the released programs wrote. tests/fixtures/write-released-home.js says what is in it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { Home } from './broker.js';
import { run, temporaryFolder } from './processes.js';

export const archiveFile = fileURLToPath(new URL('../fixtures/released-home.tar.gz', import.meta.url));
export const answersFile = fileURLToPath(new URL('../fixtures/released-home.json', import.meta.url));
export const keyFileName = 'released.key';

/** What the release stored in the clear. */
export const released = {
  remark: 'Taxi to the airport',
  answer: 'Whiskers-the-third',
  erased: 'wrong-field-Hunter2',
  agentSaid: 'The account is ops-shared-7',
  operatorSaid: 'The password is Tr0ub4dor&3',
  path: '/reset/9f86d081884c7d659a2feaa0c55ad015/done;jsessionid=5F2A7C90B1D34E68',
};

/**
 * Puts the key where the home's next broker finds it.
 * @param {Home} home
 */
export function provideKey(home) {
  home.env.CREDENTIALS_DIRECTORY ??= temporaryFolder(home.t);
  fs.writeFileSync(path.join(home.env.CREDENTIALS_DIRECTORY, keyFileName), 'the key of the released test home', { mode: 0o600 });
  return home;
}

/**
 * Gives a copy of the home, with no key and no broker yet, and the answers that the release gave about it.
 * @param {import('node:test').TestContext} t
 */
export async function unpackReleasedHome(t) {
  const home = new Home(t);
  home.env.CREDENTIALS_DIRECTORY = temporaryFolder(t);
  const { code, stderr } = await run(t, 'tar', ['--extract', '--no-same-owner', '--file', archiveFile, '--directory', home.folder], process.env);
  assert.equal(code, 0, stderr);
  return { home, ...JSON.parse(fs.readFileSync(answersFile, 'utf8')) };
}
