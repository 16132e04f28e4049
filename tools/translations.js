// Brings the files of translations/ in line with the source, and fails if a string has no translation.
// Usage: node tools/translations.js [--check]    With --check it changes nothing, and also fails if it would.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const lupdate = '/usr/lib/qt6/bin/lupdate';
// What only programs read: the agents' own interfaces, and the wire.
const forPrograms = /^core\/(api\/(feather\/(?!CodePage)|gateway|history\/Prometheus|takeover\/Re)|drive\/(?!Code)|gateway|http|mcp|protocol)/;
const literals = String.raw`(?:(?:R"\(.*?\)"|"(?:[^"\\\n]|\\.)*")\s*)+`;

/** @param {string[]} patterns */
const filesOf = (...patterns) => execFileSync('git', ['ls-files', '-co', '--exclude-standard', ...patterns], { encoding: 'utf8' }).split('\n').filter((file) => fs.existsSync(file));

/** @param {string} code Neighbouring string literals. */
const textOf = (code) => [...code.matchAll(/R"\((.*?)\)"|"(?:[^"\\]|\\.)*"/g)].map(([quoted, raw]) => raw ?? quoted.slice(1, -1).replace(/\\(.)/g, (_, letter) => (letter === 'n' ? '\n' : letter))).join('');

/** @param {string} text As core/errors/Language.cpp cuts it. */
const sentencesOf = (text) => text.match(/\S.*?([.?…](?=\s)|$)/gm) ?? [];

/** @param {string} file */
function* messagesIn(file) {
  const code = fs.readFileSync(file, 'utf8');
  if (file.endsWith('.html')) return yield* [...code.matchAll(/\[\[(.*?)\]\]/g)].flatMap(([, text]) => sentencesOf(text));
  for (const match of code.matchAll(new RegExp(String.raw`//.*|'(?:[^'\\]|\\.)'|(${literals})`, 'g'))) {
    const statement = code.slice(code.lastIndexOf(';', match.index) + 1, match.index);
    if (!match[1] || /\blog::\w+\([^{]*$|\btr\(\s*$/.test(statement)) continue;
    const text = textOf(match[1]);
    const isProblem = /\binvalid\((?:[^(),]|\([^()]*\))+,\s*(QString\(\s*)?$/.test(statement) && !/^\s*\+/.test(code.slice(match.index + match[0].length));
    if (/\bphrase\(\s*$/.test(statement)) yield* sentencesOf(text);
    else if (isProblem) yield* sentencesOf(`"%1" ${text.replace(/%(\d)/g, (_, place) => `%${Number(place) + 1}`)}.`);
    else if (!file.startsWith('app/')) yield* sentencesOf(text).filter((sentence) => /^["“%A-Z](?=.*[a-z]{2}).* .*(\.|…|\w\?)$/.test(sentence));
  }
}

/** @param {string} file */
function problemsIn(file) {
  const placesOf = (/** @type {string} */ text) => [...new Set(text.match(/%L?\d|{{[\w.]+}}/g))].sort().join();
  return [...fs.readFileSync(file, 'utf8').matchAll(/<source>(.*?)<\/source>.*?<translation(.*?)>(.*?)<\/translation>/gs)].flatMap(([, source, state, translation]) => {
    const forms = translation.includes('<numerusform') ? [...translation.matchAll(/<numerusform>(.*?)<\/numerusform>/gs)].map(([, form]) => form) : [translation];
    if (state || forms.length === 0 || forms.includes('')) return [`has no translation of: ${source}`];
    return forms.some((form) => placesOf(form) !== placesOf(source)) ? [`has other places than its source in: ${source}`] : [];
  });
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'baton-translations-'));
const sentences = new Set(filesOf('core/*.cpp', 'core/*.h', 'app/inspector', 'resources/pages').filter((file) => !forPrograms.test(file)).flatMap((file) => [...messagesIn(file)]));
fs.writeFileSync(`${scratch}/broker.cpp`, [...sentences].sort().map((text) => `QT_TRANSLATE_NOOP("Broker", ${JSON.stringify(text)});\n`).join(''));

for (const file of filesOf('translations/*.ts')) {
  const updated = path.join(scratch, path.basename(file));
  fs.copyFileSync(file, updated);
  const sources = file.includes('broker_') ? [`${scratch}/broker.cpp`] : filesOf('*.cpp', '*.h').filter((each) => !each.startsWith('tests/'));
  // English needs only its plurals.
  const only = file.endsWith('_en.ts') ? ['-pluralonly'] : [];
  execFileSync(lupdate, ['-silent', '-no-obsolete', '-locations', 'none', '-disable-heuristic', 'similartext', '-disable-heuristic', 'number', '-I', '.', ...only, ...sources, '-ts', updated], { stdio: 'inherit' });
  const problems = problemsIn(updated);
  if (!process.argv.includes('--check')) fs.copyFileSync(updated, file);
  else if (fs.readFileSync(updated, 'utf8') !== fs.readFileSync(file, 'utf8')) problems.push('is behind the source. Run ./dev translate');
  for (const problem of problems) console.error(`${file} ${problem}`);
  if (problems.length) process.exitCode = 1;
}
fs.rmSync(scratch, { recursive: true });
