// What a search can be filtered by. A filter is a text `name=value`, such as `severity=P1`.

/** Each has a group of check boxes, in this order, under the label `field.NAME`. */
export const FACETS = ["severity", "component", "symptom", "cause", "fix", "status", "lang", "tag"];
/** Each has a date field, with the label `search.NAME`. */
export const DATE_LIMITS = ["from", "to"];
/** All that an address may have, beside the site's own fields. The last two have no control. */
export const FILTER_NAMES = [...FACETS, ...DATE_LIMITS, "date", "kind"];

/** @param {string} filter */
export function filterName(filter) {
  return filter.split("=", 1)[0];
}

/**
 * The value may have a `=` of its own.
 * @param {string} filter
 */
export function filterValue(filter) {
  return filter.slice(filter.indexOf("=") + 1);
}
