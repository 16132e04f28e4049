// Large valid states, and a home whose vault needs no keyring.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { Home } from './broker.js';

/** @param {import('node:test').TestContext} t */
export function homeWithKeyFile(t) {
  const home = new Home(t);
  const file = path.join(home.env.HOME, 'key');
  fs.writeFileSync(file, randomBytes(32).toString('base64'), { mode: 0o600 });
  fs.writeFileSync(path.join(home.folder, 'settings.json'), JSON.stringify({ vault_key_file: file }));
  return home;
}

/**
 * A JSON list of about `size` bytes.
 * @param {number} size
 * @param {(i: number) => object} make
 */
function listOf(size, make) {
  const items = [];
  for (let left = size; left > 0; left -= items.at(-1).length + 1) items.push(JSON.stringify(make(items.length)));
  return `[${items}]`;
}

/** @param {string} members */
const inOrigin = (members) => `{"cookies":[],"origins":[{"origin":"https://app.example.com",${members}}]}`;

/**
 * Each gives the text of a state of about so many bytes.
 * @type {Record<string, (size: number) => string>}
 */
export const largeStates = {
  cookies(size) {
    const value = 'v'.repeat(size / 100_000 - 150);
    const cookie = (i) => ({ name: `c${i}`, value, domain: `s${i % 500}.example.com`, path: '/', expires: 4e9, httpOnly: true, secure: true, sameSite: 'Lax', priority: 'Medium' });
    return `{"cookies":${listOf(size, cookie)},"origins":[]}`;
  },
  'localStorage items': (size) => inOrigin(`"localStorage":${listOf(size, (i) => ({ name: `key-${i}`, value: `{"seen":${i},"tag":"news"}` }))}`),
  'IndexedDB records'(size) {
    const records = listOf(size, (i) => ({ key: i, value: { read: true, tags: [i % 7, 'a'] } }));
    return inOrigin(`"localStorage":[],"indexedDB":[{"name":"mail","version":1,"stores":[{"name":"all","autoIncrement":false,"indexes":[],"records":${records}}]}]`);
  },
};
