// Finds the rows of a drawn trace that show the frames which it shares with a pasted one.
import { all } from "./dom.js";

/** Other frames may lie between the shared ones, so a stack is taken to be this many rows. */
const STACK_ROWS = 40;
const NAME_PART = /[\p{L}_][\p{L}_\d]*/gu;

/**
 * A function may be in many stacks, so this takes the stretch of rows that has the most of them.
 * @param {string[]} functions As the index names them, innermost first.
 * @returns {HTMLElement[]} A row for each function that was found, in the same order.
 */
export function findFrames(functions) {
  if (functions.length === 0) return [];

  // The index leaves out arguments, templates and numbers: `Pool::get` is `Pool<Conn>::get(int)`.
  const names = functions.map((name) => name.match(NAME_PART) ?? [name]);
  /** @type {HTMLElement[]} */
  let best = [];

  for (const trace of all(".trace")) {
    const rows = all(".t-frame", trace);
    const shown = rows.map((row) => functionShown(row.textContent ?? "", names));

    for (let first = 0; first < rows.length; first++) {
      if (shown[first] < 0) continue;

      const stack = shown.slice(first, first + STACK_ROWS);
      const found = names.map((name, index) => stack.indexOf(index)).filter((at) => at >= 0);
      if (found.length > best.length) best = found.map((at) => rows[first + at]);
      if (best.length === names.length) return best;
    }
  }
  return best;
}

/**
 * The longest name wins, so that a row of `Pool.runWorker` is not taken for `Pool.run`.
 * @param {string} row
 * @param {string[][]} names Each in its parts.
 * @returns {number} The index of the name, or -1.
 */
function functionShown(row, names) {
  let best = -1;
  for (const [index, parts] of names.entries()) {
    if (!parts.every((part) => row.includes(part))) continue;
    if (best < 0 || parts.join("").length > names[best].join("").length) best = index;
  }
  return best;
}
