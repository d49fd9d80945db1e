// The reader's language, kept from page to page. Where storage cannot keep it, links carry it.

/** The `lang` of `?lang=ja`. */
export const LANGUAGE_FIELD = "lang";

/**
 * Sites under one origin share their storage, so each has a key of its own.
 * @param {string} site The address of the site's root.
 */
function languageKey(site) {
  return `zenrei-language:${site}`;
}

/**
 * @param {string} site
 * @returns {string | null} A tag, which need not be one of the site's.
 */
export function chosenLanguage(site) {
  const carried = new URLSearchParams(location.search).get(LANGUAGE_FIELD);
  try {
    return carried ?? localStorage.getItem(languageKey(site));
  } catch {
    return null;
  }
}

/**
 * @param {string} site
 * @param {string} tag
 * @returns {boolean} Whether the next page will find it in storage.
 */
export function keepLanguage(site, tag) {
  try {
    localStorage.setItem(languageKey(site), tag);
    // From disk, a browser may give each file a storage of its own.
    if (location.protocol !== "file:") return true;
  } catch {
    // Storage is denied or full.
  }

  /** @param {Event} event */
  function carry(event) {
    const link = /** @type {Element} */ (event.target).closest("a");
    const isPage = link?.href.startsWith(site) && link.pathname.endsWith(".html");
    // A link with a query, such as the language menu's, says all that it means to.
    if (link && isPage && link.pathname !== location.pathname && !link.href.includes("?")) {
      link.search = `${LANGUAGE_FIELD}=${tag}`;
    }
  }

  // A link may be opened in a new tab without a click.
  addEventListener("pointerdown", carry, true);
  addEventListener("click", carry, true);
  return false;
}
