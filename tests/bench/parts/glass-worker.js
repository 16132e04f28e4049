// Runs on a thread of its own, so that polling holds up nothing else. It speaks just enough X11 for XTEST.
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { parentPort, workerData } from 'node:worker_threads';
import { now } from './glass.js';

const pollMs = 0.25;
const patienceMs = 20_000;
const pause = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pollMs);

const server = net.connect(`/tmp/.X11-unix/X${workerData.display}`);
async function exchange(request, lengthOf) {
  server.write(request);
  let reply = Buffer.alloc(0);
  while (reply.length < 8 || reply.length < lengthOf(reply)) reply = Buffer.concat([reply, (await once(server, 'data'))[0]]);
  return reply;
}
await exchange(Buffer.from('l\0\x0b\0\0\0\0\0\0\0\0\0'), (reply) => 8 + 4 * reply.readUInt16LE(6));
const xtest = (await exchange(Buffer.from('b\0\x04\0\x05\0\0\0XTEST\0\0\0'), () => 32))[9];
server.resume();

function press(codes) {
  const [fakeInput, keyPress, keyRelease] = [2, 2, 3];
  const event = (type) => (code) => Buffer.concat([Buffer.from([xtest, fakeInput, 9, 0, type, code])], 36);
  const events = Buffer.concat([...codes.map(event(keyPress)), ...[...codes].reverse().map(event(keyRelease))]);
  const pressedAt = now();
  server.write(events);
  return pressedAt;
}

// Xvfb keeps its screen in this file, as an X window dump.
const screen = fs.openSync(workerData.screen, 'r');
function read(position, length) {
  const bytes = Buffer.alloc(length);
  fs.readSync(screen, bytes, 0, length, position);
  return bytes;
}
const header = read(0, 100);
const pixelAt = ({ x, y }) => read(header.readUInt32BE(0) + 12 * header.readUInt32BE(76) + y * header.readUInt32BE(48) + 4 * x, 4).readUInt32LE();
const distance = (one, other) => Math.max(...[0, 8, 16].map((shift) => Math.abs(((one >> shift) & 255) - ((other >> shift) & 255))));

function waitFor(point, colour, codes) {
  const pressedAt = press(codes);
  while (distance(pixelAt(point), colour) > 40) {
    if (now() > pressedAt + patienceMs) throw new Error(`The colour ${colour.toString(16)} never showed`);
    pause();
  }
  return { pressedAt, seenAt: now() };
}

function rate(point, milliseconds) {
  let [changes, last] = [0, pixelAt(point)];
  for (const end = now() + milliseconds; now() < end; pause()) {
    const pixel = pixelAt(point);
    if (distance(pixel, last) > 6) [changes, last] = [changes + 1, pixel];
  }
  return (1000 * changes) / milliseconds;
}

parentPort.on('message', ({ job, details }) => parentPort.postMessage({ press, waitFor, rate }[job](...details)));
parentPort.postMessage('ready');
