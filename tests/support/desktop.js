import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { isolatedEnvironment, program, run, start, until } from './processes.js';

/** Colours that tell what is on screen: the test pages' backgrounds, and the console's own. */
export const colours = {
  page: 0xffe0a0,
  account: 0xa0e0ff,
  inControl: 0xe1f4e8,
  danger: 0xfde8e5,
  dangerText: 0xb92a1a,
  warning: 0xfdf0d5,
  selected: 0xe7edfc,
  primary: 0x1d4ed8,
};

/** A session bus that starts no service by itself, but for those in the folder `services`. */
export async function startBusDaemon(t, env, services) {
  const plain = fileURLToPath(new URL('session-bus.conf', import.meta.url));
  const config = services ? path.join(services, 'bus.conf') : plain;
  if (services) fs.writeFileSync(config, `<busconfig><include>${plain}</include><servicedir>${services}</servicedir></busconfig>`);
  const address = `unix:path=${env.XDG_RUNTIME_DIR}/bus`;
  const bus = start(t, 'dbus-daemon', [`--config-file=${config}`, `--address=${address}`, '--print-address'], env);
  await until(() => bus.stdout.includes('\n'));
  return { address, daemon: bus };
}

/** Gives its address. */
export const startBus = async (t, env) => (await startBusDaemon(t, env)).address;

export function busNameTaken(t, env, name) {
  const question = ['--print-reply', '--dest=org.freedesktop.DBus', '/', 'org.freedesktop.DBus.NameHasOwner'];
  return until(async () => (await run(t, 'dbus-send', [...question, `string:${name}`], env)).stdout.includes('true'));
}

/** An X display with a window manager, worked through xdotool and read from its frame buffer. */
export class Desktop {
  static async start(t, size = '1600x1000') {
    const desktop = new Desktop();
    const env = isolatedEnvironment(t);
    const flags = ['-displayfd', '1', '-noreset', '-nolisten', 'tcp', '-fbdir', env.HOME, '-screen', '0', `${size}x24`];
    const server = start(t, 'Xvfb', flags, env);
    const [number] = await until(() => server.stdout.match(/\d+(?=\n)/));
    desktop.t = t;
    desktop.session = { DISPLAY: `:${number}`, DBUS_SESSION_BUS_ADDRESS: await startBus(t, env) };
    desktop.env = { ...env, ...desktop.session };
    desktop.launch('openbox', ['--sm-disable']);
    await until(() => desktop.xdotool('get_desktop'));
    return desktop;
  }

  launch(command, args, input) {
    return start(this.t, command, args, this.env, input);
  }

  async run(command, ...args) {
    const { code, stdout, stderr } = await this.launch(command, args.map(String)).finished;
    assert.equal(code, 0, `${command} ${args.join(' ')}: ${stderr}`);
    return stdout.trim();
  }

  xdotool(...args) {
    return this.run('xdotool', ...args);
  }

  keys(...keys) {
    return this.xdotool('key', ...keys);
  }

  type(text) {
    return this.xdotool('type', '--', text);
  }

  click({ x, y }, ...options) {
    return this.xdotool('mousemove', x, y, 'click', ...(options.length ? options : [1]));
  }

  /** Puts text on the clipboard. */
  async copy(text) {
    this.launch('xclip', ['-quiet', '-selection', 'clipboard'], text);
    await this.holdsOnClipboard(text);
  }

  holdsOnClipboard(text) {
    return until(async () => (await this.run('xclip', '-o', '-selection', 'clipboard')) === text, `${text} on the clipboard`);
  }

  /** Clicks, does `work` once that has opened a window, and waits until it has closed. `work` gets its corner. */
  async inPopup(point, work, button = 1) {
    const pid = await this.xdotool('getactivewindow', 'getwindowpid');
    const windows = async () => (await this.xdotool('search', '--onlyvisible', '--pid', pid)).split('\n');
    const before = await windows();
    await this.click(point, button);
    const opened = await until(async () => (await windows()).find((id) => !before.includes(id)), 'a popup');
    const [x, y] = (await this.xdotool('getwindowgeometry', opened)).match(/(\d+),(\d+)/).slice(1).map(Number);
    await work({ x, y });
    await until(async () => !(await windows()).includes(opened), 'the popup to close');
  }

  activeTitle() {
    return this.xdotool('getactivewindow', 'getwindowname');
  }

  /** Starts the real console, and waits until its window has the keyboard and its broker answers. */
  async openConsole(home, args = [], env = {}) {
    const running = start(this.t, program('baton'), ['--listen', '127.0.0.1:0', ...args], {
      ...home.env,
      ...this.session,
      ...env,
    });
    await until(async () => (await this.xdotool('getactivewindow', 'getwindowpid')) === String(running.pid));
    await until(() => home.call('GET', '/health'));
    return running;
  }

  #screen() {
    const dump = fs.readFileSync(path.join(this.env.HOME, 'Xvfb_screen0'));
    const [width, height, stride] = [16, 20, 48].map((at) => dump.readUInt32BE(at));
    return { dump, width, height, stride, first: dump.readUInt32BE(0) + 12 * dump.readUInt32BE(76) };
  }

  pixelsIn({ left, top, width, height }) {
    const { dump, stride, first } = this.#screen();
    const starts = Array.from({ length: height }, (_, y) => first + (top + y) * stride + 4 * left);
    return Buffer.concat(starts.map((at) => dump.subarray(at, at + 4 * width)));
  }

  /** The box around all runs of a colour, or undefined. JPEG bends colours, hence the tolerance. */
  find(colour, { tolerance = 3, run = 24, within = {} } = {}) {
    const { dump, width, height, stride, first } = this.#screen();
    const [blue, green, red] = [0, 8, 16].map((shift) => (colour >> shift) & 255);
    const differs = (at, channel) => Math.abs(dump[at] - channel) > tolerance;
    const matches = (at) => !differs(at, blue) && !differs(at + 1, green) && !differs(at + 2, red);
    const from = within.left ?? 0;
    let [left, top, right, bottom] = [width, height, -1, -1];
    for (let y = within.top ?? 0; y < (within.bottom ?? height); y++) {
      const row = first + y * stride;
      // Tests poll this, so it samples one pixel in `run`. Every run that is long enough includes such a pixel.
      for (let x = from + run - 1; x < width; x += run) {
        if (!matches(row + 4 * x)) continue;
        let start = x;
        while (start > from && matches(row + 4 * (start - 1))) start--;
        while (x + 1 < width && matches(row + 4 * (x + 1))) x++;
        if (x - start + 1 >= run) [left, top, right, bottom] = [Math.min(left, start), Math.min(top, y), Math.max(right, x), y];
      }
    }
    if (right < 0) return undefined;
    const middle = { x: Math.round((left + right) / 2), y: Math.round((top + bottom) / 2) };
    return { left, top, width: right - left + 1, height: bottom - top + 1, ...middle };
  }

  shows(colour, options) {
    return until(() => this.find(colour, options), `the colour ${colour.toString(16)} on screen`);
  }

  hides(colour) {
    return until(() => !this.find(colour), `the colour ${colour.toString(16)} to leave the screen`);
  }

  /**
   * Finds a page on screen by its background, with no help from the console's own arithmetic.
   * Gives a function from CSS points to screen pixels.
   */
  async locate(page) {
    return this.locateSize(await page.evaluate(() => ({ width: innerWidth, height: innerHeight })));
  }

  /** The same, for a page that cannot be asked for its size. */
  async locateSize(size) {
    const box = await until(() => {
      const found = this.find(colours.page);
      return Math.abs(found.width / found.height - size.width / size.height) < 0.01 && found;
    }, 'the whole page on screen');
    const scale = box.width / size.width;
    const onScreen = (x, y) => ({ x: box.left + Math.floor(x * scale), y: box.top + Math.floor(y * scale) });
    return Object.assign(onScreen, { scale });
  }

  async clickOn(locator, ...options) {
    const [onScreen, box] = [await this.locate(locator.page()), await locator.boundingBox()];
    await this.click(onScreen(box.x + box.width / 2, box.y + box.height / 2), ...options);
  }

  /** Takes the next request with Ctrl+N, once the window's title counts it. */
  async takeNext() {
    await until(async () => /\(\d+\)/.test(await this.activeTitle()), 'a request in the title');
    await this.keys('ctrl+n');
    await this.shows(colours.inControl, { tolerance: 0 });
  }
}
