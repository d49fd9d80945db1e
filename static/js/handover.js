// How a page hands the search page a paste that is too long for an address.
// Where storage is denied or too small, the tab's name carries it.

const HANDOVER_KEY = "zenrei:query";
/** Chat tools and some browsers cut a longer address. */
const MAX_PLAIN_QUERY = 16000;

/**
 * Whether an address can hold the text as it is. Encoded, a CJK character takes nine places.
 * @param {string} text
 */
export function fitsAddress(text) {
  if (text.length > MAX_PLAIN_QUERY) return false;
  return String(new URLSearchParams({ q: text })).length <= MAX_PLAIN_QUERY;
}

/** @param {string} text */
export function leaveQuery(text) {
  try {
    localStorage.setItem(HANDOVER_KEY, text);
  } catch {
    window.name = HANDOVER_KEY + text;
  }
}

/** @returns {string} What was left, which is then gone. */
export function takeQuery() {
  let text = "";

  if (window.name.startsWith(HANDOVER_KEY)) {
    text = window.name.slice(HANDOVER_KEY.length);
    window.name = "";
  }

  try {
    text ||= localStorage.getItem(HANDOVER_KEY) ?? "";
    localStorage.removeItem(HANDOVER_KEY);
  } catch {
    // Storage is denied, so the tab's name had the text or nothing was left.
  }
  return text;
}
