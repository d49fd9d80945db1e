// Puts the frame of a page, and whatever its template marks, into another language.
import { all } from "../dom.js";

/**
 * @typedef {object} Wording
 * @property {string} tag
 * @property {string} home The language's folder, such as `ja/`.
 * @property {Record<string, Record<string, string>>} labels By section and key.
 *
 * @typedef {[selector: string, attribute: string, labelName: string]} LabelledAttribute
 */

/**
 * @param {Wording} wording
 * @param {string} name A section and a key, as in `search.more`.
 * @param {Record<string, string | number | undefined>} values For the names in braces.
 * @returns {string} Nothing, if there is no such label.
 */
export function labelIn(wording, name, values = {}) {
  const [section, key] = name.split(".");
  const pattern = wording.labels[section]?.[key] ?? "";
  return pattern.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * Each part that is changed gets a `lang`, so that those around it can keep theirs.
 * @param {Wording} wording
 * @param {string} root The way to the site's root.
 * @param {string} builtHome The folder of the language that the page was built in.
 * @param {LabelledAttribute[]} attributes Those that are particular to the page.
 */
export function relabel(wording, root, builtHome, attributes) {
  document.documentElement.lang = wording.tag;

  for (const part of all("[data-label]")) {
    const text = labelIn(wording, part.dataset.label ?? "", part.dataset);
    if (!text) continue;
    part.textContent = text;
    part.lang = wording.tag;
  }

  for (const link of all("[data-page], .search-box")) {
    const attribute = link.matches("form") ? "action" : "href";
    const address = link.getAttribute(attribute) ?? "";
    link.setAttribute(attribute, address.replace(root + builtHome, root + wording.home));
  }

  for (const [selector, attribute, name] of [
    [".top > nav", "aria-label", "site.menu"],
    [".languages nav", "aria-label", "site.languages"],
    [".search-box input", "aria-label", "site.search"],
    [".search-box input", "placeholder", "site.placeholder"],
    ...attributes,
  ]) {
    for (const part of all(selector)) {
      part.setAttribute(attribute, labelIn(wording, name));
      part.lang = wording.tag;
    }
  }
}
