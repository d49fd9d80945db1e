// The command line.
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

export const USAGE = `Usage: node bench/run.js [FOLDER | --generate N [--seed S]] [OPTIONS]

  FOLDER           Any folder of Markdown; it is copied, never changed
  --generate N     Generate N pages instead [default: 2000]
  --seed S         A whole number that decides the generated pages [default: 1]
  --only PART,...  build, rebuild, churn, serve, search, typing, files, else, encrypted, scale
  --no-peer        Leave out Hugo and Pagefind
  --runs N         Repeats of each build [default: 3]
  --queries FILE   One query a line, as in bench/queries.txt
  --scale          Build generated corpora of several sizes; only that, if no corpus is named
  --sizes N,...    Their sizes; implies --scale [default: 2000,4000,20000]

ZENREI names the binary to measure. Without it, cargo builds the release binary.`;

/**
 * @typedef {object} Options
 * @property {string | undefined} folder
 * @property {number} generate
 * @property {number} seed
 * @property {string[]} parts
 * @property {boolean} peer
 * @property {number} runs
 * @property {string} queries
 * @property {number[]} sizes Ascending.
 */

/**
 * @param {string} name
 * @param {string} text
 */
function wholeNumber(name, text, least = 1) {
  if (!/^\d{1,9}$/.test(text) || Number(text) < least) {
    throw new Error(`--${name} takes a whole number from ${least}, not "${text}"`);
  }
  return Number(text);
}

/**
 * @param {string[]} knownParts
 * @returns {Options | undefined} Nothing, if help was asked for.
 */
export function readOptions(knownParts) {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      generate: { type: "string" },
      seed: { type: "string", default: "1" },
      only: { type: "string" },
      runs: { type: "string", default: "3" },
      queries: { type: "string", default: fileURLToPath(new URL("queries.txt", import.meta.url)) },
      sizes: { type: "string" },
      scale: { type: "boolean" },
      "no-peer": { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  if (values.help) return undefined;

  const corpusCount = positionals.length + (values.generate === undefined ? 0 : 1);
  if (corpusCount > 1) throw new Error("give one FOLDER, or --generate N");

  const wantsScale = values.scale || values.sizes !== undefined;
  const usualParts = knownParts.filter((name) => name !== "scale");
  const wanted = values.only?.split(",") ?? (wantsScale && corpusCount === 0 ? [] : usualParts);
  if (wantsScale) wanted.push("scale");
  for (const name of wanted) {
    if (!knownParts.includes(name)) {
      throw new Error(`there is no part "${name}"; choose from ${knownParts.join(", ")}`);
    }
  }

  const sizes = (values.sizes ?? "2000,4000,20000").split(",");
  return {
    folder: positionals[0],
    generate: wholeNumber("generate", values.generate ?? "2000"),
    seed: wholeNumber("seed", values.seed, 0),
    parts: knownParts.filter((name) => wanted.includes(name)),
    peer: !values["no-peer"],
    runs: wholeNumber("runs", values.runs),
    queries: values.queries,
    sizes: sizes.map((size) => wholeNumber("sizes", size)).sort((a, b) => a - b),
  };
}
