// The interface's words, in the language that was chosen or that the browser prefers.
import { chosenLanguage, keepLanguage } from "../../../../static/js/language/choice.js";

/** @import { Settings } from "./server.js" */

/** The review has a choice of its own, apart from that of a preview on the same port. */
const SITE = `${location.origin}/.zenrei/`;

/** @type {Settings["labels"]} */
let labels = {};

/** @param {Settings} settings */
export function loadLabels(settings) {
  labels = settings.labels;

  const chosen = chosenLanguage(SITE);
  const preferred = navigator.languages.map(tagOf).find((tag) => settings.languages.includes(tag));
  const language = chosen && chosen in labels ? chosen : preferred;
  document.documentElement.lang = language ?? settings.languages[0];
}

/**
 * `zh-TW` gives `zh-Hant`, and `ja-JP` gives `ja`.
 * @param {string} locale
 */
function tagOf(locale) {
  const { language, script } = new Intl.Locale(locale).maximize();
  return language === "zh" ? `zh-${script}` : language;
}

/** @param {string} tag */
export function chooseLanguage(tag) {
  keepLanguage(SITE, tag);
  document.documentElement.lang = tag;
}

export function languages() {
  return Object.entries(labels).map(([tag, sections]) => ({ tag, name: sections.site.language }));
}

/**
 * The key itself, if it has no label.
 * @param {string} section
 * @param {string} key
 */
export function label(section, key) {
  const entries = labels[document.documentElement.lang]?.[section] ?? {};
  return Object.hasOwn(entries, key) ? entries[key] : key;
}

/**
 * One of the review's own labels, with its `{places}` filled.
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function say(key, values = {}) {
  return label("review", key).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
