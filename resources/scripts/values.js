// IndexedDB values as JSON and back. The encoding is that of Playwright 1.66, so that each reads the other's
// states, with the tags "dv", "blob" and "ck" added for what Playwright leaves out. The broker converts older states.
globalThis.batonValues ??= (() => {
  /** @type {Record<string, any>} */
  const typedArrays = {
    i8: Int8Array,
    ui8: Uint8Array,
    ui8c: Uint8ClampedArray,
    i16: Int16Array,
    ui16: Uint16Array,
    i32: Int32Array,
    ui32: Uint32Array,
    f32: Float32Array,
    f64: Float64Array,
    bi64: BigInt64Array,
    bui64: BigUint64Array,
  };
  /** @type {Record<string, unknown>} */
  const specials = { undefined, null: null, NaN, Infinity, '-Infinity': -Infinity, '-0': -0 };
  /**
   * A container is a list of its tag and its parts. An entry takes `step` of those.
   * @type {Record<string, {tag: string, step: number, partsOf(value: any): Iterable<unknown>, make(): unknown, add(to: any, first: any, second: unknown): void}>}
   */
  const containers = {
    Array: { tag: 'a', step: 1, partsOf: (array) => array, make: () => [], add: (array, item) => array.push(item) },
    Set: { tag: 's', step: 1, partsOf: (set) => set, make: () => new Set(), add: (set, item) => set.add(item) },
    Map: { tag: 'm', step: 2, partsOf: (map) => [...map].flat(), make: () => new Map(), add: (map, key, item) => map.set(key, item) },
    Object: { tag: 'o', step: 2, partsOf: (object) => Object.entries(object).flat(), make: () => Object.create(null), add: (object, key, item) => (object[key] = item) },
  };

  /** @param {ArrayBuffer | ArrayBufferView} data */
  function toBase64(data) {
    const bytes = ArrayBuffer.isView(data) ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array(data);
    let text = '';
    for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
    return btoa(text);
  }

  /** @param {string} text */
  const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0)).buffer;

  /** @param {CryptoKey} key */
  async function encodeKey(key) {
    if (!key.extractable) throw new Error('it holds a non-extractable key');
    return { jwk: await crypto.subtle.exportKey('jwk', key), algorithm: await encode(key.algorithm), usages: key.usages };
  }

  /**
   * @param {any} value
   * @param {Map<object, number>} seen
   * @returns {Promise<unknown>}
   */
  async function encode(value, seen = new Map()) {
    const special = Object.keys(specials).find((name) => Object.is(specials[name], value));
    if (special) return { v: special };
    if (typeof value === 'bigint') return { bi: String(value) };
    if (typeof value !== 'object') return value;
    if (value instanceof Date) return { d: value.toJSON() ?? 'invalid' };
    if (value instanceof RegExp) return { r: { p: value.source, f: value.flags } };
    if (value instanceof Error) return { e: { n: value.name, m: value.message, s: value.stack } };
    if (value instanceof ArrayBuffer) return { ab: { b: toBase64(value) } };
    if (value instanceof DataView) return { dv: { b: toBase64(value) } };
    if (value instanceof Blob) {
      const { type, name, lastModified } = /** @type {File} */ (value);
      return { blob: { b: toBase64(await value.arrayBuffer()), type, name, lastModified } };
    }
    const kind = Object.prototype.toString.call(value).slice(8, -1);
    if (kind === 'CryptoKey') return { ck: await encodeKey(value) };
    const typed = Object.keys(typedArrays).find((name) => value instanceof typedArrays[name]);
    if (typed) return { ta: { b: toBase64(value), k: typed } };

    if (seen.has(value)) return { ref: seen.get(value) };
    seen.set(value, seen.size + 1);
    if (!Object.hasOwn(containers, kind)) throw new Error(`it holds a ${kind}, which cannot be exported`);
    const { tag, partsOf } = containers[kind];
    /** @type {unknown[]} */
    const encoded = [tag];
    // One at a time, so that a reference always follows what it refers to.
    for (const part of partsOf(value)) encoded.push(await encode(part, seen));
    return encoded;
  }

  /**
   * Whether JSON holds a value just as it is. Every version of Playwright reads such a value.
   * @param {any} value
   * @param {Set<object>} seen
   * @returns {boolean}
   */
  function isPlain(value, seen = new Set()) {
    if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0);
    if (value === null || typeof value !== 'object') return value !== undefined && typeof value !== 'bigint';
    if (seen.has(value)) return false;
    seen.add(value);
    if (Array.isArray(value)) return Array.from(value).every((item) => isPlain(item, seen));
    if (Object.getPrototypeOf(value) !== Object.prototype || Object.hasOwn(value, '__proto__')) return false;
    return Object.values(value).every((item) => isPlain(item, seen));
  }

  /** @returns {never} */
  function unknown() {
    throw new Error('it is in an encoding that Baton does not know');
  }

  /** @type {Record<string, (content: any, seen: unknown[]) => unknown>} */
  const leaves = {
    ref: (position, seen) => seen[position - 1] ?? unknown(),
    v: (name) => (Object.hasOwn(specials, name) ? specials[name] : unknown()),
    bi: (digits) => BigInt(digits),
    d: (time) => new Date(time ?? NaN),
    r: ({ p = unknown(), f }) => new RegExp(p, f),
    e: ({ n = unknown(), m, s }) => Object.assign(new Error(m), { name: n, stack: s }),
    ab: ({ b = unknown() }) => fromBase64(b),
    dv: ({ b = unknown() }) => new DataView(fromBase64(b)),
    ta: ({ b = unknown(), k }) => (Object.hasOwn(typedArrays, k) ? new typedArrays[k](fromBase64(b)) : unknown()),
    blob: ({ b = unknown(), name, ...options }) => (name === undefined ? new Blob([fromBase64(b)], options) : new File([fromBase64(b)], name, options)),
    ck: async ({ jwk, algorithm, usages }) => crypto.subtle.importKey('jwk', jwk, await decode(algorithm), true, usages),
  };

  /**
   * Throws for what it does not know.
   * @param {any} json
   * @param {unknown[]} seen The containers so far.
   * @returns {Promise<any>}
   */
  async function decode(json, seen = []) {
    if (typeof json !== 'object' || json === null) return json;
    if (!Array.isArray(json)) {
      const [tag, ...others] = Object.keys(json);
      return Object.hasOwn(leaves, tag) && others.length === 0 ? leaves[tag](json[tag], seen) : unknown();
    }
    const { make, add, step } = Object.values(containers).find(({ tag }) => tag === json[0]) ?? unknown();
    if ((json.length - 1) % step !== 0) unknown();
    const result = make();
    seen.push(result);
    for (let at = 1; at < json.length; at += step) add(result, await decode(json[at], seen), step === 2 && (await decode(json[at + 1], seen)));
    return result;
  }

  return { isPlain, encode, decode };
})();
