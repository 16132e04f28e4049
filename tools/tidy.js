// Runs clang-tidy on every C++ source, one for each core. It takes seconds a file, so a file is skipped
// if it has passed before with the same text, project headers, flags, checks and clang-tidy.
// Usage: node tools/tidy.js BUILD_FOLDER
import { execFile, execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';

// From version 22 it skips the declarations of system headers, which makes it four times as fast here.
const tidy = 'clang-tidy-22';
const root = process.cwd();
const build = path.resolve(process.argv[2]);
const passed = path.join(process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), '.cache'), 'baton-tidy');
const tooling = execFileSync(tidy, ['--version'], { encoding: 'utf8' }) + fs.readFileSync('.clang-tidy', 'utf8');

/** @typedef {{file: string, command: string, directory: string}} Unit */

/**
 * A file's text, followed by that of the project's headers that it includes.
 * @param {string} file
 * @param {Set<string>} seen
 * @returns {string}
 */
function textWithHeaders(file, seen = new Set()) {
  if (seen.has(file) || !fs.existsSync(file)) return '';
  seen.add(file);
  const text = fs.readFileSync(file, 'utf8');
  return text + [...text.matchAll(/^#include "(.+)"/gm)].map(([, header]) => textWithHeaders(header, seen)).join('');
}

/** @param {Unit} unit */
function stampOf(unit) {
  const own = unit.file.startsWith(path.join(root, 'tests')) ? fs.readFileSync('tests/.clang-tidy', 'utf8') : '';
  const inputs = tooling + own + unit.command.replaceAll(root, '') + textWithHeaders(unit.file);
  return path.join(passed, createHash('sha256').update(inputs).digest('hex'));
}

/**
 * The build compiles several sources as one unit, but each is checked by itself.
 * @param {Unit} unit
 * @returns {Unit[]}
 */
function sourcesOf(unit) {
  if (!unit.file.includes('/Unity/')) return [unit];
  const files = [...fs.readFileSync(unit.file, 'utf8').matchAll(/^#include "(.+)"/gm)].map(([, file]) => file);
  return files.map((file) => ({ ...unit, file, command: unit.command.replace(/ -o .*/, ` -c ${JSON.stringify(file)}`) }));
}

/** @type {Unit[]} */
const all = JSON.parse(fs.readFileSync(path.join(build, 'compile_commands.json'), 'utf8'));
const units = all
  .flatMap(sourcesOf)
  .filter((unit) => !unit.file.startsWith(build))
  // clang cannot read g++'s precompiled header. Without it, a missing #include shows too.
  .map((unit) => ({ ...unit, command: unit.command.replace(/-include (".*?"|\S+)/, '') }));
const database = path.join(build, 'tidy');
fs.mkdirSync(database, { recursive: true });
fs.mkdirSync(passed, { recursive: true });
fs.writeFileSync(path.join(database, 'compile_commands.json'), JSON.stringify(units));

const waiting = units.filter((unit) => !fs.existsSync(stampOf(unit)));
console.log(`clang-tidy: ${waiting.length} of ${units.length} files to check`);

async function work() {
  for (let unit; (unit = waiting.shift()); ) {
    const stamp = stampOf(unit);
    try {
      await promisify(execFile)(tidy, ['--quiet', '-p', database, unit.file], { maxBuffer: 1 << 26 });
      fs.writeFileSync(stamp, '');
    } catch (error) {
      const { stdout, message } = /** @type {Error & {stdout?: string}} */ (error);
      console.error(stdout || message);
      process.exitCode = 1;
    }
  }
}
await Promise.all(Array.from({ length: os.availableParallelism() }, work));
