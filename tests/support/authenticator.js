import crypto from 'node:crypto';
import { once } from 'node:events';
import net from 'node:net';
import { isoCBOR } from '@simplewebauthn/server/helpers';
import { atEnd, until } from './processes.js';

const status = { tooLong: 0x15, excluded: 0x19, cancelled: 0x2d, noCredentials: 0x2e, pinInvalid: 0x31, pinAuthInvalid: 0x33, pinRequired: 0x36 };
const hid = { apdu: 0x83, init: 0x86, cbor: 0x90, cancel: 0x91 };
const longestList = 4;

const sha256 = (data) => crypto.createHash('sha256').update(data).digest();
const mapOf = (object) => new Map(Object.entries(object));
const bigEndian = (value, size) => Buffer.from(value.toString(16).padStart(2 * size, '0'), 'hex');
const coseOf = (algorithm, x, y) => new Map([[1, 2], [3, algorithm], [-1, 1], [-2, x], [-3, y]]);
const sign = (key, ...parts) => crypto.sign(key.asymmetricKeyType === 'ed25519' ? null : 'sha256', Buffer.concat(parts), key);

/** By COSE's number: how a key is made, and its COSE form from the parts of its JWK. */
const algorithms = new Map([
  [-7, { make: ['ec', { namedCurve: 'P-256' }], cose: (part) => coseOf(-7, part('x'), part('y')) }],
  [-8, { make: ['ed25519'], cose: (part) => new Map([[1, 1], [3, -8], [-1, 6], [-2, part('x')]]) }],
  [-257, { make: ['rsa', { modulusLength: 2048 }], cose: (part) => new Map([[1, 3], [3, -257], [-1, part('n')], [-2, part('e')]]) }],
]);

function aes(make, secret, data) {
  const cipher = make('aes-256-cbc', secret, Buffer.alloc(16)).setAutoPadding(false);
  return Buffer.concat([cipher.update(data), cipher.final()]);
}

/** A security key in software: CTAP 2.0 with a PIN, or only U2F's sign-in, on a socket that SocketKeys.cpp finds. Its fields switch more on. */
export class Authenticator {
  credentials = [];
  connections = 0;
  tries = 8;
  /** It knows credProtect. */
  protects = false;
  /** It has a fingerprint reader, which always finds the finger. */
  sensor = false;
  /** It says that it has no room for another account. */
  full = false;
  /** COSE's numbers, if it lists its algorithms. */
  lists;
  #counter = 0;
  #touch;
  #touched = false;
  #others = [];
  #agreement = crypto.createECDH('prime256v1');
  #token = crypto.randomBytes(32);

  static async plugIn(t, folder, { pin, u2f } = {}) {
    const key = Object.assign(new Authenticator(), { pin, u2f });
    key.#agreement.generateKeys();
    const server = net.createServer((socket) => key.#serve(socket));
    await once(server.listen(`${folder}/${crypto.randomUUID().slice(0, 8)}`), 'listening');
    atEnd(t, () => server.close());
    return key;
  }

  get blinks() {
    return Boolean(this.#touch);
  }

  async touch() {
    (await until(() => this.#touch, 'the key to blink'))(true);
  }

  async #awaitTouch() {
    const touched = await new Promise((settle) => (this.#touch = settle));
    this.#touch = undefined;
    if (!touched) throw status.cancelled;
  }

  #serve(socket) {
    this.connections++;
    let message;
    socket.on('error', () => {}).on('close', () => this.#touch?.(false));
    socket.on('readable', () => {
      for (let written; (written = socket.read(65)); ) {
        const report = written.subarray(1);
        if (report[4] & 0x80) message = { channel: report.subarray(0, 4), command: report[4], size: report.readUInt16BE(5), data: report.subarray(7) };
        else message.data = Buffer.concat([message.data, report.subarray(5)]);
        if (message.data.length >= message.size) this.#answer(socket, message);
      }
    });
  }

  async #answer(socket, { channel, command, size, data }) {
    if (command === hid.cancel) return this.#touch?.(false);
    const body = data.subarray(0, size);
    const reply = command === hid.init ? Buffer.concat([body, Buffer.from([0, 0, 0, 1, 2, 1, 0, 0, this.u2f ? 0 : 4])]) : command === hid.apdu ? this.#apdu(body) : await this.#ctap(body);
    socket.write(Buffer.concat([channel, Buffer.from([command]), bigEndian(reply.length, 2), reply], 64));
    for (let at = 57, number = 0; at < reply.length; at += 59) socket.write(Buffer.concat([channel, Buffer.from([number++]), reply.subarray(at)], 64));
  }

  #apdu(body) {
    const [challenge, site, id] = [body.subarray(7, 39), body.subarray(39, 71), body.subarray(72, 72 + body[71])];
    const credential = this.credentials.find((each) => each.id.equals(id) && sha256(each.rpId).equals(site));
    if (!credential) return bigEndian(0x6a80, 2);
    const onlyChecks = body[2] === 7;
    if (!onlyChecks && !this.#touched && !this.blinks) this.#awaitTouch().then(() => (this.#touched = true), () => {});
    if (onlyChecks || !this.#touched) return bigEndian(0x6985, 2);
    this.#touched = false;
    const data = this.#dataFor(credential.rpId, 1);
    return Buffer.concat([data.subarray(32), sign(credential.privateKey, data, challenge), bigEndian(0x9000, 2)]);
  }

  async #ctap(body) {
    const handlers = { 1: this.#create, 2: this.#signIn, 4: this.#info, 6: this.#clientPin, 8: () => this.#others.shift()() };
    try {
      const given = body.length > 1 ? Object.fromEntries(isoCBOR.decodeFirst(new Uint8Array(body.subarray(1)))) : {};
      const fields = Object.entries(await handlers[body[0]].call(this, given));
      return Buffer.concat([Buffer.from([0]), isoCBOR.encode(new Map(fields.map(([key, value]) => [Number(key), value])))]);
    } catch (failure) {
      if (typeof failure !== 'number') throw failure;
      return Buffer.from([failure]);
    }
  }

  #info() {
    return {
      1: ['FIDO_2_0'],
      ...(this.protects && { 2: ['credProtect'] }),
      3: Buffer.alloc(16, 0xba),
      4: mapOf({ rk: true, ...(this.sensor && { uv: true }), clientPin: Boolean(this.pin) }),
      6: [1],
      7: longestList,
      ...(this.lists && { 10: this.lists.map((alg) => mapOf({ alg, type: 'public-key' })) }),
      ...(this.full && { 20: 0 }),
    };
  }

  #clientPin({ 2: command, 3: theirs, 6: pinHash }) {
    const ours = this.#agreement.getPublicKey();
    if (command === 1) return { 3: this.tries };
    if (command === 2) return { 1: coseOf(-25, ours.subarray(1, 33), ours.subarray(33)) };
    const secret = sha256(this.#agreement.computeSecret(Buffer.concat([Buffer.from([4]), theirs.get(-2), theirs.get(-3)])));
    this.tries--;
    if (!aes(crypto.createDecipheriv, secret, pinHash).equals(sha256(this.pin).subarray(0, 16))) throw status.pinInvalid;
    this.tries = 8;
    return { 2: aes(crypto.createCipheriv, secret, this.#token) };
  }

  /** The flag for a verified user, if there is a proof of the PIN or the reader is used. */
  #verified(hash, proof, options) {
    if (proof && !crypto.createHmac('sha256', this.#token).update(hash).digest().subarray(0, 16).equals(proof)) throw status.pinAuthInvalid;
    return proof || (this.sensor && options?.get('uv')) ? 4 : 0;
  }

  #dataFor(rpId, flags) {
    return Buffer.concat([sha256(rpId), Buffer.from([flags]), bigEndian(++this.#counter, 4)]);
  }

  #among(rpId, list) {
    if (list.length > longestList) throw status.tooLong;
    return this.credentials.filter((each) => each.rpId === rpId && list.some((entry) => each.id.equals(entry.get('id'))));
  }

  async #create({ 1: hash, 2: rp, 3: user, 4: [wanted], 5: excluded = [], 6: extensions, 7: options, 8: proof }) {
    // An empty proof only asks which key the person means.
    if (proof?.length === 0) throw await this.#awaitTouch().then(() => status.pinInvalid);
    if (this.pin && !proof) throw status.pinRequired;
    const verified = this.#verified(hash, proof, options);
    await this.#awaitTouch();
    if (this.#among(rp.get('id'), excluded).length) throw status.excluded;
    const alg = wanted.get('alg');
    const { privateKey, publicKey } = crypto.generateKeyPairSync(...algorithms.get(alg).make);
    const id = crypto.randomBytes(48);
    const protection = this.protects ? extensions?.get('credProtect') : undefined;
    this.credentials.push({ id, rpId: rp.get('id'), user, privateKey, publicKey, protection, resident: options?.get('rk') });
    const key = isoCBOR.encode(algorithms.get(alg).cose((name) => Buffer.from(publicKey.export({ format: 'jwk' })[name], 'base64url')));
    const outputs = protection ? [isoCBOR.encode(mapOf({ credProtect: protection }))] : [];
    const data = Buffer.concat([this.#dataFor(rp.get('id'), 0x41 | verified | (protection ? 0x80 : 0)), this.#info()[3], bigEndian(id.length, 2), id, key, ...outputs]);
    return { 1: 'packed', 2: data, 3: mapOf({ alg, sig: sign(privateKey, data, hash) }) };
  }

  async #signIn({ 1: rpId, 2: hash, 3: allowed, 5: options, 6: proof }) {
    const present = options?.get('up') === false ? 0 : 1;
    const verified = this.#verified(hash, proof, options);
    const isShown = ({ protection = 1 }) => verified || protection <= (allowed ? 2 : 1);
    const found = allowed ? this.#among(rpId, allowed).filter(isShown).slice(0, 1) : this.credentials.filter((each) => each.resident && each.rpId === rpId && isShown(each));
    if (present) await this.#awaitTouch();
    if (!found.length) throw status.noCredentials;
    this.#others = found.map(({ id, user, privateKey }) => () => {
      const data = this.#dataFor(rpId, present | verified);
      const signature = sign(privateKey, data, hash);
      return { 1: mapOf({ id, type: 'public-key' }), 2: data, 3: signature, ...(!allowed && { 4: user }) };
    });
    return { ...this.#others.shift()(), ...(found.length > 1 && { 5: found.length }) };
  }
}
