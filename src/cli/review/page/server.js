// What the page asks of `zenrei review`. The shapes are those of view.rs and sheet.rs.

/**
 * @typedef {object} Choice
 * @property {string} key Under which its answer is sent.
 * @property {string | null} stated
 * @property {string[]} suggested Best first.
 * @property {string[]} others
 *
 * @typedef {object} Step
 * @property {string} field
 * @property {"passage" | "names" | "line" | "choice"} shape
 * @property {Choice} value
 * @property {Choice | null} kind
 * @property {boolean} required
 * @property {boolean} optional Enter passes over it.
 * @property {boolean} for_note
 *
 * @typedef {object} Sheet
 * @property {string} source
 * @property {string} hash
 * @property {string} title
 * @property {string} lang
 * @property {string} html
 * @property {Step[]} steps
 *
 * @typedef {{source: string, title: string, empty: string[]}} Leftover
 * @typedef {{saved: number, notes: number, skipped: Leftover[], unfinished: Leftover[]}} Ending
 * @typedef {{label: string, source: string, detail: string, is_problem: boolean}} Notice
 *
 * @typedef {object} View
 * @property {number} total
 * @property {number} left
 * @property {boolean} can_undo
 * @property {Sheet | null} sheet
 * @property {Ending | null} ending
 * @property {Notice | null} notice
 *
 * @typedef {object} Settings
 * @property {string[]} languages The site's, the main one first.
 * @property {Record<string, Record<string, Record<string, string>>>} labels By language.
 * @property {string[]} components
 */

const token = document.querySelector("meta[name=token]")?.getAttribute("content") ?? "";

/** @returns {Promise<Settings>} */
export function fetchSettings() {
  return post("settings", {});
}

/**
 * @param {{action: string} & Record<string, unknown>} request
 * @returns {Promise<View>}
 */
export function act(request) {
  return post("act", request);
}

/**
 * @param {string} name
 * @param {object} request
 */
async function post(name, request) {
  const response = await fetch(`/.zenrei/${name}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-Zenrei-Token": token },
    body: JSON.stringify(request),
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
