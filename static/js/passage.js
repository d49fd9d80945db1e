// Finds the passage that a snippet or an excerpt quoted.
//
// A quotation is not always the page's text: it may have an image's description, or lack what was
// struck out, or be older than the page. So the occurrence that agrees the furthest is taken.

/** @import { Span } from "./page-text.js" */

/** A quotation has its own spaces, and its own punctuation between items and cells. */
const FILLER = /[\s\p{P}|]/u;
/** Fewer characters than this agree by chance. */
const MIN_AGREEMENT = 4;

/**
 * @param {string} text
 * @param {{text: number, section: number}} from The offsets at which each of these starts.
 * @param {{before: string, at: string, after: string}} quoted
 * @returns {Span | undefined} As much of `at` as is there.
 */
export function findPassage(text, from, quoted) {
  const backwards = withoutFiller(quoted.before).reverse();
  const wanted = withoutFiller(quoted.at);
  const forwards = [...wanted, ...withoutFiller(quoted.after)];
  if (wanted.length === 0) return undefined;

  let best;
  let bestCount = Math.min(wanted.length, MIN_AGREEMENT) - 1;
  for (const start of occurrences(text, wanted[0], from)) {
    const count =
      agreement(text, start - 1, -1, backwards).count + agreement(text, start, 1, forwards).count;
    if (count > bestCount) {
      best = { start, end: agreement(text, start, 1, wanted).last + 1 };
      bestCount = count;
    }
    if (count === backwards.length + forwards.length) break;
  }
  return best;
}

/**
 * Those from the section on come first. An excerpt may also start above its section.
 * @param {string} text
 * @param {string} ch
 * @param {{text: number, section: number}} from
 */
function* occurrences(text, ch, from) {
  for (const [start, end] of [
    [from.section, text.length],
    [from.text, from.section],
  ]) {
    for (let at = text.indexOf(ch, start); at >= 0 && at < end; at = text.indexOf(ch, at + 1)) {
      yield at;
    }
  }
}

/** @param {string} text */
function withoutFiller(text) {
  return text.split("").filter((ch) => !FILLER.test(ch));
}

/**
 * How many of the `characters` the text has from `start` on, and the offset of the last of them.
 * @param {string} text
 * @param {number} start
 * @param {1 | -1} step
 * @param {string[]} characters
 */
function agreement(text, start, step, characters) {
  let count = 0;
  let last = start;
  for (let at = start; text[at] && count < characters.length; at += step) {
    if (text[at] === characters[count]) {
      count++;
      last = at;
    } else if (!FILLER.test(text[at])) {
      break;
    }
  }
  return { count, last };
}
