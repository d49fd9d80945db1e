// Holds the keys, in a worker that the browser stops whenever it is idle.
//
// A reader who is remembered has the keys on the device. For any other, each tab keeps a *ticket*,
// which is the secret encrypted, and the device keeps only the key to that. So closing the tabs
// leaves nothing that opens the site, and so does locking it in any one of them.
import { readKeyFile } from "./key-file.js";
import { NONCE_BYTES, deriveKeys, stretch } from "./keys.js";
import { ask } from "./messages.js";
import { readRecord, writeRecord } from "./record.js";
import { ROOT, worker } from "./scope.js";

/** @typedef {import("./keys.js").Keys} Keys */
/** @typedef {import("./messages.js").Reply} Reply */

/** A tab that shows a picture, or that the browser has frozen, never answers. */
const TICKET_WAIT_MS = 1000;

/** @type {{keys: Keys, ticket?: string} | undefined} */
let held;
/** @type {Promise<unknown>} */
let lastChange = Promise.resolve();

/**
 * One change at a time, or keys that are being restored could undo a lock.
 * @template T
 * @param {() => Promise<T>} change
 */
function inTurn(change) {
  const result = lastChange.then(change);
  lastChange = result.catch(() => {});
  return result;
}

/** @returns {Promise<Keys | undefined>} */
export async function currentKeys() {
  if (!held) await inTurn(() => restore(ticketOfAnyTab));
  return held?.keys;
}

/** The worker outlives the last tab for a while, and a ticket's keys must not. */
export function forgetIfAllClosed() {
  return inTurn(async () => {
    if (!held?.ticket) return;

    const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
    if (!tabs.some((tab) => tab.url.startsWith(ROOT))) held = undefined;
  });
}

/**
 * @param {string} passphrase
 * @param {boolean} remember
 * @returns {Promise<Reply>}
 */
export async function unlock(passphrase, remember) {
  const keyFile = await readKeyFile(ROOT).catch(() => undefined);
  if (!keyFile) return { state: "unreachable" };

  const secret = await stretch(passphrase, keyFile.salt);
  const keys = await deriveKeys(secret);
  if (keys.check !== keyFile.check) return { state: "wrong" };

  return inTurn(async () => {
    const issued = remember ? undefined : await issueTicket(secret);
    await writeRecord(ROOT, issued ? { ticketKey: issued.ticketKey } : { keys });
    held = { keys, ticket: issued?.ticket };
    tellTabs({ ticket: held.ticket });
    return { state: "open", ticket: held.ticket };
  });
}

/**
 * @param {string | undefined} ticket That of the tab which asks.
 * @returns {Promise<Reply>}
 */
export function resume(ticket) {
  return inTurn(async () => {
    await restore(async () => ticket);
    await restore(ticketOfAnyTab);
    if (held) return { state: "open", ticket: held.ticket };

    const { isOutdated } = await readRecord(ROOT);
    return { state: isOutdated ? "changed" : "locked" };
  });
}

/**
 * @param {Keys} [outdated] Keys that the site no longer takes. Newer ones stay.
 * @returns {Promise<Reply>}
 */
export function lock(outdated) {
  return inTurn(async () => {
    if (outdated && outdated !== held?.keys) return {};

    held = undefined;
    await writeRecord(ROOT, { isOutdated: Boolean(outdated) });
    await tellTabs({ state: "locked" });
    return { state: "locked" };
  });
}

/** @param {Reply} news */
async function tellTabs(news) {
  for (const tab of await worker.clients.matchAll()) {
    tab.postMessage(news);

    // An attachment has no script that could listen.
    const isAttachment = /\.(?!html$)\w+$/.test(new URL(tab.url).pathname);
    if (isAttachment && news.state === "locked") tab.navigate(tab.url).catch(() => {});
  }
}

/** @param {() => Promise<string | undefined>} findTicket */
async function restore(findTicket) {
  if (held) return;

  const { keys, ticketKey } = await readRecord(ROOT);
  if (keys) held = { keys };
  if (!ticketKey) return;

  const ticket = await findTicket();
  const secret = ticket && (await redeem(ticket, ticketKey));
  if (secret) held = { keys: await deriveKeys(secret), ticket };
}

/** @returns {Promise<string | undefined>} */
async function ticketOfAnyTab() {
  const tabs = await worker.clients.matchAll();
  return new Promise((resolve) => {
    setTimeout(resolve, TICKET_WAIT_MS);
    const replies = tabs.map(async (tab) => {
      const { ticket } = await ask(tab, { ask: "ticket" });
      if (ticket) resolve(ticket);
    });
    Promise.all(replies).then(() => resolve(undefined));
  });
}

/** @param {ArrayBuffer} secret */
async function issueTicket(secret) {
  const aes = { name: "AES-GCM", length: 256 };
  const ticketKey = await crypto.subtle.generateKey(aes, false, ["encrypt", "decrypt"]);
  const sealed = await crypto.subtle.encrypt(ticketCipher(), ticketKey, secret);
  return { ticketKey, ticket: new Uint8Array(sealed).join() };
}

/**
 * @param {string} ticket
 * @param {CryptoKey} ticketKey
 * @returns {Promise<ArrayBuffer | undefined>} Nothing, for a ticket from before the last lock.
 */
function redeem(ticket, ticketKey) {
  const sealed = Uint8Array.from(ticket.split(","), Number);
  return crypto.subtle.decrypt(ticketCipher(), ticketKey, sealed).catch(() => undefined);
}

/** Each ticket has a new key, so its nonce may be fixed. */
function ticketCipher() {
  return { name: "AES-GCM", iv: new Uint8Array(NONCE_BYTES) };
}
