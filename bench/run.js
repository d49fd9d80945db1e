// Measures zenrei beside Hugo and Pagefind, and prints one Markdown table. See README.md.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readCorpus } from "./corpus.js";
import { generate } from "./generate/corpus.js";
import { USAGE, readOptions } from "./options.js";
import { coldBuild, files, rebuild } from "./parts/build.js";
import { churn } from "./parts/churn.js";
import { encrypted } from "./parts/encrypted.js";
import { everythingElse } from "./parts/everything-else.js";
import { scale } from "./parts/scale.js";
import { firstSearch } from "./parts/search.js";
import { serve } from "./parts/serve.js";
import { typing } from "./parts/typing.js";
import { installPeer } from "./peer/install.js";
import { peerSite } from "./peer/site.js";
import { readQueries } from "./queries.js";
import { attempt, hardware, table } from "./report.js";
import { sum } from "./statistics.js";
import { findZenrei, zenreiSite } from "./zenrei.js";

/** @import { Options } from "./options.js" */
/** @import { Bench, Corpus, Part } from "./types.js" */

/** @type {Record<string, Part>} */
const PARTS = {
  build: coldBuild,
  rebuild,
  churn,
  serve,
  search: firstSearch,
  typing,
  files,
  else: everythingElse,
  encrypted,
  scale,
};

/** As a shell reports them: 128 and the signal's number. */
const SIGNAL_STATUSES = { SIGINT: 130, SIGTERM: 143 };

/** @returns {string} A folder that is removed however the run ends. */
function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "zenrei-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  for (const [signal, status] of Object.entries(SIGNAL_STATUSES)) {
    process.on(signal, () => process.exit(status));
  }
  return folder;
}

/**
 * Finds the programs, and copies the corpus for each side.
 * @param {Options} options
 * @returns {Promise<{bench: Bench, versions: string[]}>}
 */
async function prepare(options) {
  const queries = readQueries(options.queries);
  const scratch = scratchFolder();
  const newFolder = () => mkdtempSync(join(scratch, "site-"));

  // The part `scale` generates its own pages.
  const corpus = options.parts.some((name) => name !== "scale")
    ? readCorpus(options.folder ?? generate(newFolder(), options.generate, options.seed))
    : { folder: newFolder(), pages: [] };

  const { program: zenrei, version } = await findZenrei();
  const peer = options.peer ? await installPeer() : undefined;

  /** @param {Corpus} pages */
  function sitesOf(pages) {
    return {
      ours: zenreiSite(zenrei, pages, newFolder()),
      peer: peer && peerSite(peer, pages, newFolder()),
    };
  }

  return {
    bench: { options, queries, zenrei, newFolder, sitesOf, corpus, sites: sitesOf(corpus) },
    versions: [version, ...(peer?.versions ?? []), `Node ${process.versions.node}`],
  };
}

async function main() {
  const options = readOptions(Object.keys(PARTS));
  if (!options) {
    console.log(USAGE);
    return;
  }

  const { bench, versions } = await prepare(options);
  const machine = hardware();
  const rows = [];
  for (const name of options.parts) {
    console.error(`Measuring: ${name}`);
    rows.push(...(await attempt(name, () => PARTS[name](bench))));
  }

  console.log(`${table(rows)}\n`);
  console.log(`- Command: \`node bench/run.js ${process.argv.slice(2).join(" ")}\``);
  const { pages } = bench.corpus;
  if (pages.length > 0) {
    const megabytes = (sum(pages, (page) => page.bytes) / 1e6).toFixed(1);
    console.log(
      `- Corpus: ${pages.length} pages, ${megabytes} MB; ${bench.queries.length} queries`,
    );
  }
  console.log(`- Programs: ${versions.join(", ")}`);
  console.log(`- Hardware: ${machine}`);

  if (rows.some((row) => row.failure)) process.exitCode = 1;
}

await main().catch((error) => {
  console.error(`bench: ${error.message}`);
  process.exitCode = 2;
});
