const invariants = {
  kept: 'No acknowledged request is lost',
  saved: 'No saved login is lost',
  oneHolder: 'No request has two holders',
  oneEnd: 'No request has two ends',
  answered: 'Every waiting agent gets an answer',
  resumed: 'No agent stays paused',
  paused: 'An agent is paused while its request is open',
  alive: 'The broker stays up',
};

const isOpen = ({ status }) => status === 'pending' || status === 'active';

/** What the broker has told its clients, and the invariants over that. */
export class Ledger {
  tally = { 'faults amid work': 0, takes: 0, 'held scripts': 0, 'saved logins': 0 };
  #requests = new Map();
  #unchecked = new Set();
  #logins = new Map();

  /** `fail` gets the error for each breach. */
  constructor(machine, fail) {
    this.machine = machine;
    this.fail = fail;
  }

  require(invariant, holds, problem) {
    if (!holds) this.fail(new Error(`Broken: ${invariants[invariant]}. ${problem}`));
  }

  /** By an answer to its agent, or by showing it to a console. */
  acknowledged(id, agent) {
    if (!this.#requests.has(id)) {
      this.#requests.set(id, { agent, end: {} });
      this.#unchecked.add(id);
    }
    return this.#requests.get(id);
  }

  /** Every witness must give the same account of an end, as far as theirs goes. */
  heardEnd(id, account, witness) {
    const request = this.acknowledged(id, witness);
    const agrees = Object.entries(account).every(([field, value]) => (request.end[field] ?? value) === value);
    this.require('oneEnd', agrees, `${id} ended as ${JSON.stringify(request.end)}, and for ${witness} as ${JSON.stringify(account)}`);
    Object.assign(request.end, account);
  }

  /** A command to end it was accepted. */
  endedBy(id, account, actor) {
    this.heardEnd(id, account, actor);
    const request = this.#requests.get(id);
    this.require('oneEnd', !request.endedBy, `Both ${request.endedBy} and ${actor} ended ${id}`);
    request.endedBy = actor;
  }

  /** A takeover, as HTTP gives it. */
  read(takeover, witness) {
    const { takeover_id: id, status, resumed_by, ended_at, saved_state } = takeover;
    if (!isOpen(takeover)) this.heardEnd(id, { status, resumed_by, ended_at, saved_state }, witness);
  }

  /** A console's record of a takeover, and the one `before` it on the same connection. */
  shown(record, before, operator) {
    const { id, status, resumed_by, mine } = record;
    this.acknowledged(id, record.agent);
    this.require('oneEnd', !before || isOpen(before), `${operator} saw ${id} change after its end`);
    if (!isOpen(record)) this.heardEnd(id, { status, resumed_by }, operator);
    if (status !== 'active') return;
    this.require('oneHolder', !mine || record.operator === operator, `${operator} holds ${id}, and so does ${record.operator}`);
    const passed = before?.status === 'active' && (before.operator !== record.operator || before.mine !== mine);
    this.require('oneHolder', !passed, `${record.operator} got ${id} while ${before?.operator} held it`);
  }

  /** The login `name` was saved with a job's number in it, and with what a person `typed`. */
  saved(name, job, typed) {
    this.#logins.set(name, { job, typed });
    this.tally['saved logins']++;
  }

  #get(route) {
    return this.machine.call('GET', route, undefined, this.machine.endpoint.admin_token);
  }

  async isQueueEmpty() {
    return (await this.#get('/api/takeovers?status=pending,active')).body.takeovers.length === 0;
  }

  async #list(query) {
    const found = new Map();
    for (let cursor = ''; cursor !== null; ) {
      const { body } = await this.#get(`/api/takeovers?limit=1000&${query}${cursor && `&cursor=${encodeURIComponent(cursor)}`}`);
      for (const takeover of body.takeovers) found.set(takeover.takeover_id, takeover);
      cursor = body.next_cursor;
    }
    return found;
  }

  #checkStored(id, stored) {
    this.require('kept', stored, `${id} is not in the broker's history`);
    this.require('oneEnd', !stored || !isOpen(stored), `${id} is open again`);
    if (stored) this.read(stored, 'the history');
  }

  /**
   * Checks the requests since the last call, which all have `label` in their reason. `mayLose(agent)` gives the one
   * way in which the fault may cut that agent's request short.
   */
  async checkNewRequests(label, mayLose) {
    const history = await this.#list(`q=${encodeURIComponent(label)}`);
    for (const id of this.#unchecked) {
      this.#checkStored(id, history.get(id));
      const { agent, end } = this.#requests.get(id);
      const cutShort = ['browser_lost', 'timeout'].includes(end.resumed_by);
      this.require('kept', !cutShort || end.resumed_by === mayLose(agent), `${agent}'s ${id} ended by ${end.resumed_by} for no cause`);
      const outcome = `${end.status} by ${end.resumed_by}`;
      this.tally[outcome] = (this.tally[outcome] ?? 0) + 1;
    }
    this.#unchecked.clear();
  }

  async checkAllRequests() {
    const history = await this.#list('');
    for (const id of this.#requests.keys()) this.#checkStored(id, history.get(id));
  }

  /** A later version will do, since a save can succeed without its answer arriving. */
  async checkLogins() {
    for (const [name, { job, typed }] of this.#logins) {
      const { status, body } = await this.#get(`/api/states/${name}`);
      const cookies = Object.fromEntries(body.cookies?.map((cookie) => [cookie.name, cookie.value]) ?? []);
      const isKept = Number(cookies.job) > job || (Number(cookies.job) === job && (!typed || cookies.typed?.includes(typed)));
      this.require('saved', isKept, `${name} was saved in job ${job}, and now reads as ${status} ${JSON.stringify(body)}`);
    }
  }
}
