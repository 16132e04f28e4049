import { X509Certificate } from 'node:crypto';
import net from 'node:net';
import { Home } from './broker.js';
import { listen, makeCertificate } from './browser.js';
import { atEnd } from './processes.js';

/**
 * A shared broker with TLS. It listens on loopback all the same, and is shared by `behind_proxy`. This process then
 * accepts any certificate, which the programs under test do not.
 */
export async function startTeam(t, settings, env) {
  process.env.NODE_TLS_REJECT_UNAUTHORIZED = '0';
  const certificate = await makeCertificate(t);
  const home = new Home(t, { tls_certificate: certificate.file, tls_key: certificate.keyFile, behind_proxy: true, attach_hosts: ['127.0.0.1'], ...settings });
  return Object.assign(await home.serve(env), { certificate, fingerprint: new X509Certificate(certificate.cert).fingerprint256 });
}

/** A way to a broker that can fall silent, as a machine that sleeps does. */
export async function startLine(t, url) {
  const sockets = [];
  const server = net.createServer((near) => {
    const far = net.connect(new URL(url).port, '127.0.0.1');
    sockets.push(near, far);
    for (const [from, to] of [[near, far], [far, near]]) from.on('error', () => to.destroy()).pipe(to);
  });
  atEnd(t, () => sockets.forEach((socket) => socket.destroy()));
  return { url: `https://${await listen(t, server)}`, sleep: () => sockets.forEach((socket) => socket.unpipe().pause()) };
}
