// Takes the reader to what the address's fragment names: an anchor, or a place as in place.js.
import { all } from "./dom.js";
import { findWords } from "./highlights.js";
import { PageText } from "./page-text.js";
import { findPassage } from "./passage.js";
import { linkToQuotation } from "./place.js";
import { findFrames } from "./shared-frames.js";

/** How many characters above a passage may be in view with it. */
const SCREENFUL = 3000;

export function followFragments() {
  pointExcerptsAtPassages();
  arrive();
  addEventListener("hashchange", arrive);

  // A link to the address that the page already has fires no `hashchange`.
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    if (link?.href === location.href) bringIntoView(openFragment());
  });
}

/** Without scripts, an excerpt's link leads only as far as its section. */
function pointExcerptsAtPassages() {
  for (const link of all(".excerpt .place")) {
    const [finding] = all(".finding", link.parentElement ?? link);
    const href = link.getAttribute("href") ?? "";
    link.setAttribute("href", linkToQuotation(href, finding?.textContent ?? ""));
  }
}

function arrive() {
  const target = openFragment();
  // After a reload, or on coming back, the browser returns to where the reader had got to.
  if (!target || history.state?.hasArrived) return;
  history.replaceState({ ...history.state, hasArrived: true }, "");
  bringIntoView(target);

  // Images may yet push it down, and Safari does not make up for that.
  const scrolledTo = scrollY;
  addEventListener("load", () => {
    if (scrollY === scrolledTo) bringIntoView(target);
  });
}

/**
 * Marks what the fragment names, and opens the folds around it.
 * @returns {HTMLElement | undefined} What to scroll to, where the browser does not see to that.
 */
function openFragment() {
  const fragment = location.hash.slice(1);
  const anchored = anchoredElement(fragment);
  if (anchored) {
    openFolds(anchored);
    return anchored.closest("details") ? anchored : undefined;
  }
  if (!fragment.includes("=")) return undefined;

  const target = markPlace(new URLSearchParams(fragment));
  if (target) openFolds(target);
  return target;
}

/** @param {string} fragment */
function anchoredElement(fragment) {
  try {
    return document.getElementById(decodeURIComponent(fragment));
  } catch {
    // It has a stray `%`.
    return document.getElementById(fragment);
  }
}

/**
 * @param {URLSearchParams} place
 * @returns {HTMLElement | undefined} The most exact part of it that the page has.
 */
function markPlace(place) {
  const page = new PageText();
  const section = document.getElementById(place.get("section") ?? "");
  const [prose = document.body] = all(".prose");
  const from = { text: page.spanOf(prose).start, section: page.spanOf(section ?? prose).start };
  const passage = findPassage(page.text, from, {
    before: place.get("before") ?? "",
    at: place.get("at") ?? "",
    after: place.get("after") ?? "",
  });

  const words = place.getAll("mark");
  const spans = findWords(page.text, 0, words);
  // Only so many are marked from the top, and those around the passage must not be left out.
  if (passage) spans.push(passage, ...findWords(page.text, passage.start - SCREENFUL, words));

  const frames = findFrames(place.getAll("frame"));
  for (const frame of frames) {
    openFolds(frame);
    spans.push(page.spanOf(frame.querySelector(".t-fn") ?? frame));
  }

  const marks = page.mark(spans);
  if (passage) return marks.find(({ end }) => end > passage.start)?.mark;
  return frames[0] ?? section ?? all(".answer mark")[0] ?? marks[0]?.mark;
}

/** @param {HTMLElement} target */
function openFolds(target) {
  let fold = target.closest("details");
  while (fold) {
    fold.open = true;
    fold = fold.parentElement?.closest("details") ?? null;
  }
}

/** @param {HTMLElement | undefined} target */
function bringIntoView(target) {
  if (!target) return;

  // What is on the first screen is shown with the title and the answer above it.
  const { bottom, height, left } = target.getBoundingClientRect();
  const isOnFirstScreen = scrollY === 0 && bottom < innerHeight;
  const position = height > innerHeight ? "start" : "center";
  const block = isOnFirstScreen ? "nearest" : position;
  target.scrollIntoView({ block });

  // Far along a line of code, it has only just come in at the edge, below the copy button.
  const wasOffToTheSide = target.getBoundingClientRect().left !== left;
  if (wasOffToTheSide) target.scrollIntoView({ block, inline: "center" });

  // The keyboard and a screen reader go on from here.
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}
