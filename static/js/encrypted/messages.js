// What a page and the worker say to each other.

/**
 * @typedef {object} Question
 * @property {"unlock" | "resume" | "lock" | "ticket"} ask The last one is the worker's.
 * @property {string} [passphrase]
 * @property {boolean} [remember]
 * @property {string} [ticket]
 */

/**
 * @typedef {object} Reply
 * @property {string} [state] `open`, `locked`, or the name of the label that says what is wrong.
 * @property {string} [ticket] For the tab to keep, if the reader is not remembered.
 */

/**
 * @param {{postMessage: (message: Question, transfer: MessagePort[]) => void}} other
 * @param {Question} question
 * @returns {Promise<Reply>}
 */
export function ask(other, question) {
  return new Promise((resolve) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = (event) => resolve(event.data);
    other.postMessage(question, [channel.port2]);
  });
}
