// The worker's own globals. TypeScript cannot take its library for workers beside that for pages.

/**
 * @typedef {object} Tab
 * @property {string} id
 * @property {string} url
 * @property {(message: unknown, transfer?: MessagePort[]) => void} postMessage
 * @property {(url: string) => Promise<unknown>} navigate
 */

/**
 * @typedef {object} WorkerEvent The parts that are used of each kind.
 * @property {Request} request
 * @property {string} clientId
 * @property {import("./messages.js").Question} data
 * @property {MessagePort[]} ports
 * @property {(response: Promise<Response>) => void} respondWith
 * @property {(work: Promise<unknown>) => void} waitUntil
 */

/**
 * @typedef {object} WorkerScope
 * @property {ServiceWorkerRegistration} registration
 * @property {{matchAll: (options?: ClientQueryOptions) => Promise<Tab[]>}} clients
 * @property {() => void} skipWaiting
 * @property {(type: string, listener: (event: WorkerEvent) => void) => void} addEventListener
 */

export const worker = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));

/** The site's address, with a slash at the end. */
export const ROOT = worker.registration.scope;
