import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { Readable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { inspect } from 'node:util';

const binaries = process.env.BATON_BIN ?? fileURLToPath(new URL('../../build/release/bin', import.meta.url));
export const program = (name) => path.join(binaries, name);

const buildSettings = program('../CMakeCache.txt');
export const isSanitized = fs.existsSync(buildSettings) && fs.readFileSync(buildSettings, 'utf8').includes('-fsanitize=');
export const isBenchmark = path.basename(path.dirname(process.argv[1] ?? '')) === 'bench';
const slowness = isSanitized ? 4 : 1;

/** Polls until `check` gives something truthy without throwing, and gives that. */
export async function until(check, what = String(check), patience = 20_000) {
  const deadline = Date.now() + patience * slowness;
  for (;;) {
    let last;
    try {
      if ((last = await check())) return last;
    } catch (error) {
      last = error;
    }
    if (Date.now() > deadline) throw new Error(`Gave up waiting for: ${what}\nLast seen: ${inspect(last)}`);
    await delay(20);
  }
}

/** Polls until the assertions in `check` hold. */
export const eventually = (check) => until(async () => (await check(), true), String(check));

const cleanups = new WeakMap();

// A test that is stopped from outside runs no cleanups, and its programs have process groups of their own.
const started = new Set();
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, () => {
    for (const running of started) running.kill();
    process.exit(1);
  });
}

/** Runs `cleanup` after the test, in the reverse order of these calls. */
export function atEnd(t, cleanup) {
  if (!cleanups.has(t)) {
    cleanups.set(t, []);
    t.after(async () => {
      const failures = [];
      for (const each of cleanups.get(t).reverse()) await (async () => each())().catch((error) => failures.push(error));
      if (failures.length) throw failures[0];
    });
  }
  cleanups.get(t).push(cleanup);
}

export function temporaryFolder(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'bt-'));
  atEnd(t, () => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 10 }));
  return folder;
}

/** Whether one of Baton's programs is running with `text` in its environment. */
function anyRunsWith(text) {
  return [...processesWith(binaries).keys()].some((pid) => {
    try {
      return fs.readFileSync(`/proc/${pid}/environ`, 'utf8').includes(text);
    } catch {
      return false;
    }
  });
}

/** Variables that send the sanitizers' reports to files, any of which fails the test. They pass on to a program's children. */
function sanitizerVariables(t) {
  const folder = temporaryFolder(t);
  atEnd(t, async () => {
    // Leaks are reported on exit, and a broker that `batonctl mcp` started outlives it.
    await until(() => !anyRunsWith(folder), "Baton's programs to end");
    const reports = fs.readdirSync(folder).map((name) => `${name}:\n${fs.readFileSync(path.join(folder, name), 'utf8')}`);
    // Printed, because a test that has failed already does not show this error.
    for (const report of reports) console.error(report);
    if (reports.length) throw new Error(`A sanitizer reported a fault in ${fs.readdirSync(folder).join(', ')}`);
  });
  const toFiles = `log_path=${folder}/report:log_exe_name=1`;
  return {
    ASAN_OPTIONS: `${toFiles}:handle_abort=1:handle_sigill=1:include_if_exists=${fileURLToPath(new URL('.', import.meta.url))}%b.asan`,
    UBSAN_OPTIONS: `${toFiles}:print_stacktrace=1`,
    LSAN_OPTIONS: `suppressions=${fileURLToPath(new URL('leaks.supp', import.meta.url))}:print_suppressions=0`,
  };
}

/** An environment that knows nothing of the developer's own session. */
export function isolatedEnvironment(t) {
  const folder = temporaryFolder(t);
  return {
    PATH: process.env.PATH,
    LANG: 'C.UTF-8',
    HOME: folder,
    TMPDIR: folder,
    XDG_RUNTIME_DIR: folder,
    DBUS_SESSION_BUS_ADDRESS: 'disabled:',
    ...(isSanitized && sanitizerVariables(t)),
  };
}

/** Starts a program in a process group of its own, which ends with the test. `input` is text or a stream. */
export function start(t, command, args, env, input) {
  const child = spawn(command, args, { env, detached: true });
  const running = { pid: child.pid, stdout: '', stderr: '', done: false };
  child.stdout.on('data', (text) => (running.stdout += text));
  child.stderr.on('data', (text) => (running.stderr += text));
  child.stdin.on('error', () => {});
  if (input instanceof Readable) input.pipe(child.stdin);
  else child.stdin.end(input);
  running.exited = once(child, 'exit').then(([code, signal]) => {
    running.done = true;
    started.delete(running);
    return code ?? signal;
  });
  running.finished = Promise.all([running.exited, once(child, 'close')]).then(([code]) => ({ ...running, code }));
  started.add(running);
  running.signal = (name) => child.kill(name);
  running.kill = (name = 'SIGKILL') => {
    if (child.pid && !running.done) process.kill(-child.pid, name);
    return running.exited;
  };
  atEnd(t, async () => {
    const impatience = setTimeout(running.kill, 5000 * slowness);
    await running.kill('SIGTERM').finally(() => clearTimeout(impatience));
    child.stdout.destroy();
    child.stderr.destroy();
  });
  return running;
}

/** Runs a program to its end, and gives its code and output. */
export const run = (...args) => start(...args).finished;

/**
 * A port that nothing listens on. It is below the range from which the kernel hands out ports, so a test that runs
 * beside this one cannot be given it meanwhile.
 */
export async function freePort() {
  for (;;) {
    const port = randomInt(20_000, 32_768);
    const server = net.createServer().listen(port, '127.0.0.1');
    try {
      await once(server, 'listening');
    } catch (error) {
      if (error.code === 'EADDRINUSE') continue;
      throw error;
    }
    await new Promise((closed) => server.close(closed));
    return port;
  }
}

/** The command lines, by pid, of the live processes that mention `text`. */
export function processesWith(text) {
  const found = new Map();
  for (const pid of fs.readdirSync('/proc').filter(Number)) {
    try {
      const commandLine = fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');
      if (commandLine.includes(text)) found.set(Number(pid), commandLine);
    } catch {
      // It ended while we looked.
    }
  }
  return found;
}
