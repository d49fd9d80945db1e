// What the loader and the decrypted pages share: a tab's ticket.
import { ask } from "./messages.js";

/** @param {ServiceWorker} active */
function ticketName(active) {
  return `zenrei-ticket ${active.scriptURL}`;
}

/** @param {ServiceWorker} active */
export function ticketOfTab(active) {
  return sessionStorage.getItem(ticketName(active)) ?? undefined;
}

/**
 * @param {ServiceWorker} active
 * @param {import("./messages.js").Reply} reply
 */
export function keepTicket(active, { ticket }) {
  if (ticket) sessionStorage.setItem(ticketName(active), ticket);
}

/**
 * Gives the worker this tab's ticket, and keeps the one that comes back.
 * @param {ServiceWorker} active
 * @param {import("./messages.js").Question} question
 * @returns {Promise<string>} The site's state.
 */
export async function askWorker(active, question) {
  const reply = await ask(active, { ...question, ticket: ticketOfTab(active) });
  keepTicket(active, reply);
  return reply.state ?? "locked";
}
