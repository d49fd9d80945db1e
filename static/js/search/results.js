// Draws an answer. A function for a part of a card gives `undefined` if it has nothing to show.
import { element, withMarks } from "../dom.js";
import { findings } from "./findings.js";
import { snippetLink, titleLink } from "./links.js";
import { label, language, settings, valueLabel } from "./settings.js";

/** @import { Answer, Hit } from "./engine.js" */

const MAX_SHOWN_MISSING = 6;
/** English has the day first, as on the site's other pages: 4 Mar 2025. */
const DATE_LOCALE = language.tag === "en" ? "en-GB" : language.tag;
/** By then the first search is waiting for its files. */
const DATE_FORMAT_DELAY_MS = 150;

// A browser takes as long to make its first format of dates as to start the engine.
setTimeout(dateLabel, DATE_FORMAT_DELAY_MS, "2025-03");

/**
 * The line above the results: whether there is a precedent, any warnings, and how many were found.
 * @param {Answer} answer
 * @param {() => void} clearFilters
 * @returns {(Node | string)[]}
 */
export function describe(answer, clearFilters) {
  const parts = [];

  const headline = verdictLabel(answer);
  if (headline) parts.push(element("b", { className: `verdict ${answer.verdict}` }, headline));

  if (answer.alert) parts.push(element("div", {}, label("search.alert", { text: answer.alert })));

  if (answer.better_hidden) {
    const button = element("button", { className: "button" }, label("search.clear"));
    button.onclick = clearFilters;
    parts.push(element("strong", {}, label("search.better_hidden"), button));
  }

  for (const correction of answer.corrections) {
    parts.push(element("strong", {}, label("search.corrected", correction)));
  }
  // The caveat is about the pages that pass the filters, and a hidden one may share frames.
  if (answer.caveat === "no_shared_frames" && !answer.better_hidden) {
    parts.push(element("strong", {}, label("search.no_shared_frames")));
  }

  if (answer.total > 0) parts.push(countLabel(answer));
  return parts;
}

/** @param {Answer} answer */
function verdictLabel({ verdict, total, better_hidden }) {
  // It would be untrue that nothing like it is recorded, where only a filter keeps it out.
  if (total === 0 && (better_hidden || !verdict)) return label("search.none_filtered");
  return verdict ? label(`search.${verdict}`) : "";
}

/** @param {Answer} answer */
function countLabel({ total, complete }) {
  if (complete > 0 && complete < total) {
    return label("search.partial", { complete, partial: total - complete });
  }
  return label("search.results", { count: total });
}

/**
 * @param {Hit} hit
 * @param {Answer} answer
 */
export function drawHit(hit, answer) {
  // With no words nothing is asked, and each result looks as it does in a list.
  const isAnswer = hit.precedent || !answer.verdict;
  const link = element("a", { href: titleLink(hit) }, ...withMarks(hit.marked.title));
  const card = element(
    "li",
    { className: hit.precedent ? "card precedent" : "card" },
    hit.precedent && standing("search.precedent"),
    hit === answer.hits[answer.total] && standing("search.loose"),
    element("h2", { lang: hit.lang }, link),
    factsLine(hit),
    findings(hit, isAnswer),
    snippet(hit),
    matchLine(hit),
  );
  card.dataset.hit = "";
  return card;
}

/**
 * The words above the precedent, and above the first of the loose matches.
 * @param {string} labelName
 */
function standing(labelName) {
  return element("p", { className: "standing" }, label(labelName));
}

/** @param {Hit} hit */
function factsLine({ severity, status, date, components }) {
  return element(
    "p",
    { className: "meta" },
    severity && badge(`rank-${settings.severities.indexOf(severity)}`, severity),
    status && status !== "resolved" && badge(status, valueLabel(`status=${status}`)),
    date && element("time", { dateTime: date }, dateLabel(date)),
    ...components.map((name) => element("span", {}, valueLabel(`component=${name}`))),
  );
}

/** @param {string} date A day, or a month alone: `2025-03`. */
function dateLabel(date) {
  const hasDay = date.length > "2025-03".length;
  return new Date(date).toLocaleDateString(DATE_LOCALE, {
    year: "numeric",
    month: hasDay ? "short" : "long",
    day: hasDay ? "numeric" : undefined,
    timeZone: "UTC",
  });
}

/**
 * @param {string} className
 * @param {string} text
 */
function badge(className, text) {
  return element("span", { className: `badge ${className}` }, text);
}

/**
 * The matching passage, which links to its place.
 * @param {Hit} hit
 */
function snippet(hit) {
  if (!hit.marked.snippet.some(Boolean)) return undefined;

  const startsWithHeading = hit.marked.snippet.join("").startsWith(hit.section);

  return element(
    "a",
    { className: "snippet", lang: hit.lang, href: snippetLink(hit) },
    hit.section && !startsWithHeading && element("b", {}, hit.section),
    ...withMarks(hit.marked.snippet),
  );
}

/**
 * Which of the query's words the page has only as synonyms, and which it lacks.
 * @param {Hit} hit
 */
function matchLine(hit) {
  const line = element("p", { className: "meta" });

  if (hit.synonyms.length > 0) {
    line.append(element("b", {}, label("search.through")));
    for (const { typed, found } of hit.synonyms) {
      line.append(element("span", {}, typed, found && ` → ${found}`));
    }
  }

  // Beside shared frames, the words that differ are only addresses and line numbers.
  if (hit.missing.length > 0 && hit.frames.length === 0) {
    line.append(element("b", {}, label("search.lacks")));
    for (const word of hit.missing.slice(0, MAX_SHOWN_MISSING)) {
      line.append(element("s", {}, word));
    }
  }
  return line;
}
