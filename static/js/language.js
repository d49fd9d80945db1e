// Keeps the reader's language on a site that has several. A page that exists in each of them, such
// as a list, leads to the reader's version, unless its address names a language. Any other is
// translated where it stands. This runs before the page is drawn, so that it is never seen in the
// wrong language. `src/pages/languages.rs` is the other side.
import { all, element } from "./dom.js";
import { LANGUAGE_FIELD, chosenLanguage, keepLanguage } from "./language/choice.js";
import { translatePage } from "./language/page.js";

/** @import { Differences } from "./language/page.js" */

/**
 * @typedef {Differences & {tag: string, home: string, script: string}} OtherLanguage
 *
 * @typedef {object} LanguageSettings
 * @property {string} home The folder of the page's language.
 * @property {string} title The site's, in that language.
 * @property {boolean} offered Whether that language is one of the site's.
 * @property {OtherLanguage[]} others Those that the page can be translated into.
 */

/** After this long, a page is better read in the wrong language than not at all. */
const MAX_HIDDEN_MS = 1500;

const [ownScript] = all("[data-languages]");
const root = ownScript.dataset.root ?? "";
const site = new URL(root || ".", location.href).href;
/** @type {LanguageSettings} */
const settings = JSON.parse(ownScript.dataset.languages ?? "");
const builtTag = document.documentElement.lang;
const hasVersions = settings.others.length === 0;

/** @returns {string | undefined} Nothing, if the reader has yet to choose. */
function readersTag() {
  if (hasVersions) return settings.home ? builtTag : (chosenLanguage(site) ?? builtTag);
  if (!settings.offered && settings.others.length === 1) return settings.others[0].tag;

  const chosen = chosenLanguage(site);
  if (settings.offered && chosen === builtTag) return builtTag;
  return settings.others.find((other) => other.tag === chosen)?.tag;
}

/** Once the choice is stored, an address that is shared should not impose it on others. */
function dropLanguageFromAddress() {
  const address = new URL(location.href);
  if (!address.searchParams.has(LANGUAGE_FIELD)) return;
  address.searchParams.delete(LANGUAGE_FIELD);
  history.replaceState(history.state, "", address);
}

/** @returns {Promise<unknown>} Settles once the page is parsed and site.js has run. */
function pageIsReady() {
  if (document.readyState !== "loading") return Promise.resolve();
  return new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
}

/**
 * A page opened from disk can read no file but a script, which leaves them on its own element.
 * @param {OtherLanguage} language
 * @returns {Promise<string | undefined>} The labels as JSON, unless they cannot be had.
 */
function fetchLabels(language) {
  return new Promise((resolve) => {
    const script = element("script", { src: root + language.script });
    script.onload = script.onerror = () => {
      resolve(script.dataset.labels);
      script.remove();
    };
    document.head.append(script);
  });
}

/** @param {OtherLanguage} language */
async function showIn(language) {
  const { style } = document.documentElement;
  const show = () => style.removeProperty("opacity");
  // Unlike `visibility`, this lets other scripts move the focus meanwhile.
  style.opacity = "0";
  setTimeout(show, MAX_HIDDEN_MS);

  const [labels] = await Promise.all([fetchLabels(language), pageIsReady()]);
  try {
    if (labels) translatePage({ ...language, labels: JSON.parse(labels) }, root, settings);
  } finally {
    show();
  }
}

/** Without a script, a language that lacks this page leads to its home. With one, it stays here. */
async function makeMenuChoose() {
  await pageIsReady();
  for (const link of /** @type {HTMLAnchorElement[]} */ (all(".languages a"))) {
    if ("stays" in link.dataset) {
      link.href = location.pathname;
      link.addEventListener("click", () => (link.hash = location.hash));
    }
    link.search = `${LANGUAGE_FIELD}=${link.lang}`;
  }
}

/**
 * A bookmark of the site's root, say, does not undo the reader's choice.
 * @param {string | undefined} tag
 */
async function openVersionIn(tag) {
  await pageIsReady();
  const link = /** @type {HTMLAnchorElement[]} */ (all(".languages a")).find((a) => a.lang === tag);
  if (link) location.replace(link.href + location.hash);
}

const tag = readersTag();
const otherLanguage = settings.others.find((other) => other.tag === tag);
if (otherLanguage) showIn(otherLanguage);
const isStored = tag !== undefined && keepLanguage(site, tag);
if (isStored) dropLanguageFromAddress();
makeMenuChoose();
if (hasVersions && tag !== builtTag) openVersionIn(tag);

// Going back may restore this page as it was before the reader chose another language.
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  const latest = readersTag();
  if (latest !== tag) {
    location.reload();
  } else if (tag && isStored) {
    keepLanguage(site, tag);
  }
});
