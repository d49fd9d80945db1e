// Finds, on an opened page, the words that its search result had highlighted.

/** @import { Span } from "./page-text.js" */

/** One common character can be on a page thousands of times. */
const MAX_HIGHLIGHTS = 500;
/** A Latin word so short that it turns up by chance inside others. */
const SHORT_WORD = /^\w{1,3}$/;
const REGEX_SYNTAX = /[\\^$.*+?()[\]{}|]/g;

/**
 * @param {string} text
 * @param {number} from The offset at which to start looking.
 * @param {string[]} words
 * @returns {Span[]}
 */
export function findWords(text, from, words) {
  // The longest is tried first, so that `timeout` is marked whole though `time` is a word too.
  const longestFirst = words.filter((word) => word.trim()).sort((a, b) => b.length - a.length);
  if (longestFirst.length === 0) return [];

  const pattern = new RegExp(longestFirst.map(wordPattern).join("|"), "g");
  pattern.lastIndex = from;

  const spans = [];
  for (const match of text.matchAll(pattern)) {
    spans.push({ start: match.index, end: match.index + match[0].length });
    if (spans.length === MAX_HIGHLIGHTS) break;
  }
  return spans;
}

/**
 * A short word must stand alone or be a hump of camel case: `be` is not marked in "member", but
 * `mem` is in `MemTracker`. The `i` flag would hide the humps, so `be` is spelled `[bB][eE]`.
 * @param {string} word
 * @returns {string} The source of a regular expression.
 */
function wordPattern(word) {
  const anyCase = word
    .trim()
    .replace(REGEX_SYNTAX, "\\$&")
    .replace(/[a-z]/gi, (ch) => `[${ch.toLowerCase()}${ch.toUpperCase()}]`);
  if (!SHORT_WORD.test(word)) return withAnySpacing(anyCase);

  const startOfWordOrHump = "(?<![a-z\\d](?![A-Z]))";
  const endOfWordOrHump = "(?![a-z\\d])";
  return startOfWordOrHump + anyCase + endOfWordOrHump;
}

/**
 * A snippet has one space for any white space, and may have none where a line of CJK text ended.
 * @param {string} source Of a regular expression.
 */
function withAnySpacing(source) {
  return source.replace(/\s+|(?<=[\u3001-\u9fff\uff01-\uff9f])(?=\S)/g, "\\s*");
}
