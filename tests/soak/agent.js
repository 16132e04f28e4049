import assert from 'node:assert/strict';
import http from 'node:http';
import { GatewayPage } from './page.js';
import { persist, Setback } from './setbacks.js';

const isOpen = ({ status }) => status === 'pending' || status === 'active';

/**
 * Works a page through the gateway, asks for a person, and waits. It asks `by` 'http' or 'handoff', in a browser that
 * is 'attached' or 'started'. It repeats what fails, but never gives up on a call that is merely unanswered.
 */
export class Agent {
  doing = 'nothing';
  #connections = new http.Agent({ keepAlive: true });

  constructor(scene, line, { name, by, browser }) {
    Object.assign(this, { scene, line, name, by, browser, ledger: scene.ledger, token: scene.machine.endpoint.token });
    this.page = new GatewayPage(scene.form, (event) => this.ledger.heardEnd(event.handoffId, { status: event.status }, name));
    this.sessions = `/api/agents/${name}/browser`;
  }

  stop() {
    this.stopped = true;
    this.page.link?.socket.terminate();
    this.#connections.destroy();
  }

  async #call(method, route, body) {
    const options = { method, agent: this.#connections, headers: { authorization: `Bearer ${this.token}` } };
    const { status, text } = await new Promise((resolve, reject) => {
      const request = http.request(`http://${this.line.host}${route}`, options, (response) => {
        response.toArray().then((pieces) => resolve({ status: response.statusCode, text: String(Buffer.concat(pieces)) }), reject);
      });
      request.on('error', reject).end(JSON.stringify(body));
    }).catch((error) => Promise.reject(new Setback(`${method} ${route}: ${error.message}`)));
    if (status < 300) return JSON.parse(text);
    const problem = `${method} ${route}: ${status} ${text}`;
    this.ledger.require('kept', status !== 404 || !route.includes('/takeover/'), problem);
    assert.ok([400, 404, 409, 502, 503].includes(status), problem);
    throw new Setback(problem);
  }

  async #restore() {
    if (!this.page.isConnected) {
      const [open] = (await this.#call('GET', this.sessions)).sessions;
      const session = open ?? (await this.#call('POST', this.sessions, this.browser === 'attached' ? { cdp_url: this.scene.cdpUrl } : {}));
      this.session = `${this.sessions}/${session.id}`;
      await this.page.connect(Object.assign(new URL(session.connect_url), { host: this.line.host }));
    }
    await this.page.restore();
  }

  /** Returns once a script, which a pause holds, and input, which a pause refuses, have both reached the page. */
  async resume() {
    this.doing = 'resuming';
    await persist(this, async () => {
      await this.#restore();
      await this.page.call('Input.insertText', { text: '' });
    });
    this.doing = 'nothing';
  }

  /** One request, from asking to going on. */
  async work(job) {
    this.doing = 'asking';
    if (job.imports) await persist(this, () => this.#import(job));
    const request = await persist(this, () => this.#ask(job));
    this.ledger.acknowledged(request.id, this.name);

    this.doing = 'waiting';
    const [ended] = await Promise.all([this.#wait(request), this.#runHeldScript(request), job.agentEnds && this.#end(request, job)]);
    if (ended.saved_state) this.ledger.saved(this.name, job.number, ended.resumed_by === 'api' ? undefined : job.password);
    job.reach('resuming');
    await this.resume();
  }

  async #import(job) {
    const cookies = [{ name: 'job', value: String(job.number), domain: '127.0.0.1', path: '/' }];
    job.reach('importing');
    await this.#call('PUT', `/api/states/${this.name}`, { cookies, origins: [] });
    this.ledger.saved(this.name, job.number);
  }

  async #ask(job) {
    await this.#restore();
    await this.page.evaluate(`begin(${job.number})`);
    const request = {
      reason: job.reason,
      instructions: job.password,
      save_state: job.saves ? this.name : undefined,
      resume_on: job.byCondition ? { url: `/typed/${job.password}` } : undefined,
    };
    const { link, targetId } = this.page;
    job.reach('asking');
    const id =
      this.by === 'http'
        ? (await this.#call('POST', `${this.session}/takeover`, { ...request, target_id: targetId, timeout: 600 })).takeover_id
        : (await this.page.callBrowser('Cloudflare.handoff', { ...request, targetId, timeout: 600_000 })).handoffId;
    return { id, link, route: `${this.session}/takeover/${id}` };
  }

  async #read({ route }, wait) {
    const takeover = await persist(this, () => this.#call('GET', route + (wait ? `?wait=${wait}` : '')));
    this.ledger.read(takeover, this.name);
    return takeover;
  }

  /** One call outlasts the soak's patience, so that an end which wakes nobody shows. */
  async #wait(request) {
    if (this.by === 'handoff') await request.link.when(() => this.page.ends.delete(request.id)).catch(() => {});
    const takeover = await this.#read(request, 300);
    this.ledger.require('answered', !isOpen(takeover), `${this.name}'s wait ended while ${request.id} was open`);
    this.doing = 'resuming';
    return takeover;
  }

  /** The gateway must hold it until the end, and then let it run. */
  async #runHeldScript(request) {
    try {
      await this.page.evaluate('field.value');
    } catch (error) {
      if (error instanceof Setback) return;
      throw error;
    }
    this.ledger.require('paused', !isOpen(await this.#read(request)), `${this.name} ran a script while ${request.id} was open`);
    this.ledger.tally['held scripts']++;
  }

  /** Races the operator for the end. */
  async #end({ id, route }, job) {
    await Promise.race([job.reached('typing'), this.#read({ route }, 300)]);
    job.reach('ending');
    try {
      const takeover = await (job.agentEnds === 'cancelled' ? this.#call('DELETE', route) : this.#call('POST', `${route}/complete`, {}));
      this.ledger.endedBy(id, { status: job.agentEnds, resumed_by: 'api' }, this.name);
      this.ledger.read(takeover, this.name);
    } catch (error) {
      if (!(error instanceof Setback)) throw error;
      job.reach('failing to end');
    }
  }
}
