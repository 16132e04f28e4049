import fs from 'node:fs';

/** Collects the values of each measure. */
export class Samples extends Map {
  add(name, ...values) {
    this.set(name, [...(this.get(name) ?? []), ...values]);
  }
}

/** Runs `work` as a subtest, so that the programs which it starts end with it. Gives what it gives. */
export async function apart(t, name, work) {
  const results = [];
  await t.test(name, async (inner) => results.push(await work(inner)));
  if (!results.length) throw new Error(`${name} failed`);
  return results[0];
}

const kibibytes = (file, field) => Number(fs.readFileSync(file, 'utf8').match(new RegExp(`^${field}:\\s+(\\d+)`, 'm'))[1]);

/** In MB. */
export const pss = (pid) => (kibibytes(`/proc/${pid}/smaps_rollup`, 'Pss') * 1024) / 1e6;
export const peakMemory = (pid) => (kibibytes(`/proc/${pid}/status`, 'VmHWM') * 1024) / 1e6;

/** In milliseconds, of a whole process or of one `thread`. */
export function cpuTime(pid, thread) {
  const [user, system] = fs.readFileSync(`/proc/${pid}/${thread ? `task/${thread}/` : ''}stat`, 'utf8').split(') ')[1].split(' ').slice(11);
  return 10 * (Number(user) + Number(system));
}

/** The CPU time of every program that this process has started, and of theirs, in milliseconds by name. */
export function cpuTimeOfChildren() {
  const processes = fs.readdirSync('/proc').filter(Number).flatMap((pid) => {
    try {
      const [, name, rest] = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').match(/\((.*)\) (.*)/);
      const fields = rest.split(' ').map(Number);
      // These four include the children that have ended.
      return [{ pid: Number(pid), name, parent: fields[1], time: 10 * (fields[11] + fields[12] + fields[13] + fields[14]) }];
    } catch {
      return [];
    }
  });
  const below = (pid) => processes.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...below(child.pid)]);
  const times = new Map();
  for (const { name, time } of below(process.pid)) times.set(name, (times.get(name) ?? 0) + time);
  return times;
}
