// The first search from an empty cache, and the next one, on the slow line.
import { withHostedSite } from "../browser.js";
import { bothSides, inTurn } from "../measure.js";
import { SLOW } from "../network/link.js";
import { visit } from "../network/visit.js";
import { compare, mean, median, middle, sum, summarise, worst } from "../statistics.js";
import { ensureBuilt } from "./build.js";

/** @import { Visit } from "../network/visit.js" */
/** @import { Part, Query, Row, Sides, Site } from "../types.js" */

/** The first that matches is a file's kind. */
const KINDS = [
  { name: "HTML, with any wasm that it carries", pattern: /\.html$/ },
  { name: "CSS", pattern: /\.css$/ },
  { name: "JavaScript", pattern: /\.js$/ },
  { name: "wasm", pattern: /(^|\/)wasm[./]/ },
  { name: "manifest", pattern: /manifest|pagefind-entry|\.pf_meta$/ },
  { name: "term shards", pattern: /\/(terms|index)\// },
  { name: "text for results", pattern: /\/(text|fragment)\// },
  { name: "other files", pattern: /^/ },
];
/** What the files leave of the bytes received. */
const OVERHEAD = "headers and TLS";

/**
 * @param {Visit} visit
 * @param {string} kind
 */
function bytesOfKind({ bytes, requests }, kind) {
  if (kind === OVERHEAD) return bytes - sum(requests, (request) => request.bytes);

  const ofKind = requests.filter(
    ({ path }) => KINDS.find(({ pattern }) => pattern.test(path))?.name === kind,
  );
  return sum(ofKind, (request) => request.bytes);
}

/**
 * The bytes of the median visit, by kind.
 * @param {Sides<Visit[]>} visits
 */
function breakdown(visits) {
  /** @type {Row[]} */
  const rows = [];

  for (const kind of [...KINDS.map(({ name }) => name), OVERHEAD]) {
    const { ours, peer } = compare(visits, (all) => {
      const typical = middle(all, ({ bytes }) => bytes);
      return mean(typical, (visit) => bytesOfKind(visit, kind));
    });
    if (ours || peer) rows.push({ name: `· ${kind}`, unit: "bytes", ours, peer });
  }
  return rows;
}

/**
 * The next query in the same language, since a page of Pagefind's searches only one.
 * @param {Query} query
 * @param {Query[]} queries
 */
function laterQuery(query, queries) {
  const others = queries.filter(({ lang }) => lang === query.lang);
  if (others.length < 2) return undefined;
  return others[(others.indexOf(query) + 1) % others.length].text;
}

/**
 * @param {Site} site
 * @param {Query[]} queries
 * @param {string} side For the progress report.
 */
async function visitForEach(site, queries, side) {
  await ensureBuilt(site);

  return withHostedSite(site, SLOW, (browser, host) =>
    inTurn(queries, async (query) => {
      const address = site.searchAddress(query);
      const found = await visit(browser, host, address, laterQuery(query, queries));

      const cost = `${found.bytes} bytes, ${Math.round(found.time)} ms, ${found.roundTrips} trips`;
      console.error(`  ${side}: ${cost}, ${found.hits} hits: ${query.text}`);
      return found;
    }),
  );
}

/** @type {Part} */
export async function firstSearch({ sites, queries }) {
  const visits = await bothSides(sites, (site) =>
    visitForEach(site, queries, site === sites.ours ? "zenrei" : "peer"),
  );

  const withHandshakes = compare(visits, (all) =>
    median(all, ({ time, connecting }) => time + connecting),
  );
  const requestCount = compare(visits, (all) => median(all, ({ requests }) => requests.length));
  const withTenResults = compare(visits, (all) => all.filter(({ hits }) => hits >= 10).length);
  const laterBytes = compare(visits, (all) => {
    const measured = all.flatMap((visit) => visit.laterBytes ?? []);
    return median(measured, Number);
  });

  return [
    {
      name: `First search: bytes, median of ${queries.length}`,
      unit: "bytes",
      ...summarise(visits, median, "bytes"),
      times: 2.3,
    },
    ...breakdown(visits),
    {
      name: "First search: bytes, worst",
      unit: "bytes",
      ...summarise(visits, worst, "bytes"),
      limit: 250e3,
    },
    {
      name: "First search: bytes with those fetched after the results",
      unit: "bytes",
      ...summarise(visits, median, "bytesInAll"),
    },
    {
      name: "First search: time, median",
      unit: "ms",
      ...summarise(visits, median, "time"),
      times: 2.1,
    },
    { name: "First search: time, worst", unit: "ms", ...summarise(visits, worst, "time") },
    {
      name: "First search: time with TCP and TLS handshakes",
      unit: "ms",
      ...withHandshakes,
    },
    {
      name: "First search: round trips, median",
      ...summarise(visits, median, "roundTrips"),
      limit: 4,
    },
    { name: "First search: round trips, worst", ...summarise(visits, worst, "roundTrips") },
    { name: "First search: requests", ...requestCount },
    { name: "Queries with ten results", ...withTenResults },
    Number.isNaN(laterBytes.ours)
      ? { name: "Later search", failure: "needs two queries in one language" }
      : { name: "Later search: bytes", unit: "bytes", ...laterBytes, times: 3 },
  ];
}
