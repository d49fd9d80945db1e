// The service worker of an encrypted site. It answers every request below the site by fetching one
// opaque file and decrypting it, so pages and their scripts are those of a plain site.
import { readPlainFile, responseOf } from "./files.js";
import { KEY_FILE, readKeyFile } from "./key-file.js";
import { ALL_LABELS } from "./labels.js";
import { ROOT, worker } from "./scope.js";
import { currentKeys, forgetIfAllClosed, lock, resume, unlock } from "./vault.js";

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("message", (event) => {
  const reply = replyTo(event.data).catch(() => ({ state: "unsupported" }));
  event.waitUntil(reply.then((reply) => event.ports[0].postMessage(reply)));
});

worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (!["GET", "HEAD"].includes(method) || !url.startsWith(ROOT)) return;

  // The loader looks for the first in each folder, and the second is for whoever asks.
  const path = pathOf(url);
  if (path.endsWith(KEY_FILE) || path.startsWith(".well-known/")) return;

  if (event.request.mode === "navigate") {
    event.respondWith(answerPage(event.request, path).catch(unreachable));
  } else {
    event.respondWith(answerPart(event, path));
  }
});

/** @param {import("./messages.js").Question} question */
function replyTo({ ask, passphrase = "", remember = false, ticket }) {
  if (ask === "unlock") return unlock(passphrase, remember);
  if (ask === "lock") return lock();
  return resume(ticket);
}

/** @param {string} url */
function pathOf(url) {
  const encoded = url.slice(ROOT.length).replace(/[?#].*/, "");
  const path = encoded === "" || encoded.endsWith("/") ? `${encoded}index.html` : encoded;
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/**
 * What a tab is sent to. Its query may be a search, and never reaches the host.
 * @param {Request} request
 * @param {string} path
 */
async function answerPage(request, path) {
  await forgetIfAllClosed();
  const keys = await currentKeys();
  const file = keys ? await readPlainFile(keys, path, "", request.cache) : "missing";
  if (typeof file !== "string") return responseOf(file, request, 200);

  const keyFile = await readKeyFile(ROOT);
  if (!keyFile) {
    // The site is no longer encrypted, or its host wants the reader to sign in first.
    await worker.registration.unregister();

    // A page that this worker answered would keep asking it for its parts.
    return Response.redirect(request.url);
  }
  if (keys?.check !== keyFile.check) {
    if (keys) await lock(keys);
    return loader("");
  }
  return file === "damaged" ? loader("damaged") : notFound(keys, request, path);
}

/**
 * As a host does, this takes `a` for `a.html` or for the folder `a/`.
 * @param {import("./keys.js").Keys} keys
 * @param {Request} request
 * @param {string} path
 */
async function notFound(keys, request, path) {
  for (const ending of path.endsWith(".html") ? [] : [".html", "/index.html"]) {
    if ((await readPlainFile(keys, path + ending, "", "default")) !== "missing") {
      const address = new URL(request.url);
      address.pathname += ending;
      return Response.redirect(address.href);
    }
  }

  const page = await readPlainFile(keys, "404.html", "", "default");
  return typeof page === "string" ? loader("damaged") : responseOf(page, request, 404);
}

/**
 * What a page asks for: a style, a script, a picture or a file of the index.
 * @param {import("./scope.js").WorkerEvent} event
 * @param {string} path
 */
async function answerPart({ request, clientId }, path) {
  const keys = await currentKeys();
  if (!keys) return new Response(null, { status: 403 });

  const file = await readPlainFile(keys, path, new URL(request.url).search, request.cache);
  if (typeof file !== "string") return responseOf(file, request, 200);

  // Another passphrase gives every file another name.
  const keyFile = await readKeyFile(ROOT);
  if (keyFile && keyFile.check !== keys.check) await lock(keys);
  if (file === "missing") return new Response(null, { status: 404 });

  const tabs = await worker.clients.matchAll();
  tabs.find((tab) => tab.id === clientId)?.postMessage({ state: "damaged" });
  return new Response(null, { status: 502 });
}

/**
 * The page that asks for the passphrase.
 * @param {string} problem The name of a label to show in place of its form, or nothing.
 */
async function loader(problem) {
  const response = await fetch(`${ROOT}index.html`, { cache: "no-cache" });
  const parts = [await response.blob(), `<data value="${problem}"></data>`];

  // The response itself may have come by a redirect, which a tab would refuse.
  return new Response(new Blob(parts), { headers: response.headers });
}

/** In every language, since the loader cannot be had either. */
function unreachable() {
  const lines = Object.values(ALL_LABELS).map((labels) => labels.unreachable);
  const headers = { "content-type": "text/plain; charset=utf-8" };
  return new Response(lines.join("\n\n"), { status: 503, headers });
}
