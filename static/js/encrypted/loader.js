// The page that a host gives for any address of an encrypted site. It starts the worker, has it
// unlocked, and loads the same address again.
import { all, element } from "../dom.js";
import { readKeyFile } from "./key-file.js";
import { ALL_LABELS } from "./labels.js";
import { askWorker } from "./tab.js";

/** Where the times of the last automatic reloads are kept. */
const RELOADS = "zenrei-reloads";
const MAX_RELOADS = 5;
const RELOAD_WINDOW_MS = 5000;

const [main, form, notice, submit, menu] = ["main", "form", "[role=alert]", "button", "nav"].map(
  (selector) => all(selector)[0],
);
const [passphrase, remember] = /** @type {HTMLInputElement[]} */ (all("input"));

/** The first of the browser's languages that there are labels for. */
function preferredLanguage() {
  for (const tag of navigator.languages) {
    if (/^zh-(hant|tw|hk|mo)/i.test(tag)) return "zh-Hant";
    if (/^zh/i.test(tag)) return "zh-Hans";
    if (tag.slice(0, 2) in ALL_LABELS) return tag.slice(0, 2);
  }
  return "en";
}

/** @param {string} language */
function writeLabels(language) {
  const labels = ALL_LABELS[language];
  document.documentElement.lang = language;
  document.title = labels.title;
  for (const part of all("[data-label]")) part.textContent = labels[part.dataset.label ?? ""] ?? "";
}

/** @param {string} state If a label has this name, it is shown. */
function show(state) {
  notice.dataset.label = state;
  writeLabels(document.documentElement.lang);
  main.hidden = false;
}

/** The nearest folder above this address that has a key file. */
async function findRoot() {
  let folder = new URL(".", location.href);
  while (!(await readKeyFile(folder.href))) {
    if (folder.pathname === "/") throw new Error("no key file");
    folder = new URL("..", folder);
  }
  return folder.href;
}

/**
 * @param {string} root
 * @returns {Promise<ServiceWorker>}
 */
async function startWorker(root) {
  const registration = await navigator.serviceWorker.register(`${root}worker.js`);

  // `navigator.serviceWorker.ready` may give the worker of another site, further up.
  return new Promise((resolve, reject) => {
    const starting = registration.installing ?? registration.waiting ?? registration.active;
    function settle() {
      if (starting?.state === "activated") resolve(starting);
      if (!starting || starting.state === "redundant") reject(new Error("no worker"));
    }
    starting?.addEventListener("statechange", settle);
    settle();
  });
}

/** A browser that is told to bypass workers would come back here for ever. */
function reload() {
  /** @type {number[]} */
  const times = JSON.parse(sessionStorage.getItem(RELOADS) ?? "[]");
  const recent = times.filter((time) => Date.now() - time < RELOAD_WINDOW_MS);
  if (recent.length >= MAX_RELOADS) return show("unsupported");

  sessionStorage.setItem(RELOADS, JSON.stringify([...recent, Date.now()]));
  location.reload();
}

/** @param {string} root */
function askForPassphrase(root) {
  form.hidden = false;
  passphrase.focus();
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    submit.toggleAttribute("disabled", true);
    show("");

    const typed = { passphrase: passphrase.value, remember: remember.checked };
    const state = await startWorker(root)
      .then((active) => askWorker(active, { ask: "unlock", ...typed }))
      .catch(() => "unreachable");
    if (state === "open") return reload();

    submit.toggleAttribute("disabled", false);
    show(state);
    passphrase.select();
  });

  // The reader may have unlocked the site in another tab meanwhile.
  addEventListener("focus", async () => {
    if ((await askWorker(await startWorker(root), { ask: "resume" })) === "open") reload();
  });
}

async function start() {
  const problem = document.querySelector("data")?.value;
  if (problem) return show(problem);
  if (!isSecureContext || location.protocol === "file:") return show("insecure");

  let root;
  try {
    root = await findRoot();
  } catch (error) {
    return show(error instanceof SyntaxError ? "damaged" : "unreachable");
  }

  // After a hard reload, which passes the worker by, the site is still unlocked.
  const state = await askWorker(await startWorker(root), { ask: "resume" });
  if (state === "open") return reload();

  show(state);
  askForPassphrase(root);
}

for (const [lang, labels] of Object.entries(ALL_LABELS)) {
  menu.append(element("button", { lang, onclick: () => writeLabels(lang) }, labels.language));
}
writeLabels(preferredLanguage());
start().catch(() => show("unsupported"));
