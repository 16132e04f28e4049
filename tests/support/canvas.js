import { inflateRawSync } from 'node:zlib';

export const formats = { jpeg: 1, halvedJpeg: 2, palette: 3, rgb: 4, copy: 5, shared: 6 };

function unpack({ format, width, height, data }) {
  const packed = inflateRawSync(data);
  if (format === formats.rgb) {
    for (let at = 0; at < packed.length; at++) if (at % (3 * width) >= 3) packed[at] += packed[at - 3];
    return packed;
  }
  const [colours, rgb] = [packed[0] + 1, Buffer.alloc(3 * width * height)];
  for (let at = 0; at < rgb.length; at++) rgb[at] = packed[1 + (at % 3) * colours + packed[1 + 3 * colours + Math.floor(at / 3)]];
  return rgb;
}

/** Draws the frames that come over a console's socket, as docs/architecture.md says. It paints a JPEG grey. */
export class Canvas {
  /** Every rectangle so far. */
  patches = [];

  constructor(socket) {
    socket.on('message', (message, isBinary) => isBinary && this.#draw(message));
  }

  #draw(frame) {
    const [width, height, count] = [5, 7, 13].map((at) => frame.readUInt16BE(at));
    if (width !== this.width || height !== this.height) Object.assign(this, { width, height, rgb: Buffer.alloc(3 * width * height) });
    for (let [left, at] = [count, 15]; left > 0; left--) {
      const [x, y, across, down] = [0, 2, 4, 6].map((offset) => frame.readUInt16BE(at + offset));
      const patch = { x, y, width: across, height: down, format: frame[at + 8], data: frame.subarray(at + 13, at + 13 + frame.readUInt32BE(at + 9)) };
      at += 13 + patch.data.length;
      this.patches.push(patch);
      const rgb = this.#pixelsOf(patch);
      for (let row = 0; row < down; row++) rgb.copy(this.rgb, 3 * ((y + row) * width + x), 3 * row * across, 3 * (row + 1) * across);
    }
  }

  #pixelsOf(patch) {
    const { format, width, height, data } = patch;
    if (format <= formats.halvedJpeg) return Buffer.alloc(3 * width * height, 128);
    if (format !== formats.copy) return unpack(patch);
    const starts = Array.from({ length: height }, (_, row) => 3 * ((data.readUInt16BE(2) + row) * this.width + data.readUInt16BE(0)));
    return Buffer.concat(starts.map((at) => this.rgb.subarray(at, at + 3 * width)));
  }
}
