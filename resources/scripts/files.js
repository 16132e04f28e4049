// The origin's private file system (OPFS), as a list of entries in Playwright's shape.
globalThis.batonFiles ??= (() => {
  const mostBytes = 16 << 20;

  /**
   * @param {Blob} file
   * @returns {Promise<string>}
   */
  const base64Of = (file) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,?/, ''));
      reader.onerror = () => reject(reader.error);
      reader.readAsDataURL(new Blob([file]));
    });

  return {
    async read() {
      /** @type {FileState[]} */
      const entries = [];
      let bytes = 0;
      /**
       * @param {FileSystemDirectoryHandle} folder
       * @param {string} prefix
       */
      async function walk(folder, prefix) {
        for await (const [name, handle] of folder) {
          const path = prefix + name;
          if (handle instanceof FileSystemDirectoryHandle) {
            entries.push({ path, type: 'directory' });
            await walk(handle, `${path}/`);
            continue;
          }
          const file = await /** @type {FileSystemFileHandle} */ (handle).getFile();
          if ((bytes += file.size) > mostBytes) throw new Error('they are larger than 16 MiB together');
          entries.push({ path, type: 'file', base64: await base64Of(file) });
        }
      }
      // Only a secure context has one.
      if (isSecureContext) await walk(await navigator.storage.getDirectory(), '');
      return entries.sort((one, other) => (one.path < other.path ? -1 : 1));
    },

    async write({ path, type, base64 = '' }) {
      if (type !== 'file' && type !== 'directory') throw new Error('it is of a type that Baton does not know');
      const names = path.split('/');
      const fileName = type === 'file' ? names.pop() : undefined;
      let folder = await navigator.storage.getDirectory();
      for (const name of names) folder = await folder.getDirectoryHandle(name, { create: true });
      if (fileName === undefined) return;
      const content = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      const file = await (await folder.getFileHandle(fileName, { create: true })).createWritable();
      await file.write(content);
      await file.close();
    },
  };
})();
