// The filters that are on, above the results, each with a way to turn it off.
import { all, element } from "../dom.js";
import { DATE_LIMITS, filterName } from "./facets.js";
import { label, valueLabel } from "./settings.js";

const chipRow = element("p", { className: "active-filters" });
all("[data-status]")[0].after(chipRow);

/**
 * @param {string[]} active
 * @param {(kept: string[]) => void} onChange
 */
export function drawChips(active, onChange) {
  const chips = [];
  for (const filter of new Set(active)) {
    const button = element("button", { className: "chip" }, chipLabel(filter));
    button.setAttribute("aria-label", label("search.remove", { filter: chipLabel(filter) }));
    button.onclick = () => onChange(active.filter((other) => other !== filter));
    chips.push(button);
  }

  if (chips.length > 1) {
    const button = element("button", { className: "button" }, label("search.clear"));
    button.onclick = () => onChange([]);
    chips.push(button);
  }
  chipRow.replaceChildren(...chips);
}

/** @param {string} filter */
function chipLabel(filter) {
  const name = filterName(filter);
  const section = DATE_LIMITS.includes(name) ? "search" : "field";
  return `${label(`${section}.${name}`)} ${valueLabel(filter)}`;
}
