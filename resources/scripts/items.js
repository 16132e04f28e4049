// The items of a localStorage or a sessionStorage.
globalThis.batonItems ??= {
  read(storage) {
    const names = Array.from({ length: storage.length }, (_, i) => storage.key(i) ?? '');
    return names.sort().map((name) => ({ name, value: storage.getItem(name) ?? '' }));
  },

  readSession: () => JSON.stringify({ origins: [{ origin, ancestors: [...location.ancestorOrigins], sessionStorage: batonItems.read(sessionStorage) }] }),

  writeSession(state) {
    if (origin !== state.origin) return false;
    for (const { name, value } of state.sessionStorage ?? []) sessionStorage.setItem(name, value);
    return true;
  },
};
