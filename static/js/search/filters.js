// The filters beside the results, with their counts.
import { all, element } from "../dom.js";
import { DATE_LIMITS, FACETS, filterName, filterValue } from "./facets.js";
import { label, settings, valueLabel } from "./settings.js";

/** @import { Answer } from "./engine.js" */

/**
 * Is given a function from the filters that are on to those that should be.
 * @typedef {(change: (filters: string[]) => string[]) => void} OnChange
 */

/** The name of each group of check boxes. */
const GROUPS = [...settings.choices, ...FACETS];
const MAX_FACET_VALUES = 60;
/** Where results.css puts the filters beside the results. */
const WIDE_SCREEN = "(min-width: 52.01rem)";

/**
 * @param {OnChange} onChange
 * @returns {(answer: Answer, text: string) => void} Draws the filters for the answer to a text.
 */
export function filterPanel(onChange) {
  const [fold] = all("[data-filters]");
  const [panel] = all("div", fold);
  fold.toggleAttribute("open", matchMedia(WIDE_SCREEN).matches);

  // Unlike the groups these are never drawn anew, since a date is typed in several steps.
  const dateInputs = DATE_LIMITS.map((name) => dateInput(name, onChange));
  const groups = element("div", {});
  panel.append(fieldset("date", ...dateInputs.map(labelledDate)), groups);

  /** While the text stays, so does every check box, lest a tick move the next one away. */
  let offered = { text: "", filters: /** @type {string[]} */ ([]) };

  return (answer, text) => {
    const active = [...answer.given_filters, ...answer.filters];
    const earlier = offered.text === text ? offered.filters : [];
    const current = GROUPS.flatMap((name) => offeredFilters(name, answer, active));
    offered = { text, filters: [...new Set([...earlier, ...current])] };
    replaceKeepingPlace(groups, facetGroups(offered.filters, answer, active, onChange));

    for (const input of dateInputs) {
      input.disabled = answer.filters.some((filter) => filterName(filter) === input.name);
      if (input === document.activeElement) continue;
      const limit = active.find((filter) => filterName(filter) === input.name);
      input.value = filterValue(limit ?? "");
    }
    fold.classList.add("counted");
  };
}

/**
 * @param {string} name
 * @param {HTMLElement[]} children
 */
function fieldset(name, ...children) {
  return element("fieldset", { name }, element("legend", {}, label(`field.${name}`)), ...children);
}

/**
 * @param {string} name
 * @param {OnChange} onChange
 */
function dateInput(name, onChange) {
  const input = element("input", { type: "date", name });
  input.onchange = () =>
    onChange((filters) => {
      const others = filters.filter((filter) => filterName(filter) !== name);
      return input.value ? [...others, `${name}=${input.value}`] : others;
    });
  return input;
}

/** @param {HTMLInputElement} input */
function labelledDate(input) {
  return element("label", {}, element("span", {}, label(`search.${input.name}`)), input);
}

/**
 * A group of check boxes for each facet that has any values.
 * @param {string[]} offered
 * @param {Answer} answer
 * @param {string[]} active
 * @param {OnChange} onChange
 */
function facetGroups(offered, answer, active, onChange) {
  const groups = [];
  for (const name of GROUPS) {
    const filters = inShownOrder(name, offered);
    const options = filters.map((filter) => filterOption(filter, answer, active, onChange));
    if (options.length > 0) groups.push(fieldset(name, element("div", {}, ...options)));
  }
  return groups;
}

/**
 * A facet's commonest values, and those that are on though they may find nothing.
 * @param {string} name
 * @param {Answer} answer
 * @param {string[]} active
 * @returns {string[]} The commonest first.
 */
function offeredFilters(name, answer, active) {
  const known = new Set([...active, ...Object.keys(answer.facets)]);
  return [...known]
    .filter((filter) => filterName(filter) === name)
    .sort((a, b) => countOf(b, answer) - countOf(a, answer))
    .filter((filter, index) => index < MAX_FACET_VALUES || active.includes(filter));
}

/**
 * @param {string} name
 * @param {string[]} offered
 */
function inShownOrder(name, offered) {
  const filters = offered.filter((filter) => filterName(filter) === name);

  // The added slash keeps `db/pool` right after `db`, where `db-old` would come between them.
  if (name === "component") filters.sort((a, b) => (`${a}/` < `${b}/` ? -1 : 1));
  if (name === "severity") filters.sort((a, b) => severityRank(a) - severityRank(b));
  return filters;
}

/**
 * @param {string} filter
 * @param {Answer} answer
 */
function countOf(filter, answer) {
  return answer.facets[filter] ?? 0;
}

/** @param {string} filter */
function severityRank(filter) {
  return settings.severities.indexOf(valueLabel(filter));
}

/**
 * @param {string} filter
 * @param {Answer} answer
 * @param {string[]} active
 * @param {OnChange} onChange
 */
function filterOption(filter, answer, active, onChange) {
  const input = element("input", {
    type: "checkbox",
    value: filter,
    checked: active.includes(filter),
    // One that was typed is turned off by its chip, or by editing the query.
    disabled: answer.filters.includes(filter),
  });
  input.onchange = () =>
    onChange((filters) =>
      input.checked ? [...filters, filter] : filters.filter((other) => other !== filter),
    );

  const isNested = filterName(filter) === "component" && filter.includes("/");
  return element(
    "label",
    { className: isNested ? "nested" : "" },
    input,
    element("span", {}, valueLabel(filter)),
    element("small", {}, String(countOf(filter, answer))),
  );
}

/**
 * The new check boxes take over the focus, and each new group how far its list is scrolled.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} groups
 */
function replaceKeepingPlace(parent, groups) {
  const focused = all("input", parent).find((input) => input === document.activeElement);
  const scrolled = all("fieldset > div", parent).map((list) => list.scrollTop);
  parent.replaceChildren(...groups);

  for (const [index, list] of all("fieldset > div", parent).entries()) {
    list.scrollTop = scrolled[index] ?? 0;
  }
  for (const input of all("input", parent)) {
    if (input.getAttribute("value") === focused?.getAttribute("value")) {
      input.focus({ preventScroll: true });
    }
  }
}
