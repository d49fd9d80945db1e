// The labels of src/pages/loader/labels.toml that a script needs.

/* global LABELS */
/** By language, and then by name. The build declares them ahead of this script. */
// @ts-expect-error
export const ALL_LABELS = /** @type {Record<string, Record<string, string>>} */ (LABELS);
