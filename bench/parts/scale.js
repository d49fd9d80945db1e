// Generated corpora of growing size.
import { rmSync } from "node:fs";
import { withHostedSite } from "../browser.js";
import { listFiles, readCorpus } from "../corpus.js";
import { generate } from "../generate/corpus.js";
import { bothSides } from "../measure.js";
import { SLOW } from "../network/link.js";
import { visit } from "../network/visit.js";
import { attempt } from "../report.js";
import { compare, median, worst } from "../statistics.js";
import { HOST_LIMITS, coldBuilds } from "./build.js";

/** @import { Part, Query, Row, Sides, Site } from "../types.js" */

/** Ten times the pages may take eleven times as long. */
const GROWTH_ALLOWED = 1.1;
const MEMORY_TARGET = { pages: 20000, bytes: 1.5e9 };
const FILE_TARGET_PAGES = 10000;
/** As measured on 2,000 pages of 10 kB. It stands in until this run has a figure of its own. */
const PEER_BYTES_A_PAGE = 700e3;
/** The peer is not run where it would need more of the free memory than this. */
const MAX_MEMORY_SHARE = 0.8;

/** @typedef {Awaited<ReturnType<typeof measureSite>>} Figures */

/**
 * @param {Site} site
 * @param {number} runs
 * @param {Query} query
 */
async function measureSite(site, runs, query) {
  const costs = await coldBuilds(site, runs);
  const files = listFiles(site.out);
  const search = await withHostedSite(site, SLOW, (browser, host) =>
    visit(browser, host, site.searchAddress(query)),
  );
  return {
    wall: median(costs, ({ wall }) => wall),
    cpu: median(costs, ({ cpu }) => cpu),
    memory: median(costs, ({ memory }) => memory),
    files: files.length,
    largest: worst(files, ({ bytes }) => bytes),
    search: search.bytes,
  };
}

/**
 * @param {Sides<Figures>} results
 * @param {number} size
 * @param {{size: number, wall: number}} smallest Our build of the smallest corpus.
 * @param {string} queryText
 */
function rowsOf(results, size, smallest, queryText) {
  /** @param {keyof Figures} name */
  function figure(name) {
    return compare(results, (figures) => figures[name]);
  }

  /** @type {Row[]} */
  const rows = [{ name: "cold build", unit: "ms", ...figure("wall") }];
  if (size > smallest.size) {
    rows.push({
      name: `time over that of ${pageCount(smallest.size)}`,
      unit: "times",
      ours: results.ours.wall / smallest.wall,
      limit: (GROWTH_ALLOWED * size) / smallest.size,
    });
  }

  const memoryLimit = size <= MEMORY_TARGET.pages ? MEMORY_TARGET.bytes : undefined;
  const fileLimit = size <= FILE_TARGET_PAGES ? HOST_LIMITS.files : undefined;
  rows.push(
    { name: "CPU time", unit: "ms", ...figure("cpu") },
    { name: "peak memory", unit: "bytes", ...figure("memory"), limit: memoryLimit },
    { name: "files", ...figure("files"), limit: fileLimit },
    { name: "largest file", unit: "bytes", ...figure("largest"), limit: HOST_LIMITS.fileBytes },
    { name: `first search for ${queryText}`, unit: "bytes", ...figure("search") },
  );
  return rows;
}

/** @param {number} size */
function pageCount(size) {
  return `${size.toLocaleString("en")} pages`;
}

/** @type {Part} */
export async function scale({ options, queries, newFolder, sitesOf }) {
  const [query] = queries;
  /** @type {{size: number, wall: number} | undefined} */
  let smallest;
  let peerBytesAPage = PEER_BYTES_A_PAGE;

  /** @param {number} size */
  async function measureSize(size) {
    console.error(`  ${pageCount(size)}`);
    const corpus = readCorpus(generate(newFolder(), size, options.seed));
    const { ours, peer } = sitesOf(corpus);

    const peerMemory = peerBytesAPage * size;
    const peerFits = peerMemory < MAX_MEMORY_SHARE * process.availableMemory();
    const results = await bothSides({ ours, peer: peerFits ? peer : undefined }, (site) =>
      measureSite(site, site === ours ? options.runs : 1, query),
    );
    for (const made of [corpus, ours, peer]) {
      if (made) rmSync(made.folder, { recursive: true });
    }

    if (results.peer) peerBytesAPage = results.peer.memory / size;
    smallest ??= { size, wall: results.ours.wall };

    const rows = rowsOf(results, size, smallest, query.text);
    if (peer && !peerFits) {
      const gigabytes = (peerMemory / 1e9).toFixed(1);
      rows.push({ name: `peer not run, as it would need about ${gigabytes} GB` });
    }
    return rows.map((row) => ({ ...row, name: `${pageCount(size)}: ${row.name}` }));
  }

  const rows = [];
  for (const size of options.sizes) {
    rows.push(...(await attempt(pageCount(size), () => measureSize(size))));
  }
  return rows;
}
