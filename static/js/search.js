// The search page. Analysis and ranking happen in wasm; this reads the reader's input and draws.
import { all } from "./dom.js";
import { searchBox } from "./search-box.js";
import { NO_FOCUS, PAGE_OF_RESULTS, readAddress, writeAddress } from "./search/address.js";
import { drawChips } from "./search/chips.js";
import { search } from "./search/engine.js";
import { filterPanel } from "./search/filters.js";
import { navigateByKeys } from "./search/keyboard.js";
import { isFailing, looseButton, moreButton, results, retryButton } from "./search/list.js";
import { showAnswer, showError, showWait } from "./search/list.js";
import { queryField, showPaste, showSharing } from "./search/paste.js";
import { holdHeight, rememberHeight } from "./search/scroll.js";
import { labelPage } from "./search/settings.js";
import { watchHost } from "./search/watch.js";

/** @import { SearchBox } from "./search-box.js" */
/** @import { Answer, Query } from "./search/engine.js" */

/** There the keyboard covers half the results for as long as the box has the focus. */
const HAS_SCREEN_KEYBOARD = matchMedia("(pointer: coarse)").matches;
/** What a changed query starts from. */
const TOP_OF_LIST = { limit: PAGE_OF_RESULTS, showsLoose: false, focus: NO_FOCUS };

const [sortMenu] = /** @type {HTMLSelectElement[]} */ (all("[data-sort]"));

/** @type {Query} */
let query = { text: "", filters: [], byDate: false, ...TOP_OF_LIST };
/** Counts searches. The answer to any but the latest is dropped. */
let latestSearch = 0;
/** The filters' counts need more shards, which the first results do not wait for. */
let hasFacets = false;

/**
 * Changes the query, and draws its answer.
 * @param {Partial<Query>} changes
 * @param {boolean} keepsResults Whether those on screen belong to the new answer too.
 */
function update(changes, keepsResults = false) {
  query = { ...query, ...TOP_OF_LIST, ...changes };
  writeAddress(query).then(showSharing);
  showPaste(query.text);
  showWait(keepsResults);
  searchAndDraw();
}

async function searchAndDraw() {
  const thisSearch = ++latestSearch;
  const isWanted = () => thisSearch === latestSearch;

  try {
    let answer = await search(query, hasFacets, isWanted);
    if (!answer) return;
    drawResults(answer);

    if (!hasFacets) answer = await search({ ...query, limit: 0 }, true, isWanted);
    if (!answer) return;
    hasFacets = true;
    drawFilters(answer, query.text);
    rememberHeight();
  } catch (error) {
    if (!isWanted()) return;
    showError(error);
  }
  checkHost();
}

/** @param {Answer} answer */
function drawResults(answer) {
  // An address may spell a filter in any way that a query may.
  query.filters = answer.given_filters;

  const { focus } = query;
  showAnswer(answer, query, () => keepFilters([], answer));
  drawChips([...answer.given_filters, ...answer.filters], (kept) => keepFilters(kept, answer));
  all("h2 a", results)[focus]?.focus({ preventScroll: true });
}

/**
 * Those that were typed leave the text, and any that are kept become ticked ones.
 * @param {string[]} filters
 * @param {Answer} answer
 */
function keepFilters(filters, answer) {
  restore({ text: answer.words?.trim() ?? query.text, filters });
  // The button that had the focus is about to go.
  if (!HAS_SCREEN_KEYBOARD) box.input.focus();
}

/** @param {boolean} showsLoose */
function showMore(showsLoose) {
  const count = results.children.length;
  update({ limit: count + PAGE_OF_RESULTS, showsLoose, focus: count }, true);
}

/**
 * Searches for a query that was not typed, and sets the controls to match.
 * @param {Partial<Query>} changes
 */
function restore(changes) {
  field.write(changes.text ?? "");
  update(changes);
  sortMenu.value = query.byDate ? "date" : "";
}

function searchAsTyped() {
  if (box.isComposing()) return;
  const text = field.read();
  if (text !== query.text) update({ text });
}

function submit() {
  update({});
  if (HAS_SCREEN_KEYBOARD) box.input.blur();
}

/**
 * Notes which result the reader is at, so that a reload or going back returns to it.
 * @param {Event} event
 */
function rememberFocus(event) {
  const focus = all("[data-hit]").findIndex((hit) => event.composedPath().includes(hit));
  if (focus === query.focus) return;
  query = { ...query, focus };
  writeAddress(query);
}

async function followAddress() {
  const shared = await readAddress();
  // The reader may have started to type before this script arrived.
  const isTyping = latestSearch === 0 && box.input.value && !shared.text;
  restore(isTyping ? { text: box.input.value } : shared);
}

function followFragment() {
  if (location.hash.includes("=") || !location.hash) {
    followAddress().catch(refuseAddress);
  } else {
    // The fragment is an anchor, such as the skip link's, and has pushed the query out.
    writeAddress(query);
  }
}

/** @param {unknown} error */
function refuseAddress(error) {
  latestSearch++;
  field.write("");
  showPaste("");
  showWait(false);
  showError(error);
}

labelPage();
const box = /** @type {SearchBox} */ (searchBox(submit, (text) => restore({ text })));
const field = queryField(box.input);
const drawFilters = filterPanel((change) => update({ filters: change(query.filters) }));
const checkHost = watchHost(isFailing, searchAndDraw);
navigateByKeys(box, () => restore({ text: "" }));

box.input.addEventListener("input", searchAsTyped);
box.input.addEventListener("compositionend", searchAsTyped);
sortMenu.addEventListener("change", () => update({ byDate: sortMenu.value === "date" }));
moreButton.addEventListener("click", () => showMore(query.showsLoose));
looseButton.addEventListener("click", () => showMore(true));
retryButton.addEventListener("click", () => update({}));
// Safari gives a clicked link no focus.
results.addEventListener("click", rememberFocus);
// The reader is about to open one, and it may have been renamed.
results.addEventListener("pointerenter", checkHost);
results.addEventListener("focusin", checkHost);
document.addEventListener("focusin", rememberFocus);
addEventListener("hashchange", followFragment);

const isReturning = holdHeight();
const hasQuery = Boolean(location.hash || location.search);
followAddress().catch(refuseAddress);
if (!(HAS_SCREEN_KEYBOARD && hasQuery)) box.input.focus({ preventScroll: isReturning });
