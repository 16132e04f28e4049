// The broker's home is on a small file system of its own here, which really runs out of room.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { Home } from '../support/broker.js';
import { ProtocolConsole } from '../support/console.js';
import { MiB, attachStandIn, connect, head } from '../support/excess.js';
import { RawClient } from '../support/gateway.js';
import { program, start, until } from '../support/processes.js';

/** A home that is a tmpfs, in a mount namespace that only its brokers enter. */
class SmallHome extends Home {
  static async make(t) {
    const home = new SmallHome(t);
    const script = 'mount -t tmpfs -o size=8m,nr_inodes=100 tmpfs "$BATON_HOME" && echo mounted && exec sleep infinity';
    home.keeper = start(t, 'unshare', ['--map-root-user', '--mount', 'sh', '-c', script], home.env);
    await until(() => home.keeper.stdout.includes('mounted') || assert.fail(home.keeper.stderr));
    home.folder = `/proc/${home.keeper.pid}/root${home.folder}`;
    return home;
  }

  startServing() {
    const inside = [`--target=${this.keeper.pid}`, '--user', '--mount', '--preserve-credentials'];
    return start(this.t, 'nsenter', [...inside, program('batonctl'), 'serve', '--listen', '127.0.0.1:0'], this.env);
  }

  async serve() {
    this.server = this.startServing();
    await until(() => this.server.stdout.includes('listening') || assert.fail(this.server.stderr));
  }

  /** Leaves `room` bytes free. */
  fill(room = 0) {
    assert.throws(() => fs.writeFileSync(`${this.folder}/filler`, Buffer.alloc(9 * MiB)), /ENOSPC/);
    fs.truncateSync(`${this.folder}/filler`, fs.statSync(`${this.folder}/filler`).size - room);
  }

  free() {
    fs.rmSync(`${this.folder}/filler`);
  }
}

test('a broker that cannot start on a full disk says that it is full', async (t) => {
  const home = await SmallHome.make(t);
  /** With more and more room, so that each file in turn is the one that does not fit. */
  async function assertNamed() {
    for (const room of [0, 4096, 8192, 16_384]) {
      home.fill(room);
      const server = home.startServing();
      await until(() => server.done || server.stdout.includes('listening'));
      if (room === 0 || server.done) assert.match((await server.finished).stderr, /The disk is full/, `With ${room} bytes free`);
      await server.kill();
      home.free();
    }
  }
  await assertNamed();
  for (const signal of ['SIGTERM', 'SIGKILL']) {
    await home.serve();
    await home.server.kill(signal);
    await assertNamed();
  }
  await home.serve();
  home.fill();
  assert.match((await home.startServing().finished).stderr, /A broker already serves/);
});

test('a token is revoked on a full disk, and stays so after a restart', async (t) => {
  const home = await SmallHome.make(t);
  await home.serve();
  const admin = (status, method, route) => home.expect(status, method, route, undefined, home.endpoint.admin_token);
  const [ada, bob, eve] = await Promise.all(['ada', 'bob', 'eve'].map((name) => home.addToken(name, 'admin')));
  const { session } = await attachStandIn(home);
  const desk = await ProtocolConsole.connect(home, { token: ada });
  await desk.must({ type: 'take', takeover: (await home.ask(session.id, { banner: false })).takeover_id });
  const agent = await RawClient.connect(t, session.connect_url.replace(/token=[^&]+/, `token=${ada}`));
  const events = connect(home);
  events.write(head(home, 'GET /v1/events').replace(home.endpoint.admin_token, ada));
  await until(() => events.received.includes('event-stream'));

  home.fill();
  await admin(200, 'DELETE', '/api/tokens/ada');
  await home.expect(401, 'GET', '/api/me', undefined, ada);
  await Promise.all([desk.closed, until(() => events.destroyed)]);
  assert.match(await agent.closed, /revoked/);

  await home.server.kill();
  home.free();
  await home.serve();
  await home.expect(401, 'GET', '/api/me', undefined, ada);
  await home.expect(200, 'GET', '/api/me', undefined, bob);
  await home.addToken('ada', 'operator');
  await until(() => !fs.readdirSync(home.folder).some((name) => name.startsWith('revoked-')));

  // Now not even an empty file fits.
  home.fill();
  assert.throws(() => Array.from({ length: 100 }, (_, i) => fs.writeFileSync(`${home.folder}/empty-${i}`, '')), /ENOSPC/);
  assert.match((await admin(503, 'DELETE', '/api/tokens/eve')).error.message, /disk is full.*refused from now on/);
  await home.expect(401, 'GET', '/api/me', undefined, eve);
  assert.deepEqual((await admin(200, 'GET', '/api/tokens')).tokens.map(({ name }) => name), ['ada', 'admin', 'agent', 'bob']);
});
