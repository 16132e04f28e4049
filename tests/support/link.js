import net from 'node:net';
import { listen } from './browser.js';
import { atEnd } from './processes.js';

const packetBytes = 1400;

/** One direction of a link. Its queue has no end, as in a router with a deep buffer. */
function carry(from, to, { bitsPerSecond, roundTripMs }, count) {
  const queue = [];
  let freeAt = 0;
  const deliver = () => {
    const arrived = queue.findIndex(({ dueAt }) => dueAt > performance.now() + 0.5);
    const packets = queue.splice(0, arrived < 0 ? queue.length : arrived);
    if (packets.length) to.write(Buffer.concat(packets.map(({ bytes }) => bytes)));
    if (queue.length) setTimeout(deliver, queue[0].dueAt - performance.now()).unref();
  };
  from.on('data', (data) => {
    count(data.length);
    const wasIdle = queue.length === 0;
    for (let at = 0; at < data.length; at += packetBytes) {
      const bytes = data.subarray(at, at + packetBytes);
      freeAt = Math.max(freeAt, performance.now()) + (8000 * bytes.length) / bitsPerSecond;
      queue.push({ bytes, dueAt: freeAt + roundTripMs / 2 });
    }
    if (wasIdle) deliver();
  });
  from.on('error', () => {}).on('close', () => to.destroy());
}

/** A slow network in front of a local server. Gives its `host`, and counts the bytes `downstream`. */
export async function startLink(t, target, shape) {
  const link = { downstream: 0 };
  const server = net.createServer({ noDelay: true }, (near) => {
    const far = net.connect({ host: '127.0.0.1', noDelay: true, ...target });
    atEnd(t, () => near.destroy());
    carry(near, far, shape, () => {});
    carry(far, near, shape, (bytes) => (link.downstream += bytes));
  });
  link.host = await listen(t, server);
  return link;
}
