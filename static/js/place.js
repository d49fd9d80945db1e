// A place in a write-up, as a link's fragment: `#section=cause&at=timeout&mark=timeout`.
// A fragment reaches no server, and lasts through a reload, a redirect and a new tab.

/**
 * @typedef {object} Place
 * @property {string} [section] The anchor above it.
 * @property {string} [at] The text that stands there.
 * @property {string} [before] The text before that, which tells its occurrences apart.
 * @property {string} [after]
 * @property {string[]} [mark] Words to highlight all over the page.
 * @property {string[]} [frame] The functions that a trace shares with a pasted one.
 */

/** A quotation's first sentence or line, of 60 characters at most. */
const OPENING_WORDS = /[\p{L}\p{N}][^\n。！？]{0,59}/u;

/**
 * @param {string} url Without a fragment.
 * @param {Place} place
 */
export function linkToPlace(url, place) {
  const fields = new URLSearchParams();
  for (const [name, values] of Object.entries(place)) {
    for (const value of [values].flat()) {
      if (value) fields.append(name, value);
    }
  }
  return String(fields) ? `${url}#${fields}` : url;
}

/**
 * @param {string} sectionUrl Where the quotation is from, with the anchor of its section.
 * @param {string} quotation
 */
export function linkToQuotation(sectionUrl, quotation) {
  const [url, anchor = ""] = sectionUrl.split("#");
  const at = quotation.match(OPENING_WORDS)?.[0];
  return linkToPlace(url, { section: decodeURIComponent(anchor), at });
}
