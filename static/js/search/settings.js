// What the build tells the search page, and the page's labels in the reader's language.
import { all } from "../dom.js";
import { chosenLanguage, keepLanguage } from "../language/choice.js";
import { labelIn, relabel } from "../language/labels.js";
import { filterValue } from "./facets.js";

/**
 * @typedef {object} InterfaceLanguage
 * @property {string} tag
 * @property {number} number As the index knows it.
 * @property {string} home Its folder, such as `ja/`.
 * @property {Record<string, Record<string, string>>} labels By section and key.
 *
 * @typedef {object} Settings
 * @property {string} index The index's folder.
 * @property {string} manifest
 * @property {string} version
 * @property {string} searchWasm
 * @property {string} traceWasm
 * @property {boolean} offline
 * @property {string[]} severities The worst first.
 * @property {string[]} fields The names of the site's own fields that are filters.
 * @property {string[]} choices Those of them that have check boxes.
 * @property {InterfaceLanguage[]} languages The page's own first.
 */

/** The browsers' tags for Chinese in traditional characters, such as `zh-TW`. */
const TRADITIONAL_CHINESE = /^zh.*-(hant|tw|hk|mo)/i;

const [searchPage] = all("[data-settings]");
export const root = searchPage.dataset.root ?? "";
/** @type {Settings} */
export const settings = JSON.parse(searchPage.dataset.settings ?? "");

const siteAddress = new URL(root || ".", location.href).href;
const [builtLanguage] = settings.languages;
export const language = readersLanguage();

/** @returns {InterfaceLanguage} */
function readersLanguage() {
  // This page's language menu leaves a bare `?` in the address.
  if (/^[^#]*\?(#|$)/.test(location.href)) return builtLanguage;

  const tag = chosenLanguage(siteAddress);
  const chosen = settings.languages.find((known) => known.tag === tag);
  if (chosen) return chosen;

  // The site's other pages link here only if they are in the main language.
  if (document.referrer.startsWith(siteAddress)) return builtLanguage;

  for (const prefix of navigator.languages.flatMap(tagPrefixes)) {
    const found = settings.languages.find((known) => known.tag.startsWith(prefix));
    if (found) return found;
  }
  return builtLanguage;
}

/**
 * How the tags that suit a browser's language start, the best first: `ja-JP` gives `ja`, and
 * `zh-TW` gives `zh-Hant` and then `zh`.
 * @param {string} tag
 */
function tagPrefixes(tag) {
  if (!tag.startsWith("zh")) return tag.split("-", 1);
  return [TRADITIONAL_CHINESE.test(tag) ? "zh-Hant" : "zh-Hans", "zh"];
}

/**
 * @param {string} name A section and a key, as in `search.more`.
 * @param {Record<string, string | number>} values For the names in braces.
 * @returns {string}
 */
export function label(name, values = {}) {
  return labelIn(language, name, values);
}

/**
 * @param {string} filter As `name=value`.
 * @returns {string} The value itself, unless it has a label.
 */
export function valueLabel(filter) {
  return language.labels.value[filter] ?? filterValue(filter);
}

/** Puts the page into the reader's language, which need not be the one that it was built in. */
export function labelPage() {
  relabel(language, root, builtLanguage.home, [["[data-sort]", "aria-label", "search.sort"]]);
  document.title = `${label("site.search")} · ${label("site.title")}`;

  const hasOthers = settings.languages.length > 1 || language.home !== "";
  if (hasOthers) keepLanguage(siteAddress, language.tag);
}
