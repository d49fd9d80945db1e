// The list of results, with the lines above it and the buttons below. It shows one of three things:
// an answer, a wait, or an error. An earlier answer never stays, since it would pass for this one.
import { all, element } from "../dom.js";
import { SearchError } from "./files.js";
import { describe, drawHit } from "./results.js";
import { label } from "./settings.js";

/** @import { Answer, Query } from "./engine.js" */

/** A search that ends sooner replaces the last answer without a flicker between them. */
const PATIENCE_MS = 400;
/** Errors that the network or the host may cause, and that can pass. */
const PASSING_ERRORS = ["search.load_error", "search.timeout"];

export const [results] = all("[data-results]");
export const [moreButton] = all("[data-more]");
const [statusLine] = all("[data-status]");
const [errorLine] = all("[data-error]");
// These two are made here, since a site's own search.html need not have them.
export const looseButton = element("button", { className: "button", hidden: true });
export const retryButton = element("button", { className: "button" });
looseButton.dataset.loose = "";
moreButton.after(looseButton);

let waitTimer = 0;

/** Whether the list shows an error that trying again may end. */
export function isFailing() {
  return !errorLine.hidden && errorLine.contains(retryButton);
}

/** @param {boolean} keepsResults Whether those on screen belong to the new answer too. */
export function showWait(keepsResults) {
  results.setAttribute("aria-busy", "true");
  errorLine.hidden = true;

  // More typing must not put the notice off.
  waitTimer ||= window.setTimeout(() => {
    if (!keepsResults) clearList();
    statusLine.replaceChildren(element("b", { className: "waiting" }, label("search.waiting")));
  }, PATIENCE_MS);
}

function endWait() {
  clearTimeout(waitTimer);
  waitTimer = 0;
  results.setAttribute("aria-busy", "false");
}

function clearList() {
  results.replaceChildren();
  statusLine.replaceChildren();
  delete results.dataset.verdict;
  moreButton.hidden = true;
  looseButton.hidden = true;
}

/**
 * @param {Answer} answer
 * @param {Query} asked
 * @param {() => void} clearFilters
 */
export function showAnswer(answer, { showsLoose }, clearFilters) {
  results.replaceChildren(...answer.hits.map((hit) => drawHit(hit, answer)));
  if (answer.verdict) {
    results.dataset.verdict = answer.verdict;
  } else {
    delete results.dataset.verdict;
  }

  statusLine.replaceChildren(...describe(answer, clearFilters));
  errorLine.hidden = true;

  moreButton.hidden = answer.hits.length >= answer.total + (showsLoose ? answer.loose : 0);
  looseButton.hidden = showsLoose || answer.loose === 0 || !moreButton.hidden;
  looseButton.textContent = label("search.show_loose", { count: answer.loose });
  endWait();
}

/** @param {unknown} error */
export function showError(error) {
  // Once the answer is drawn only the filters' counts can fail, and the answer stands.
  if (results.getAttribute("aria-busy") === "true") clearList();

  const { labelName, message } =
    error instanceof SearchError ? error : new SearchError("search.load_error", String(error));
  errorLine.replaceChildren(label(labelName, { detail: message }));
  if (PASSING_ERRORS.includes(labelName)) {
    retryButton.textContent = label("search.retry");
    errorLine.append(retryButton);
  }
  errorLine.hidden = false;
  endWait();
}
