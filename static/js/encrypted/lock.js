// Runs in each decrypted page. It adds the button that locks the site, keeps the tab's ticket, and
// makes downloads work.
import { element } from "../dom.js";
import { ALL_LABELS } from "./labels.js";
import { askWorker, keepTicket, ticketOfTab } from "./tab.js";

const menu = document.querySelector("header.top > nav") ?? document.body;

/** In the language of the page's interface. */
function labels() {
  return ALL_LABELS[menu.closest("[lang]")?.getAttribute("lang") ?? ""] ?? ALL_LABELS.en;
}

/** The worker is replaced when zenrei is upgraded, so this is asked for each time. */
function controller() {
  return /** @type {ServiceWorker} */ (navigator.serviceWorker.controller);
}

/** The text goes at once, since the reload waits for the host. */
function leave() {
  document.title = "";
  document.body.replaceChildren();
  location.reload();
}

async function leaveIfLocked() {
  if ((await askWorker(controller(), { ask: "resume" })) !== "open") leave();
}

function addLockButton() {
  const button = element("button", { type: "button" }, labels().lock);
  button.dataset.lock = "";
  button.style.cssText = "padding:0;border:0;background:none;color:var(--muted);cursor:pointer";
  button.addEventListener("click", () => askWorker(controller(), { ask: "lock" }));
  menu.append(button);

  // A page may turn to the reader's language after this has run.
  const observer = new MutationObserver(() => (button.textContent = labels().lock));
  observer.observe(document, { subtree: true, attributeFilter: ["lang"] });
}

function sayDamaged() {
  if (document.querySelector("[data-damaged]")) return;

  const notice = element("p", {}, labels().damaged);
  notice.setAttribute("role", "alert");
  notice.dataset.damaged = "";
  notice.style.cssText = "margin:0;padding:.6em 1em;background:#b4232a;color:#fff";
  document.body.prepend(notice);
}

/**
 * Chromium sends a download past the worker, to a host that has no such file.
 * @param {MouseEvent} event
 */
async function download(event) {
  const link = /** @type {Element} */ (event.target).closest("a");
  const root = new URL(".", controller().scriptURL).href;
  if (!link?.href.startsWith(root) || !(event.altKey || link.hasAttribute("download"))) return;
  event.preventDefault();

  const response = await fetch(link.href);
  if (!response.ok) return location.assign(link.href);

  const href = URL.createObjectURL(await response.blob());
  const name = link.download || decodeURIComponent(link.pathname.replace(/.*\//, ""));
  element("a", { href, download: name }).click();
}

addEventListener("click", download);
navigator.serviceWorker.addEventListener("message", ({ data, ports }) => {
  if (data.ask === "ticket") ports[0].postMessage({ ticket: ticketOfTab(controller()) });
  if (data.state === "locked") leave();
  if (data.state === "damaged") sayDamaged();
  keepTicket(controller(), data);
});

// Going back may bring a page out of the browser's memory, with no request. For a new page, this
// gets its tab a ticket.
addEventListener("pageshow", leaveIfLocked);
addLockButton();
