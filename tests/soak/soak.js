import { setTimeout as delay } from 'node:timers/promises';
import { until } from '../support/processes.js';
import { Dice } from './dice.js';
import { Job, steps } from './job.js';
import { Scene } from './scene.js';

/** How long the work may take to reach a step, or to finish once a fault's cause is gone. */
const patience = 60_000;

/** Waits for `work`, and if that takes too long blames the invariant that fits what the agents are doing. */
async function inTime({ agents, ledger }, work) {
  const timer = setTimeout(() => {
    const invariant = agents.some(({ doing }) => doing === 'asking' || doing === 'waiting') ? 'answered' : 'resumed';
    ledger.require(invariant, false, `The work has not moved on in ${patience / 1000} s`);
  }, patience);
  // A failed soak must not wait for it.
  timer.unref();
  await work.finally(() => clearTimeout(timer));
}

const resumeAll = (scene) => inTime(scene, Promise.all(scene.agents.map((agent) => agent.resume())));

/** Gives each agent a job, lands the fault in the middle of one, and checks what is left. */
async function runFault(scene, { number, fault, step, dice }) {
  const { agents, operators, ledger } = scene;
  const label = `Job ${number}:`;
  const agent = dice.pick(agents.filter(({ browser }) => browser === (fault.browser ?? browser)));
  const jobs = agents.map((each) => new Job(number, label, each, dice));
  for (const each of jobs) scene.jobs.set(each.reason, each);
  const job = jobs[agents.indexOf(agent)];
  job.imports ||= step === 'importing';
  job.saves ||= step === 'ending';
  const [lateness, bystander] = [dice.below(steps[step] + 1), dice.pick(operators)];

  const work = Promise.all(agents.map((each, index) => each.work(jobs[index])));
  work.catch(ledger.fail);
  await inTime(scene, Promise.race([job.reached(step), job.reached('resuming')]));
  if (lateness) await delay(lateness);
  if (!agents.every(({ doing }) => doing === 'nothing')) ledger.tally['faults amid work']++;
  await fault.strike({ scene, dice, agent, operator: job.operator ?? bystander });

  await inTime(scene, work);
  await resumeAll(scene);
  // A request whose answer never reached its agent is still worked, or ends with its browser.
  await until(() => ledger.isQueueEmpty(), 'the queue to empty', patience);
  await ledger.checkNewRequests(label, (name) => fault.loses?.(agents.find((each) => each.name === name), agent));
  await ledger.checkLogins();
}

function describeFailure(scene, where, error) {
  const actors = scene.actors.map(({ name, doing, setback }) => `${name}: ${doing}. Last setback: ${setback ?? 'none'}`);
  const text = [`${where}\n${error.message}`, actors.join('\n'), `The broker's log:\n${scene.machine.lastLogLines}`].join('\n\n');
  return new Error(text, { cause: error });
}

/**
 * Runs `count` faults, each given by `choose(dice, number)`, and fails at the first broken invariant. Gives the
 * `kinds` of fault and the `tally` of the work, as counts.
 */
export async function soak(t, { seed, count, choose, onProgress }) {
  let fail;
  const failed = new Promise((resolve, reject) => (fail = reject));
  failed.catch(() => {});
  const scene = await Scene.start(t, fail);
  const kinds = {};
  let where = `Seed ${seed}, before the first fault`;

  const run = async () => {
    await resumeAll(scene);
    for (let number = 1; number <= count && !scene.agents[0].stopped; number++) {
      const dice = new Dice(seed, number);
      const [fault, step] = [choose(dice, number), dice.pick(Object.keys(steps))];
      where = `Seed ${seed}, fault ${number}: ${fault.kind}, while ${step}`;
      await runFault(scene, { number, fault, step, dice });
      kinds[fault.kind] = (kinds[fault.kind] ?? 0) + 1;
      onProgress?.(number);
    }
    where = `Seed ${seed}, after the last fault`;
    await scene.ledger.checkAllRequests();
  };
  await Promise.race([failed, run()]).catch((error) => Promise.reject(describeFailure(scene, where, error)));
  return { kinds, tally: scene.ledger.tally };
}
