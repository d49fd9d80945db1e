// Where a result's links lead. arrival.js follows them, on the page that they open.
import { linkToPlace } from "../place.js";
import { root } from "./settings.js";

/** @import { Place } from "../place.js" */
/** @import { Hit } from "./engine.js" */

/** These keep an address short enough to share. */
const MAX_LINKED_WORDS = 16;
const MAX_LINKED_FRAMES = 8;
const CONTEXT_LENGTH = 24;

/**
 * The title leads to the shared frames, or else to the answer, unless the snippet matches more.
 * @param {Hit} hit
 */
export function titleLink(hit) {
  if (hit.frames.length > 0) return linkWithMarks(hit, { section: hit.anchor });

  const { snippet, ...answer } = hit.marked;
  const inSnippet = markedWords([snippet]).join("");
  const inAnswer = markedWords(Object.values(answer)).join("");
  return inSnippet.length > inAnswer.length ? snippetLink(hit) : linkWithMarks(hit, {});
}

/** @param {Hit} hit */
export function snippetLink(hit) {
  const pieces = hit.marked.snippet;
  if (pieces.length < 2) return linkWithMarks(hit, {});

  const index = mostTellingMark(pieces);
  const before = pieces.slice(0, index).join("");
  const after = pieces.slice(index + 1).join("");
  return linkWithMarks(hit, {
    section: hit.anchor,
    before: before.slice(-CONTEXT_LENGTH),
    at: pieces[index],
    after: after.slice(0, CONTEXT_LENGTH),
  });
}

/**
 * The first of those that are repeated least. In a log, the others may be on every line.
 * @param {string[]} pieces Plain and marked by turns.
 */
function mostTellingMark(pieces) {
  let best = 1;
  let fewest = Infinity;
  for (let index = 1; index < pieces.length; index += 2) {
    const count = pieces.filter((piece) => piece === pieces[index]).length;
    if (count < fewest) {
      best = index;
      fewest = count;
    }
  }
  return best;
}

/**
 * The words of a trace, such as `java` and `at`, would be marked on each of its lines.
 * @param {Hit} hit
 * @param {Place} place
 */
function linkWithMarks({ url, frames, marked }, place) {
  const words = frames.length > 0 ? [] : markedWords([marked.snippet, ...Object.values(marked)]);
  return linkToPlace(root + url, {
    ...place,
    mark: words.slice(0, MAX_LINKED_WORDS),
    frame: frames.slice(0, MAX_LINKED_FRAMES),
  });
}

/**
 * Without repeats, in whatever case.
 * @param {string[][]} texts Each in pieces, plain and marked by turns.
 */
function markedWords(texts) {
  const words = texts.flatMap((pieces) => pieces.filter((piece, index) => index % 2));
  const lowered = words.map((word) => word.replace(/[A-Z]/g, (ch) => ch.toLowerCase()));
  return [...new Set(lowered)];
}
