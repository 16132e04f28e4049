// Many browsers in one process, as far as the broker can tell: an address that ends in a number has pages of that name, each
// in a context of its own. A cast shows the pictures in the folder that it is given, in turn. It prints its port.
import fs from 'node:fs';
import path from 'node:path';
import { WebSocketServer } from 'ws';

const [folder, pagesEach, picturesPerSecond] = process.argv.slice(2);
const pictures = fs.readdirSync(folder).map((name) => fs.readFileSync(path.join(folder, name), 'base64'));
const metadata = JSON.stringify({ deviceWidth: 1280, deviceHeight: 720, pageScaleFactor: 1 });
/** What a page says of an element that it lacks. */
const absent = { attached: false, visible: false, parsed: true };
const url = 'https://portal.example/sign-in';

function serve(socket, name) {
  const casts = new Map();
  const send = (message) => socket.send(JSON.stringify(message));
  const infoOf = (targetId) => ({ targetId, type: 'page', title: 'Sign in', url, browserContextId: `context-${targetId}` });
  const answers = {
    'Browser.getVersion': () => ({ product: 'HeadlessChrome/140.0.0.0' }),
    'Target.setDiscoverTargets': () => {
      for (let page = 0; page < Number(pagesEach); page++) send({ method: 'Target.targetCreated', params: { targetInfo: infoOf(`${name}-${page}`) } });
    },
    'Target.attachToTarget': ({ targetId }) => send({ method: 'Target.attachedToTarget', params: { sessionId: targetId, targetInfo: infoOf(targetId) } }),
    'Page.getFrameTree': (_, sessionId) => ({ frameTree: { frame: { id: sessionId, url } } }),
    'Page.getNavigationHistory': () => ({ currentIndex: 0, entries: [{ id: 1, url, title: 'Sign in' }] }),
    'Page.createIsolatedWorld': () => ({ executionContextId: 1 }),
    'Runtime.evaluate': ({ expression }) => ({ result: { value: /(\.look|\.next)\(JSON\.parse/.test(expression) ? absent : null } }),
    'Page.captureScreenshot': () => ({ data: pictures[0] }),
    'Page.startScreencast': (_, sessionId) => {
      let shown = 0;
      const show = () => {
        const data = pictures[shown++ % pictures.length];
        socket.send(`{"method":"Page.screencastFrame","params":{"data":"${data}","metadata":${metadata},"sessionId":1},"sessionId":"${sessionId}"}`);
      };
      casts.set(sessionId, setInterval(show, 1000 / picturesPerSecond));
    },
    'Page.stopScreencast': (_, sessionId) => clearInterval(casts.get(sessionId)),
  };
  socket.on('message', (data) => {
    const { id, method, params, sessionId } = JSON.parse(data);
    // The pages are still, so a call that waits for a change is never answered.
    if (params?.expression?.includes(String.raw`\"known\":{\"`)) return;
    send({ id, sessionId, result: answers[method]?.(params, sessionId) ?? {} });
  });
  socket.on('error', () => {}).on('close', () => casts.forEach(clearInterval));
}

const server = new WebSocketServer({ host: '127.0.0.1', port: 0 }, () => console.log(server.address().port));
server.on('connection', (socket, request) => serve(socket, Number(request.url.slice(-12))));
