// Looks for a secret in the forms that it takes on a disk or a wire.
import fs from 'node:fs';
import path from 'node:path';

/**
 * The characters of base64 that depend on these bytes alone, when `before` other bytes of a group precede them.
 * @param {Buffer} bytes
 * @param {number} before
 */
function base64Inside(bytes, before) {
  const whole = Buffer.concat([Buffer.alloc(before), bytes]).toString('base64');
  return whole.slice(Math.ceil((before * 8) / 6), Math.floor(((before + bytes.length) * 8) / 6));
}

/**
 * @param {string | Buffer} secret
 * @returns {[string, Buffer][]} Each form's name and bytes.
 */
export function formsOf(secret) {
  const forms = [['raw', Buffer.from(secret)]];
  if (typeof secret === 'string') {
    forms.push(
      ['JSON', Buffer.from(JSON.stringify(secret).slice(1, -1))],
      ['URL-encoded', Buffer.from(encodeURIComponent(secret))],
      ['form-encoded', Buffer.from(String(new URLSearchParams({ '': secret })).slice(1))],
      ['UTF-16', Buffer.from(secret, 'utf16le')],
      ['UTF-16BE', Buffer.from(secret, 'utf16le').swap16()],
    );
  }
  const encoded = forms.flatMap(([name, bytes]) =>
    [0, 1, 2].flatMap((before) => {
      const text = base64Inside(bytes, before);
      return [[`base64 of ${name}`, Buffer.from(text)], [`base64url of ${name}`, Buffer.from(text.replaceAll('+', '-').replaceAll('/', '_'))]];
    }),
  );
  return [...forms, ...encoded].filter(([, bytes], i, all) => all.findIndex(([, other]) => other.equals(bytes)) === i);
}

/**
 * @param {string | Buffer | object} content Anything else is searched as JSON.
 * @param {Record<string, string | Buffer>} secrets By name.
 * @returns {string[]} Such as `apiKey (base64 of raw)`.
 */
export function secretsIn(content, secrets) {
  const bytes = Buffer.isBuffer(content) ? content : Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));
  return Object.entries(secrets).flatMap(([name, secret]) => formsOf(secret).filter(([, form]) => bytes.includes(form)).map(([form]) => `${name} (${form})`));
}

/**
 * Searches every file below a folder, which running programs may be changing.
 * @param {string} folder
 * @param {Record<string, string | Buffer>} secrets By name.
 * @returns {string[]} Such as `/home/baton.db-wal: apiKey (raw)`.
 */
export function secretsUnder(folder, secrets) {
  return unlessGone(() => fs.readdirSync(folder, { withFileTypes: true })).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) return secretsUnder(file, secrets);
    return entry.isFile() ? unlessGone(() => secretsIn(fs.readFileSync(file), secrets)).map((found) => `${file}: ${found}`) : [];
  });
}

/**
 * @template T
 * @param {() => T[]} read
 */
function unlessGone(read) {
  try {
    return read();
  } catch (error) {
    if (error.code === 'ENOENT') return [];
    throw error;
  }
}
