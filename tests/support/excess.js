// Ways to send a program too much, and to see what that cost it.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import WebSocket, { WebSocketServer } from 'ws';
import { sessions } from './broker.js';
import { listen } from './browser.js';
import { atEnd, until } from './processes.js';

export const [KiB, MiB] = [2 ** 10, 2 ** 20];

/** A live process's peak memory in MiB, and its CPU time in seconds. Neither depends on how busy the machine is. */
export function costOf(pid) {
  const [, peak] = fs.readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmHWM:\s*(\d+) kB/);
  const [user, system] = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ').slice(11, 13).map(Number);
  const ticksPerSecond = 100;
  return { memory: Math.round(peak / KiB), cpu: (user + system) / ticksPerSecond };
}

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** `size` bytes of `filler`, in pieces of about a MiB. */
export function* filled(size, filler = 'x') {
  const piece = Buffer.from(filler.repeat(MiB / filler.length));
  for (let left = size; left > 0; left -= piece.length) yield piece.subarray(0, left);
}

/** A connection that keeps what it receives. */
export function connect(home) {
  const socket = net.connect(new URL(home.endpoint.url).port, '127.0.0.1');
  socket.received = '';
  socket.setEncoding('utf8').on('data', (text) => (socket.received += text));
  socket.on('error', () => {});
  atEnd(home.t, () => socket.destroy());
  return socket;
}

export const head = (home, start, ...headers) =>
  [`${start} HTTP/1.1`, 'Host: 127.0.0.1', `Authorization: Bearer ${home.endpoint.admin_token}`, ...headers, '', ''].join('\r\n');

/** The status and message of a connection's first answer. */
export async function answerOn(socket, patience) {
  const [, status, body] = await until(() => socket.received.match(/^HTTP\/1.1 (\d+).*?\r\n\r\n(\{.*\})/s), 'an answer', patience);
  return `${status} ${JSON.parse(body).error?.message}`;
}

/** Sends all of a request, even once it has been answered, and gives the answer. */
export async function sendRaw(home, start, pieces = []) {
  const socket = connect(home);
  for (const piece of [start, ...pieces]) await new Promise((sent) => socket.write(piece, sent));
  return answerOn(socket);
}

/** A body in chunks. Its pieces are shared, so its size costs the test nothing. */
export const chunked = (pieces) => [...[...pieces].flatMap((piece) => [`${piece.length.toString(16)}\r\n`, piece, '\r\n']), '0\r\n\r\n'];

/** The start of a WebSocket text frame that claims to have `size` bytes. A client's has a mask, which is all zeros. */
export function frameHead(size, { fromClient, first = true, last = true }) {
  const bytes = Buffer.alloc(fromClient ? 14 : 10);
  bytes[0] = (last ? 0x80 : 0) | (first ? 1 : 0);
  bytes[1] = (fromClient ? 0x80 : 0) | 127;
  bytes.writeBigUInt64BE(BigInt(size), 2);
  return bytes;
}

/**
 * Makes a WebSocket announce a message of `size` bytes, after `before` bytes of it in frames of a MiB. Gives the code
 * and reason with which the other side closes.
 */
export async function overfill(socket, size, { before = 0, fromClient = true } = {}) {
  let closed;
  socket.on('error', () => {}).on('close', (code, reason) => (closed = `${code} ${reason}`));
  const pieces = [...filled(before)].flatMap((piece, i) => [frameHead(piece.length, { fromClient, first: i === 0, last: false }), piece]);
  for (const piece of [...pieces, frameHead(size - before, { fromClient, first: before === 0 })]) socket._socket.write(piece);
  return until(() => closed, 'the socket to close', 60_000);
}

/** Keeps a connection from reading, and does `provoke` until the broker drops it. `poke` writes to it, which shows that. */
export async function leaveUnread(socket, poke, provoke) {
  let dropped = false;
  socket.pause();
  socket.on('error', () => {}).on('close', () => (dropped = true));
  await until(async () => (poke(), dropped || void (await provoke())), 'the broker to drop it', 120_000);
}

/**
 * Attaches a browser with one empty page, as the session `standIn.session`. It answers nearly everything with `{}`,
 * but never `Test.ignore`, and nothing once `isSilent` is set.
 */
export async function attachStandIn(home) {
  const server = http.createServer();
  const targetInfo = { targetId: 'T', type: 'page', url: 'about:blank', browserContextId: 'C' };
  const events = {
    'Target.setDiscoverTargets': { method: 'Target.attachedToTarget', params: { sessionId: 'P', targetInfo } },
  };
  const standIn = { isSilent: false };
  new WebSocketServer({ server }).on('connection', (socket) => {
    standIn.socket = socket.on('error', () => {});
    atEnd(home.t, () => socket.terminate());
    socket.on('message', (text) => {
      const { id, method, sessionId } = JSON.parse(text);
      if (standIn.isSilent || method === 'Test.ignore') return;
      if (events[method]) socket.send(JSON.stringify(events[method]));
      const result = method === 'Target.attachToBrowserTarget' ? { sessionId: `S${id}` } : {};
      socket.send(JSON.stringify({ id, result, sessionId }));
    });
  });
  standIn.session = await home.expect(201, 'POST', sessions, { cdp_url: `ws://${await listen(home.t, server)}` });
  return standIn;
}

/** An address for a real browser. A command for which `intercept` is true never reaches it, and can be answered instead. */
export async function intercepted(t, browser, intercept) {
  const server = http.createServer();
  new WebSocketServer({ server }).on('connection', (near) => {
    const far = new WebSocket(browser.wsUrl);
    const opened = once(far, 'open');
    for (const socket of [near, far]) atEnd(t, () => socket.on('error', () => {}).terminate());
    far.on('error', () => {}).on('message', (data) => near.send(String(data)));
    near.on('error', () => {}).on('message', (data) => {
      const answer = (result) => {
        const { id, sessionId } = JSON.parse(data);
        near.send(JSON.stringify({ id, result, sessionId }));
      };
      if (!intercept(data, answer)) opened.then(() => far.send(String(data)));
    });
  });
  return `ws://${await listen(t, server)}`;
}
