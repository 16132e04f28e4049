// IndexedDB values as JSON and back. The encoding is Playwright's, so that each reads the other's
// states, with the tags "m", "s", "dv", "blob" and "ck" added for what Playwright leaves out.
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
    const id = seen.size + 1;
    seen.set(value, id);
    // One at a time, so that a reference always follows what it refers to.
    const each = async (/** @type {Iterable<unknown>} */ items) => {
      const encoded = [];
      for (const item of items) encoded.push(await encode(item, seen));
      return encoded;
    };
    if (kind === 'Array') return { a: await each(value), id };
    if (kind === 'Set') return { s: await each(value), id };
    if (kind === 'Map') return { m: await each(value), id };
    if (kind !== 'Object') throw new Error(`it holds a ${kind}, which cannot be exported`);
    const values = await each(Object.values(value));
    return { o: Object.keys(value).map((k, i) => ({ k, v: values[i] })), id };
  }

  /**
   * @param {any} json
   * @param {Map<number, unknown>} seen
   * @returns {Promise<any>}
   */
  async function decode(json, seen = new Map()) {
    if (typeof json !== 'object' || json === null) return json;
    if ('ref' in json) return seen.get(json.ref);
    if ('v' in json) return specials[json.v];
    if ('bi' in json) return BigInt(json.bi);
    if ('d' in json) return new Date(json.d);
    if ('r' in json) return new RegExp(json.r.p, json.r.f);
    if ('e' in json) return Object.assign(new Error(json.e.m), { name: json.e.n, stack: json.e.s });
    if ('ab' in json) return fromBase64(json.ab.b);
    if ('dv' in json) return new DataView(fromBase64(json.dv.b));
    if ('ta' in json) return new typedArrays[json.ta.k](fromBase64(json.ta.b));
    if ('blob' in json) {
      const parts = [fromBase64(json.blob.b)];
      return json.blob.name === undefined ? new Blob(parts, json.blob) : new File(parts, json.blob.name, json.blob);
    }
    if ('ck' in json) return crypto.subtle.importKey('jwk', json.ck.jwk, await decode(json.ck.algorithm), true, json.ck.usages);

    /** @type {any} */
    const result = 'a' in json ? [] : 's' in json ? new Set() : 'm' in json ? new Map() : Object.create(null);
    seen.set(json.id, result);
    for (const item of json.a ?? []) result.push(await decode(item, seen));
    for (const item of json.s ?? []) result.add(await decode(item, seen));
    for (const item of json.m ?? []) result.set(...(await decode(item, seen)));
    for (const { k, v } of json.o ?? []) result[k] = await decode(v, seen);
    return result;
  }

  return { encode, decode };
})();
