// The oldest browsers that the site works in, and what MDN's data says that they have.
import { createRequire } from "node:module";

/** Search needs these for `wasm-unsafe-eval` and `DecompressionStream`. README.md names them. */
export const FLOOR = { chrome: 97, firefox: 113, safari: 16.4 };

export const compat = createRequire(import.meta.url)("@mdn/browser-compat-data");

/**
 * Whether all the oldest browsers have a feature of `compat`. One that is not listed passes.
 * `prefixes` are those with which it is also written.
 */
export function isSupported(feature, prefixes = []) {
  if (!feature?.__compat) return true;

  return Object.entries(FLOOR).every(([browser, version]) => {
    const statements = [feature.__compat.support[browser]].flat();
    return statements.some((statement) => holdsAt(statement, version, prefixes));
  });
}

function holdsAt(statement, version, prefixes) {
  if (statement.flags || statement.alternative_name) return false;
  if (statement.prefix && !prefixes.includes(statement.prefix)) return false;

  const added = versionNumber(statement.version_added);
  return added <= version && version < versionNumber(statement.version_removed);
}

/** The data has "97", "≤37", "preview" and `false`. The last two never come. */
function versionNumber(version) {
  return parseFloat(String(version).replace("≤", "")) || Infinity;
}
