// Reads and writes one origin's localStorage and IndexedDB, in Playwright's shape. It needs values.js.
globalThis.batonStorage ??= (() => {
  const patienceMs = 10_000;

  /**
   * @template T
   * @param {IDBRequest<T>} request
   * @returns {Promise<T>}
   */
  const resultOf = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
      request.addEventListener('blocked', () => reject(new Error('a page has an older version of it open')));
    });

  /**
   * Runs `work`, and notes its failure or its being too slow instead of throwing.
   * @param {Skipped[]} skipped
   * @param {string} what
   * @param {() => unknown} work
   */
  async function attempt(skipped, what, work) {
    let timer = 0;
    const late = new Promise((_, reject) => (timer = window.setTimeout(reject, patienceMs, new Error('it is busy'))));
    try {
      await Promise.race([work(), late]);
    } catch (error) {
      // The browser's own messages can quote what was stored.
      const { name, message } = /** @type {Error} */ (error);
      skipped.push({ what: `${what} of ${location.origin}`, why: name === 'Error' ? message : name });
    }
    clearTimeout(timer);
  }

  /** @param {string | string[] | null} path */
  const writePath = (path) => (Array.isArray(path) ? { keyPathArray: path } : { keyPath: path ?? undefined });
  /** @param {{keyPath?: string, keyPathArray?: string[]}} shape */
  const readPath = (shape) => shape.keyPathArray ?? shape.keyPath;

  /**
   * @param {IDBDatabase} database
   * @param {string} name
   * @param {Skipped[]} skipped
   * @returns {Promise<StoreState>}
   */
  async function readStore(database, name, skipped) {
    const store = database.transaction(name).objectStore(name);
    const indexes = Array.from(store.indexNames, (indexName) => {
      const { keyPath, multiEntry, unique } = store.index(indexName);
      return { name: indexName, ...writePath(keyPath), multiEntry, unique };
    });
    const [keys, values] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
    /** @type {RecordState[]} */
    const records = [];
    for (const [i, value] of values.entries()) {
      await attempt(skipped, `record ${i + 1} in "${database.name}/${name}"`, async () => {
        const key = store.keyPath === null ? { keyEncoded: await batonValues.encode(keys[i]) } : {};
        records.push({ ...key, valueEncoded: await batonValues.encode(value) });
      });
    }
    return { name, autoIncrement: store.autoIncrement, ...writePath(store.keyPath), indexes, records };
  }

  /**
   * Never deletes the database: a deletion that an open page blocks would still happen later.
   * @param {DatabaseState} state
   */
  async function writeDatabase(state) {
    const decoded = (/** @type {RecordState} */ record) =>
      Promise.all([record.value ?? batonValues.decode(record.valueEncoded), record.key ?? batonValues.decode(record.keyEncoded)]);
    // First, because a transaction ends as soon as it waits for anything else.
    const rows = await Promise.all(state.stores.map(({ records }) => Promise.all(records.map(decoded))));

    const opening = indexedDB.open(state.name, state.version);
    let wanted = true;
    opening.onupgradeneeded = () => {
      if (!wanted) return opening.transaction?.abort();
      for (const name of Array.from(opening.result.objectStoreNames)) opening.result.deleteObjectStore(name);
      for (const shape of state.stores) {
        const store = opening.result.createObjectStore(shape.name, { keyPath: readPath(shape), autoIncrement: shape.autoIncrement });
        for (const index of shape.indexes) store.createIndex(index.name, readPath(index) ?? '', index);
      }
    };
    const database = await resultOf(opening).finally(() => (wanted = false));
    if (state.stores.length === 0) return;

    const transaction = database.transaction(state.stores.map(({ name }) => name), 'readwrite');
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error('one of its records was refused'));
    });
    try {
      for (const [i, { name }] of state.stores.entries()) {
        transaction.objectStore(name).clear();
        for (const [value, key] of rows[i]) transaction.objectStore(name).put(value, /** @type {IDBValidKey | undefined} */ (key));
      }
    } catch {
      transaction.abort();
    }
    await done;
  }

  return {
    async read() {
      /** @type {Skipped[]} */
      const skipped = [];
      /** @type {DatabaseState[]} */
      const databases = [];
      for (const { name = '' } of await indexedDB.databases()) {
        await attempt(skipped, `database "${name}"`, async () => {
          const database = await resultOf(indexedDB.open(name));
          const stores = Array.from(database.objectStoreNames, (store) => readStore(database, store, skipped));
          databases.push({ name, version: database.version, stores: await Promise.all(stores) });
        });
      }
      const origin = { origin: location.origin, localStorage: batonItems.read(localStorage), indexedDB: databases };
      return JSON.stringify({ origins: [origin], skipped });
    },

    async write(state) {
      /** @type {{items: number, databases: number, skipped: Skipped[]}} */
      const report = { items: 0, databases: 0, skipped: [] };
      for (const { name, value } of state.localStorage) {
        await attempt(report.skipped, `localStorage "${name}"`, () => (localStorage.setItem(name, value), report.items++));
      }
      for (const database of state.indexedDB ?? []) {
        await attempt(report.skipped, `database "${database.name}"`, async () => (await writeDatabase(database), report.databases++));
      }
      return report;
    },
  };
})();
