// Reads and writes one origin's localStorage, IndexedDB and private files, in Playwright's shape.
// It needs items.js, values.js and files.js.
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
   * @param {Skipped[]} skipped
   * @param {string} what
   * @param {unknown} error
   */
  function note(skipped, what, error) {
    // The browser's own messages can quote what was stored.
    const { name, message } = /** @type {Error} */ (error);
    skipped.push({ what: `${what} of ${location.origin}`, why: name === 'Error' ? message : name });
  }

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
      note(skipped, what, error);
    }
    clearTimeout(timer);
  }

  /** @param {string | string[] | null} path */
  const writePath = (path) => (Array.isArray(path) ? { keyPathArray: path } : { keyPath: path ?? undefined });
  /** @param {{keyPath?: string, keyPathArray?: string[]}} shape */
  const readPath = (shape) => shape.keyPathArray ?? shape.keyPath;

  /**
   * @param {'key' | 'value'} field
   * @param {unknown} content
   * @returns {Promise<RecordState>}
   */
  const encodeField = async (field, content) =>
    // Playwright before 1.66 takes a bare null for a missing field.
    content !== null && batonValues.isPlain(content) ? { [field]: content } : { [`${field}Encoded`]: await batonValues.encode(content) };

  /**
   * @param {'key' | 'value'} field
   * @param {RecordState} record
   */
  const decodeField = (field, record) => (field in record ? record[field] : batonValues.decode(record[`${field}Encoded`]));

  /**
   * The values and keys of a store, less those that it notes.
   * @param {string} database
   * @param {StoreState} store
   * @param {Skipped[]} skipped
   */
  async function decodeRecords(database, store, skipped) {
    const needsKeys = readPath(store) === undefined && !store.autoIncrement;
    const rows = [];
    for (const [i, record] of store.records.entries()) {
      try {
        const hasValue = 'value' in record || 'valueEncoded' in record;
        const [value, key] = [await decodeField('value', record), (await decodeField('key', record)) ?? undefined];
        // Playwright before 1.66 writes no field for 0, false, null or an empty string.
        if (!hasValue) throw new Error('the state lacks its value');
        if (needsKeys && key === undefined) throw new Error('the state lacks its key');
        rows.push([value, key]);
      } catch (error) {
        note(skipped, `record ${i + 1} in "${database}/${store.name}"`, error);
      }
    }
    return rows;
  }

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
        const key = store.keyPath === null ? await encodeField('key', keys[i]) : {};
        records.push({ ...key, ...(await encodeField('value', value)) });
      });
    }
    return { name, autoIncrement: store.autoIncrement, ...writePath(store.keyPath), indexes, records };
  }

  /**
   * Never deletes the database: a deletion that an open page blocks would still happen later.
   * @param {DatabaseState} state
   * @param {Skipped[]} skipped
   */
  async function writeDatabase(state, skipped) {
    // First, because a transaction ends as soon as it waits for anything else.
    const rows = await Promise.all(state.stores.map((store) => decodeRecords(state.name, store, skipped)));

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

  /** @param {Skipped[]} skipped */
  async function noteWhatIsNotCaptured(skipped) {
    if (!isSecureContext) return;
    const lists = { 'the service workers': () => navigator.serviceWorker.getRegistrations(), 'the caches': () => caches.keys() };
    for (const [what, list] of Object.entries(lists)) {
      if ((await list().catch(() => [])).length) skipped.push({ what: `${what} of ${location.origin}`, why: 'Baton does not save them' });
    }
  }

  return {
    async read({ allOrNone }) {
      /** @type {Skipped[]} */
      const skipped = [];
      /** @type {DatabaseState[]} */
      const databases = [];
      const names = (await indexedDB.databases()).map(({ name = '' }) => name).sort();
      for (const name of names) {
        await attempt(skipped, `database "${name}"`, async () => {
          const database = await resultOf(indexedDB.open(name));
          const stores = Array.from(database.objectStoreNames, (store) => readStore(database, store, skipped));
          databases.push({ name, version: database.version, stores: await Promise.all(stores) });
        });
      }
      /** @type {OriginState} */
      const origin = { origin: location.origin, localStorage: batonItems.read(localStorage) };
      if (!allOrNone || databases.length === names.length) origin.indexedDB = databases;
      await attempt(skipped, 'the private files', async () => (origin.opfs = await batonFiles.read()));
      await noteWhatIsNotCaptured(skipped);
      return JSON.stringify({ origins: [origin], skipped });
    },

    async write({ origins: [state] }) {
      /** @type {{items: number, databases: number, files: number, skipped: Skipped[]}} */
      const report = { items: 0, databases: 0, files: 0, skipped: [] };
      for (const { name, value } of state.localStorage) {
        await attempt(report.skipped, `localStorage "${name}"`, () => (localStorage.setItem(name, value), report.items++));
      }
      for (const database of state.indexedDB ?? []) {
        await attempt(report.skipped, `database "${database.name}"`, async () => (await writeDatabase(database, report.skipped), report.databases++));
      }
      for (const entry of state.opfs ?? []) {
        await attempt(report.skipped, `private file "${entry.path}"`, async () => (await batonFiles.write(entry), entry.type === 'file' && report.files++));
      }
      return JSON.stringify(report);
    },
  };
})();
