// A search lives in the address's fragment, which can be shared and is sent to no server:
// `#q=timeout&component=mysql&sort=date`. A long paste is packed, as `z=` in place of `q=`.
// What is not worth sharing is in the history's state.
import { all } from "../dom.js";
import { fitsAddress, leaveQuery, takeQuery } from "../handover.js";
import { FILTER_NAMES, filterName, filterValue } from "./facets.js";
import { LEFT_OUT, pack, unpack } from "./packing.js";
import { settings } from "./settings.js";

/** @import { Query } from "./engine.js" */

export const PAGE_OF_RESULTS = 10;
export const NO_FOCUS = -1;

/** The latest long text. Packing takes a while, and is done once for each. */
let longText = { text: "", packed: Promise.resolve("") };
/** @type {Query | undefined} */
let latestWritten;

/** @returns {Promise<Query>} */
export async function readAddress() {
  // A link from elsewhere may use `?q=` instead.
  const fields = new URLSearchParams(`${location.hash.slice(1)}&${location.search.slice(1)}`);
  const state = history.state ?? {};

  const filters = [];
  for (const [name, value] of fields) {
    const isFilter = FILTER_NAMES.includes(name) || settings.fields.includes(name);
    if (isFilter && value) filters.push(`${name}=${value}`);
  }

  pointLanguageMenuAt(location.hash);

  const packed = fields.get("z");
  const handedOver = takeQuery();
  return {
    text: fields.get("q") ?? state.text ?? (handedOver || (packed ? await unpack(packed) : "")),
    filters,
    byDate: fields.get("sort") === "date",
    limit: state.limit ?? PAGE_OF_RESULTS,
    showsLoose: state.showsLoose ?? false,
    focus: state.focus ?? NO_FOCUS,
  };
}

/**
 * @param {Query} query
 * @returns {Promise<boolean>} Whether the address holds the whole text.
 */
export async function writeAddress(query) {
  const { text } = query;
  latestWritten = query;
  if (fitsAddress(text)) {
    replaceAddress(query, text ? { q: text } : {});
    return true;
  }

  if (longText.text !== text) {
    longText = { text, packed: pack(text) };
    replaceAddress(query, { z: LEFT_OUT });
  }
  const packed = await longText.packed;
  if (latestWritten === query) replaceAddress(query, { z: packed });
  return packed !== LEFT_OUT;
}

/**
 * @param {Query} query
 * @param {Record<string, string>} textField
 */
function replaceAddress({ text, filters, byDate, limit, showsLoose, focus }, textField) {
  const fields = new URLSearchParams(textField);
  for (const filter of filters) fields.append(filterName(filter), filterValue(filter));
  if (byDate) fields.set("sort", "date");
  const fragment = String(fields) ? `#${fields}` : "";

  pointLanguageMenuAt(fragment);
  remember({ text, limit, showsLoose, focus }, location.pathname + fragment);
}

/** @param {string} fragment */
function pointLanguageMenuAt(fragment) {
  for (const link of all(".languages a")) {
    // The bare `?` makes a link to this very page load it again, in its own language.
    const page = link.getAttribute("href")?.split("?")[0];
    link.setAttribute("href", `${page}?${fragment}`);
    link.onclick = () => {
      if (latestWritten && !fitsAddress(latestWritten.text)) leaveQuery(latestWritten.text);
    };
  }
}

/**
 * Adds to the history's state, which a reload and going back both keep.
 * @param {Record<string, string | number | boolean>} state
 * @param {string} [address]
 */
export function remember(state, address) {
  try {
    history.replaceState({ ...history.state, ...state }, "", address);
  } catch {
    // Safari limits how often this may be called, and a search does not depend on it.
  }
}
