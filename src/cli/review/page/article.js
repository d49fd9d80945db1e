// The write-up's text: showing it, marking a suggestion in it, and reading what is selected.
import { all, element } from "../../../../static/js/dom.js";
import { markMissingImages } from "../../../../static/js/images.js";
import { PageText } from "../../../../static/js/page-text.js";
import { label } from "./labels.js";

/** @import { Sheet } from "./server.js" */

/** A suggestion has marks and spaces of its own, so only these are compared. */
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/gu;
/** Where a suggestion leaves something out. */
const GAP = /…|\n/;
/** A shorter part of a passage could be anywhere. */
const MIN_MATCH = 6;

export const article = element("article", { className: "review-text", tabIndex: 0 });

/** @type {HTMLElement[]} */
let marks = [];
/** @type {string | null} The passage whose marks can be seen. */
let marked = "";

/** @param {Sheet} sheet */
export function showArticle(sheet) {
  // The server has sanitised it as for a page of the site, and the policy runs no inline script.
  const parsed = new DOMParser().parseFromString(`<body>${sheet.html}`, "text/html");
  const prose = element("div", { className: "prose" });
  prose.append(...parsed.body.childNodes);
  prose.dataset.missingImage = label("page", "missing_image");
  for (const link of all('a[href]:not([href^="#"])', prose)) link.setAttribute("target", "_blank");

  article.lang = sheet.lang;
  article.replaceChildren(
    element("small", {}, sheet.source),
    element("h1", {}, sheet.title),
    prose,
  );
  article.scrollTop = 0;
  markMissingImages();
  marks = [];
  marked = "";
}

/** @param {string} passage Empty to mark nothing. */
export function highlight(passage) {
  if (passage === marked) return;
  marked = passage;

  for (const mark of marks) mark.replaceWith(...mark.childNodes);
  article.normalize();
  const authors = new Set(all("mark", article));
  const page = new PageText();
  const found = page.mark(locate(passage, page.text));
  marks = found.map(({ mark }) => mark).filter((mark) => !authors.has(mark));

  for (const mark of marks) {
    let folded = mark.closest("details:not([open])");
    for (; folded; folded = mark.closest("details:not([open])")) folded.setAttribute("open", "");
  }
  found[0]?.mark.scrollIntoView({ block: "center" });
}

/** Hides the marks and leaves the nodes alone, since a selection is being made among them. */
export function fadeHighlight() {
  for (const mark of marks) mark.className = "faded";
  marked = null;
}

/**
 * @param {string} passage
 * @param {string} text
 */
function locate(passage, text) {
  const letters = [...text.matchAll(LETTER_OR_DIGIT)];
  const haystack = letters.map(([letter]) => comparable(letter)).join("");

  const spans = [];
  let from = 0;
  for (const piece of passage.split(GAP)) {
    let rest = (piece.match(LETTER_OR_DIGIT) ?? []).map(comparable).join("");
    const minLength = Math.min(MIN_MATCH, rest.length);

    while (rest) {
      const start = longestStart(rest, haystack);
      rest = rest.slice(Math.max(1, start.length));
      if (start.length < minLength) continue;

      const next = haystack.indexOf(start, from);
      const at = next < 0 ? haystack.indexOf(start) : next;
      from = at + start.length;
      const last = letters[from - 1];
      spans.push({ start: letters[at].index, end: last.index + last[0].length });
    }
  }
  return spans;
}

/**
 * One code unit for each letter, so that offsets count letters.
 * @param {string} letter
 */
function comparable(letter) {
  return letter.toLowerCase().slice(-1);
}

/**
 * The longest start of `needle` that is in `haystack`, by binary search.
 * @param {string} needle
 * @param {string} haystack
 */
function longestStart(needle, haystack) {
  let low = 0;
  let high = needle.length;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (haystack.includes(needle.slice(0, middle))) low = middle;
    else high = middle - 1;
  }
  return needle.slice(0, low);
}

/** What is selected in the write-up, if anything. */
export function selectedText() {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return "";

  const isInside = article.contains(selection.anchorNode) && article.contains(selection.focusNode);
  if (!isInside) return "";

  // A summary has no paragraphs.
  const text = selection.toString().trim();
  return text.replace(/\n\s*\n/g, "\n");
}

/** @param {number} direction 1 or -1. */
export function scrollArticle(direction) {
  article.scrollBy(0, direction * article.clientHeight * 0.8);
}
