// What a write-up's page and the 404 page have to translate, beyond their frame.
import { all } from "../dom.js";
import { labelIn, relabel } from "./labels.js";

/** @import { LabelledAttribute, Wording } from "./labels.js" */

/**
 * What is particular to one page. The build words it, and gives only what differs.
 * @typedef {object} Differences
 * @property {Record<string, string>} [words] Dates, durations and lists' names, by their text.
 * @property {Record<string, {url: string, title: string, lang: string}>} [pages] The translations
 *   of the write-ups that it links to, by their URLs.
 */

/** @type {LabelledAttribute[]} */
const ATTRIBUTES = [
  ["link[data-page]", "title", "site.title"],
  ["body", "data-copy", "page.copy"],
  ["body", "data-copied", "page.copied"],
  [".top .search-box input", "placeholder", "site.search"],
  [".severity", "title", "field.severity"],
  [".timeline", "aria-label", "page.timeline"],
  ["[data-your-time]", "data-your-time", "page.your_time"],
  ["nav.outline", "aria-label", "page.outline"],
  ["a.anchor", "aria-label", "page.permalink"],
  ["main [type=checkbox][disabled]", "aria-label", "actions.open"],
  ["main [type=checkbox][disabled]:checked", "aria-label", "actions.done"],
  ["time[data-overdue]", "data-overdue", "actions.overdue"],
];

/** Labels that site.js adds, that a drawn trace has, or whose markup is also in feeds. */
const UNMARKED_LABELS = {
  ".excerpt > .place": "page.excerpt",
  "button.copy": "page.copy",
  ".missing-image > span": "page.missing_image",
  ".overdue > .badge": "actions.overdue",
  ".t-fold > summary": "trace.folded",
  ".t-group > summary > strong": "trace.threads",
  ".t-culprit > div > strong": "trace.culprit",
  ".t-holds > strong": "trace.holds",
};

/**
 * @param {Wording & Differences} wording
 * @param {string} root
 * @param {{home: string, title: string}} built The folder and the site's title, as built.
 */
export function translatePage(wording, root, built) {
  // The author's text keeps its language, and so does whatever a site's template has not marked.
  for (const part of all("title, main, .outline ol")) {
    part.lang ||= document.documentElement.lang;
  }

  markLabels();
  translateWords(wording);
  linkTranslations(wording, root);
  relabel(wording, root, built.home, ATTRIBUTES);
  translateTitle(wording, built.title);

  // For pictures that fail later. This is on the author's text, whose `lang` must stay.
  for (const text of all("[data-missing-image]")) {
    text.dataset.missingImage = labelIn(wording, "page.missing_image");
  }
}

function markLabels() {
  for (const [selector, name] of Object.entries(UNMARKED_LABELS)) {
    for (const part of all(selector)) {
      part.dataset.label = name;
      part.dataset.count = part.textContent?.match(/\d+/)?.[0] ?? "";
    }
  }
}

/** @param {Wording & Differences} wording */
function translateWords({ tag, words = {} }) {
  const translations = new Map(Object.entries(words));

  for (const part of all("[data-worded], time:not(.prose *)")) {
    // A badge may follow the text.
    const text = part.firstChild;
    if (!(text instanceof Text)) continue;
    text.data = translations.get(text.data.trim()) ?? text.data;
    part.lang = tag;
  }

  for (const part of all("[data-label][data-duration]")) {
    const duration = part.dataset.duration ?? "";
    part.dataset.duration = translations.get(duration) ?? duration;
  }
}

/**
 * @param {Differences} differences
 * @param {string} root
 */
function linkTranslations({ pages = {} }, root) {
  for (const link of all("main a[href][lang]:not(.prose *)")) {
    const translation = pages[link.getAttribute("href")?.slice(root.length) ?? ""];
    if (!translation) continue;
    link.setAttribute("href", root + translation.url);
    link.textContent = translation.title;
    link.lang = translation.lang;
  }
}

/**
 * @param {Wording} wording
 * @param {string} builtSiteTitle
 */
function translateTitle(wording, builtSiteTitle) {
  const siteTitle = labelIn(wording, "site.title");
  const [labelledHeading] = all("h1[data-label]");

  if (labelledHeading) {
    document.title = `${labelledHeading.textContent} · ${siteTitle}`;
    all("title")[0].lang = wording.tag;
  } else if (document.title.endsWith(builtSiteTitle)) {
    document.title = document.title.slice(0, -builtSiteTitle.length) + siteTitle;
  }
}
