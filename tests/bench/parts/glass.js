import { once } from 'node:events';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { atEnd } from '../../support/processes.js';

/** Milliseconds on the clock that every thread and process shares. */
export const now = () => Number(process.hrtime.bigint()) / 1e6;

/** Waits before the press of that number, at a person's uneven pace. */
export const hesitate = (press) => delay(90 + ((press * 37) % 60));

/** X key codes. */
export const keys = { 1: 10, 2: 11, ' ': 65, control: 37, enter: 36 };
for (const [first, row] of [[24, 'qwertyuiop'], [38, 'asdfghjkl'], [52, 'zxcvbnm']]) [...row].forEach((letter, i) => (keys[letter] = first + i));

/** Times a desktop from outside its programs: keys go in through the X server, and pixels are read from its screen. */
export class Glass {
  static async start(t, desktop) {
    const glass = new Glass();
    const workerData = { display: desktop.env.DISPLAY.slice(1), screen: path.join(desktop.env.HOME, 'Xvfb_screen0') };
    glass.worker = new Worker(new URL('glass-worker.js', import.meta.url), { workerData });
    atEnd(t, () => glass.worker.terminate());
    await once(glass.worker, 'message');
    return glass;
  }

  async #ask(job, ...details) {
    this.worker.postMessage({ job, details });
    return (await once(this.worker, 'message'))[0];
  }

  /** Presses keys together, and gives when. */
  press(...codes) {
    return this.#ask('press', codes);
  }

  /** Presses the keys, if any, and waits for a colour at a point. Gives `{pressedAt, seenAt}`. */
  waitFor(point, colour, ...codes) {
    return this.#ask('waitFor', point, colour, codes);
  }

  /** How often a second the pixel at a point changes. */
  rate(point, milliseconds) {
    return this.#ask('rate', point, milliseconds);
  }

  /** Types a sentence, and gives the bytes that came down the link for each letter. */
  async bytesPerLetter(link) {
    const [sentence, before] = ['the quick brown fox jumps over a lazy dog', link.downstream];
    for (const letter of sentence) await Promise.all([this.press(keys[letter]), delay(150)]);
    return (link.downstream - before) / sentence.length;
  }

  /** Types into the probe page, and gives each press with the time that it showed. */
  async type(probe, count) {
    const presses = [];
    for (let i = 0; i < count; i++) {
      await hesitate(i);
      presses.push(await this.waitFor(probe.lamp, probe.nextColour(), keys.a));
    }
    return presses;
  }
}
