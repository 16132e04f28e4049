import { startBrowser } from '../support/browser.js';
import { RawClient } from '../support/gateway.js';
import { atEnd } from '../support/processes.js';
import { Agent } from './agent.js';
import { Ledger } from './ledger.js';
import { Line } from './line.js';
import { Machine } from './machine.js';
import { Operator } from './operator.js';
import { startForm } from './page.js';

export const agents = [
  { name: 'poller', by: 'http', browser: 'attached' },
  { name: 'script', by: 'handoff', browser: 'attached' },
  { name: 'guest', by: 'handoff', browser: 'started' },
];

/** A broker, two browsers, three agents and two operators. Every socket between them goes through a line. */
export class Scene {
  /** The jobs, by their requests' reason. */
  jobs = new Map();

  static async start(t, fail) {
    const scene = new Scene();
    scene.t = t;
    [scene.machine, scene.form] = await Promise.all([Machine.start(t, { console_grace: 0.2 }), startForm(t), scene.startBrowser()]);
    const { machine } = scene;
    scene.ledger = new Ledger(machine, fail);
    machine.onDeath = (how) => scene.ledger.require('alive', false, how);
    scene.browserLine = await Line.start(t, () => !scene.browser.process.done && new URL(scene.browser.wsUrl).port);
    const lineToBroker = () => Line.start(t, () => machine.port);
    scene.agents = await Promise.all(agents.map(async (agent) => new Agent(scene, await lineToBroker(), agent)));
    const hire = async (name) => new Operator(scene, await lineToBroker(), name, await machine.addToken(name, 'operator'));
    scene.operators = await Promise.all(['ada', 'bob'].map(hire));
    atEnd(t, () => scene.actors.forEach((actor) => actor.stop()));
    for (const operator of scene.operators) operator.run().catch(fail);
    return scene;
  }

  get actors() {
    return [...this.agents, ...this.operators];
  }

  get cdpUrl() {
    return String(Object.assign(new URL(this.browser.wsUrl), { host: this.browserLine.host }));
  }

  /** The browser to attach. `direct` reaches it past the broker, for faults alone. */
  async startBrowser() {
    const browser = await startBrowser(this.t);
    // Playwright would attach to every page.
    await browser.playwright.close();
    this.direct = await RawClient.connect(this.t, browser.wsUrl);
    this.browser = browser;
  }
}
