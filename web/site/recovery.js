// Recovery snapshots, in IndexedDB. A tab holds a lock on the name of each of its own, which the
// browser lifts when that tab ends, however it does.

const STORE = "snapshots";

/** @type {Promise<unknown>} */
let lastTransaction = Promise.resolve();

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @returns {Promise<IDBDatabase>} */
function open() {
  const opening = indexedDB.open("senesce", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  return answerTo(opening);
}

/**
 * @template T
 * @param {IDBDatabase} connection
 * @param {(store: IDBObjectStore) => IDBRequest<T>} ask
 * @returns {Promise<T>}
 */
function transactOn(connection, ask) {
  return new Promise((resolve, reject) => {
    const transaction = connection.transaction(STORE, "readwrite");
    const request = ask(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * Each transaction waits for the last, so a removal never overtakes a write. It has a connection of
 * its own, since iOS closes any that a tab holds in the background.
 * @template T
 * @param {(store: IDBObjectStore) => IDBRequest<T>} ask
 * @returns {Promise<T>}
 */
function transact(ask) {
  const result = lastTransaction.then(async () => {
    const connection = await open();
    return transactOn(connection, ask).finally(() => connection.close());
  });
  lastTransaction = result.catch(() => {});
  return result;
}

/**
 * Takes the name for as long as this tab lives, unless another has it.
 * @param {string} name
 * @returns {Promise<boolean>}
 */
function claim(name) {
  return new Promise((resolve) => {
    const hold = (/** @type {Lock | null} */ lock) => {
      resolve(lock !== null);
      return lock && new Promise(() => {});
    };
    navigator.locks
      .request(`senesce ${name}`, { ifAvailable: true }, hold)
      .catch(() => resolve(false));
  });
}

/** @returns {string} Names sort by age. */
export function claimNewName() {
  const name = `${new Date().toISOString()} ${crypto.randomUUID()}`;
  void claim(name);
  return name;
}

/**
 * @param {string} name As `claimNewName` gave it.
 * @returns {number}
 */
export function secondsSinceClaim(name) {
  return (Date.now() - Date.parse(name.split(" ")[0])) / 1000;
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 * @returns {Promise<void>}
 */
export async function keepSnapshot(name, bytes) {
  await transact((store) => store.put(bytes, name));
}

/**
 * @param {string} name
 * @returns {Promise<void>}
 */
export async function removeSnapshot(name) {
  await transact((store) => store.delete(name));
}

/** @returns {Promise<import("./files.js").Contents[]>} Those whose tabs have gone, oldest first. */
export async function abandonedSnapshots() {
  const snapshots = [];
  for (const name of (await transact((store) => store.getAllKeys())).map(String)) {
    /** @type {Uint8Array | false | undefined} */
    const bytes = (await claim(name)) && (await transact((store) => store.get(name)));
    if (bytes) snapshots.push({ name, bytes });
  }
  return snapshots;
}
