// The one record that the worker keeps on the reader's device. Only IndexedDB can hold a key that
// cannot be exported.

/**
 * @typedef {object} KeyRecord At most one of these is set.
 * @property {import("./keys.js").Keys} [keys] For a reader who is remembered.
 * @property {CryptoKey} [ticketKey] For one who is not. It opens no file, but only a tab's ticket.
 * @property {boolean} [isOutdated] The site no longer takes the keys that were here.
 */

const STORE = "sites";

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} use
 * @returns {Promise<KeyRecord | undefined>}
 */
function transact(mode, use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("zenrei-keys");
    opening.onerror = () => reject(opening.error);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode);
      const request = use(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** @param {string} site */
export async function readRecord(site) {
  return (await transact("readonly", (store) => store.get(site))) ?? {};
}

/**
 * @param {string} site
 * @param {KeyRecord} record
 */
export async function writeRecord(site, record) {
  await transact("readwrite", (store) => store.put(record, site));
}
