// A result's symptom, cause, workaround and fix, in the form that templates/findings.html gives.
import { element, withMarks } from "../dom.js";
import { linkToQuotation } from "../place.js";
import { label, root, valueLabel } from "./settings.js";

/** @import { Hit, Part } from "./engine.js" */

const MAX_SHOWN_FRAMES = 5;

/**
 * A precedent leads with what to do. The cause is shown only if it matches.
 * @param {Hit} hit
 * @param {boolean} isAnswer Whether what mended it is drawn in green.
 * @returns {HTMLElement | undefined}
 */
export function findings(hit, isAnswer) {
  const causeMatches = hit.marked.cause.length > 1;
  const evidence = [
    findingRow(hit, "symptom"),
    causeMatches && findingRow(hit, "cause"),
    framesRow(hit),
  ];
  const remedies = remedyRows(hit, isAnswer);

  const rows = hit.precedent ? [...remedies, ...evidence] : [...evidence, ...remedies];
  const list = element("dl", {}, ...rows);
  return list.hasChildNodes() ? list : undefined;
}

/**
 * Where nothing was fixed, the workaround is drawn as the fix would be.
 * @param {Hit} hit
 * @param {boolean} isAnswer
 */
function remedyRows(hit, isAnswer) {
  const workaround = findingRow(hit, "workaround");
  let fix = findingRow(hit, "fix");
  const isNoChange = hit.fix_kind === "none";

  if (isNoChange) {
    const kind = element("span", { className: "badge" }, valueLabel("fix=none"));
    if (fix) fix.lastElementChild?.append(" ", kind);
    else fix = row("field.fix", kind);
  }

  const remedy = fix && !isNoChange ? fix : workaround;
  if (isAnswer) remedy?.classList.add("fix");
  return [workaround, fix];
}

/**
 * @param {Hit} hit
 * @param {string} name
 */
function findingRow(hit, name) {
  if (hit.parts[name].length === 0) return undefined;

  const lang = hit.languages?.[name] ?? hit.lang;
  const text = element("div", { className: "finding", lang }, ...hit.parts[name].flatMap(drawPart));
  if (!hit.inferred.includes(name)) return row(`field.${name}`, text);

  const href = linkToQuotation(root + hit.excerpt_urls[name], text.textContent ?? "");
  const place = element("a", { className: "place", href }, label("page.excerpt"));
  return row(`field.${name}`, element("blockquote", { className: "excerpt" }, text, " ", place));
}

/**
 * @param {Part} part
 * @returns {(Node | string)[]}
 */
function drawPart({ form, marked }) {
  if (form === "prose") return withMarks(marked);

  const code = element("code", {}, ...withMarks(marked));
  return [form === "block" ? element("pre", {}, code) : code];
}

/** @param {Hit} hit */
function framesRow({ frames }) {
  if (frames.length === 0) return undefined;

  const shown = frames.slice(0, MAX_SHOWN_FRAMES).map((name) => element("code", {}, name));
  const more = frames.length - shown.length;
  if (more > 0) shown.push(element("small", {}, `+${more}`));
  return row("search.frames", element("div", { className: "shared-frames" }, ...shown));
}

/**
 * @param {string} labelName
 * @param {HTMLElement} value
 */
function row(labelName, value) {
  return element("div", {}, element("dt", {}, label(labelName)), element("dd", {}, value));
}
