// The other commands, and queries of unusual shapes. The peer has no counterpart.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { openSearch, withBrowser, withHostedSite } from "../browser.js";
import { listFiles, typicalPages } from "../corpus.js";
import { Random } from "../generate/random.js";
import { stackTrace } from "../generate/traces.js";
import { cost, inTurn, repeat, run } from "../measure.js";
import { SLOW } from "../network/link.js";
import { visit } from "../network/visit.js";
import { attempt } from "../report.js";
import { median, sum } from "../statistics.js";
import { zenreiSite } from "../zenrei.js";
import { coldBuilds, ensureBuilt } from "./build.js";
import { searchByAddress } from "./by-address.js";

/** @import { Bench, Part, Row } from "../types.js" */

/**
 * @typedef {(bench: Bench, name: string) => Promise<Row[]>} Measure
 */

/** Model-written. */
const SENTENCE =
  "昨晚发布新版本之后，订单服务连接数据库经常超时，连接池很快被占满，" +
  "重启以后过一会儿又出现同样的错误，日志里有很多 connection refused。" +
  "ノードを再起動してもメモリ使用量が増え続け、しばらくすると Pod が応答しなくなります。";

const PASTED_FRAMES = 40;

/**
 * @param {string} name
 * @param {{wall: number}[]} runs
 * @returns {Row}
 */
function timeRow(name, runs) {
  return { name, unit: "ms", ours: median(runs, ({ wall }) => wall) };
}

/**
 * @param {Bench} bench
 * @param {string} text
 * @param {string[]} flags
 */
function searchInTerminal({ zenrei, sites }, text, flags = []) {
  return run(zenrei, ["search", "--site", sites.ours.out, "--json", ...flags], { input: text });
}

/**
 * @param {string} text
 * @param {string} [language] To filter by.
 * @returns {Measure}
 */
function unusualQuery(text, language) {
  return async (bench, name) => {
    const flags = language ? ["--lang", language] : [];
    const runs = await repeat(bench.options.runs, () => searchInTerminal(bench, text, flags));

    const fields = new URLSearchParams(language ? { lang: language } : { q: text });
    const { bytes, time, hits } = await withHostedSite(bench.sites.ours, SLOW, (browser, host) =>
      visit(browser, host, `search.html#${fields}`),
    );

    return [
      timeRow(`${name}: \`zenrei search\``, runs),
      { name: `${name}: first search, bytes (${hits} results)`, unit: "bytes", ours: bytes },
      { name: `${name}: first search, time`, unit: "ms", ours: time },
    ];
  };
}

/** @type {Measure} */
async function check({ zenrei, sites, options }, name) {
  // Status 1 means that it found problems, such as broken links.
  const runs = await repeat(options.runs, () =>
    run(zenrei, ["check", sites.ours.folder], { statuses: [0, 1] }),
  );
  return [timeRow(name, runs)];
}

/** @type {Measure} */
async function coldSearch(bench, name) {
  const runs = await inTurn(bench.queries, ({ text }) => searchInTerminal(bench, text));
  return [timeRow(name, runs)];
}

/** @type {Measure} */
async function importCorpus({ zenrei, sites, options, newFolder }, name) {
  const runs = await repeat(options.runs, async () => {
    const target = newFolder();
    const imported = await run(zenrei, ["import", join(sites.ours.folder, "content"), target]);
    if (!listFiles(join(target, "content")).length) throw new Error("nothing was imported");
    rmSync(target, { recursive: true });
    return imported;
  });
  return [timeRow(name, runs)];
}

/** @type {Measure} */
async function offlineCopy({ zenrei, corpus, queries, newFolder }, name) {
  const site = zenreiSite(zenrei, corpus, newFolder());
  const { wall } = await cost(zenrei, ["build", site.folder, "--offline"]);

  const times = await withBrowser((browser) =>
    inTurn(queries, async (query) => {
      const address = `${pathToFileURL(site.out)}/${site.searchAddress(query)}`;
      const { tab, drawn } = await openSearch(browser, address);
      await tab.close();
      return drawn.time - drawn.started;
    }),
  );

  return [
    { name: `${name}: cold build`, unit: "ms", ours: wall },
    { name: `${name}: size`, unit: "bytes", ours: sum(listFiles(site.out), ({ bytes }) => bytes) },
    { name: `${name}: first search from disk`, unit: "ms", ours: median(times, Number) },
  ];
}

/** @type {Measure} */
async function fivePages({ zenrei, corpus, options, newFolder }, name) {
  const site = zenreiSite(zenrei, { ...corpus, pages: typicalPages(corpus, 5) }, newFolder());
  return [{ ...timeRow(name, await coldBuilds(site, options.runs)), limit: 100 }];
}

/** @type {Record<string, Measure>} */
const MEASURES = {
  "`zenrei check`": check,
  "`zenrei import`": importCorpus,
  "`zenrei search` from a cold process": coldSearch,
  "`zenrei search` by address": searchByAddress,
  "Pasted trace": unusualQuery(stackTrace(new Random(1), "jvm", PASTED_FRAMES)),
  "Long sentence": unusualQuery(SENTENCE),
  "One Han character": unusualQuery("数"),
  "One kana": unusualQuery("の"),
  "One letter": unusualQuery("c"),
  "Filter with no query": unusualQuery("", "ja"),
  "Offline copy": offlineCopy,
  "Five-page site, cold build": fivePages,
};

/** @type {Part} */
export async function everythingElse(bench) {
  await ensureBuilt(bench.sites.ours);

  const rows = [];
  for (const [name, measure] of Object.entries(MEASURES)) {
    rows.push(...(await attempt(name, () => measure(bench, name))));
  }
  return rows;
}
