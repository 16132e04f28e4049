import fs from 'node:fs';
import http from 'node:http';
import { WebSocketServer } from 'ws';
import { listen } from './browser.js';
import { atEnd } from './processes.js';

/** A site that uses most of what a browser has, and a sign-in that leaks its password every way it can. */
export async function startShop(t) {
  const shop = { posts: [] };
  const server = http.createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://site');
    const file = new URL(`pages${pathname}.html`, import.meta.url);
    if (request.method === 'POST') {
      shop.posts.push({ body: String(Buffer.concat(await request.toArray())), headers: request.headers });
      response.end('accepted');
    } else if (pathname === '/report.csv') {
      response.setHeader('content-disposition', 'attachment; filename=report.csv').end('a,b\n1,2\n');
    } else if (pathname === '/guarded') {
      shop.admitted = request.headers.authorization === `Basic ${btoa('ada:planted-password')}`;
      response.writeHead(shop.admitted ? 200 : 401, { 'www-authenticate': 'Basic realm="Back office"' }).end('Back office');
    } else if (pathname === '/cut') {
      request.socket.end();
    } else if (pathname === '/worker.js') {
      response.setHeader('content-type', 'text/javascript').end('self.answer = 42; postMessage("ready")');
    } else if (fs.existsSync(file)) {
      response.setHeader('content-type', 'text/html').end(fs.readFileSync(file));
    } else {
      response.writeHead(404).end();
    }
  });
  const sockets = new WebSocketServer({ server }).on('connection', (socket) => socket.on('message', (data) => socket.send(String(data))));
  atEnd(t, () => sockets.clients.forEach((client) => client.terminate()));
  shop.url = `http://${await listen(t, server)}`;
  return shop;
}
