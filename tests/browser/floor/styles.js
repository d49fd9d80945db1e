// Finds what a style sheet needs and the oldest browsers lack. A newer feature may stand inside
// `@supports`, or right after a declaration of the same property, to which they fall back.
import { parse, walk } from "css-tree";
import { compat, isSupported } from "./data.js";

const { properties, selectors, types } = compat.css;
const atRules = compat.css["at-rules"];

/** A page reads as well without these. */
const REFINEMENTS = new Set([
  "accent-color",
  "contain-intrinsic-block-size",
  "content-visibility",
  "scrollbar-color",
  "scrollbar-width",
  "text-autospace",
  "text-indent",
  "text-size-adjust",
  "text-spacing-trim",
  "text-wrap",
  "word-break: auto-phrase",
  // The margins, numbers and breaks of printed pages.
  "@page",
  "@bottom-center",
  "break-after: avoid",
  // It hides the marker in the one browser that knows it.
  ":-webkit-details-marker",
]);

/** The data lists these units by their families. */
const UNIT_FAMILIES = [
  [/^cq/, types.length.container_query_length_units],
  [/^[dls]v/, types.length.viewport_percentage_units_dynamic],
];

/** Gives a line such as `12: light-dark()` for each. */
export function tooNewInStyles(text) {
  const found = [];

  walk(parse(text, { positions: true, parseCustomProperty: true }), function (node, item) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;

    const names = node.type === "Declaration" ? inDeclaration(node, item) : inRule(node, this);
    for (const name of names) {
      if (!REFINEMENTS.has(name)) found.push(`${node.loc.start.line}: ${name}`);
    }
  });
  return found;
}

function inRule(node, enclosing) {
  switch (node.type) {
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return isSupported(selectors[node.name]) ? [] : [`:${node.name}`];
    case "Atrule":
      return isSupported(atRules[node.name]) ? [] : [`@${node.name}`];
    case "Feature":
      return isSupported(atRules.media[node.name]) ? [] : [`(${node.name})`];
    case "FeatureRange":
      return ["a range in a media query"];
    case "Condition":
      return node.children.some(({ name }) => name === "not" || name === "or")
        ? ["`not` or `or` in a media condition"]
        : [];
    case "Block": {
      // The parser leaves a nested rule raw unless it starts with `&`.
      const hasRules = node.children.some((child) => child.type !== "Declaration");
      return enclosing.rule && hasRules ? ["nesting"] : [];
    }
    default:
      return [];
  }
}

function inDeclaration({ property, value }, item) {
  if (REFINEMENTS.has(property)) return [];

  const previous = item?.prev?.data.property;
  const prefixes = previous === `-webkit-${property}` ? ["-webkit-"] : [];
  if (!isSupported(properties[property], prefixes)) return [property];
  // The data does not say which values came with the prefix.
  if (prefixes.length > 0) return [];

  const names = [];
  let hasVariable = property.startsWith("--");
  walk(value, (part) => {
    hasVariable ||= part.type === "Function" && part.name === "var";
    names.push(...inValue(property, part));
  });

  // A value with a variable is checked only once it has replaced the one before it.
  const hasFallback = previous === property && !hasVariable;
  return hasFallback ? [] : names;
}

function inValue(property, { type, name, unit, value }) {
  if (type === "Identifier" && !isSupported(properties[property]?.[name])) {
    return [`${property}: ${name}`];
  }
  if (type === "Function") {
    const groups = [types, ...Object.values(types)];
    if (!groups.every((group) => isSupported(group[name]))) return [`${name}()`];
  }
  if (type === "Dimension") {
    const family = UNIT_FAMILIES.find(([pattern]) => pattern.test(unit))?.[1];
    if (!isSupported(family ?? types.length[unit])) return [unit];
  }
  if (type === "Operator" && property === "content" && value.trim() === "/") {
    return ["alternative text in `content`"];
  }
  return [];
}
