// An encrypted site: its builds, and a first search on the slow line. The peer has no counterpart.
import { withHostedSite } from "../browser.js";
import { edit, typicalPages } from "../corpus.js";
import { cost, inTurn, repeat, run } from "../measure.js";
import { SLOW } from "../network/link.js";
import { median, sum } from "../statistics.js";
import { zenreiSite } from "../zenrei.js";

/** @import { Browser } from "../browser.js" */
/** @import { Host } from "../network/host.js" */
/** @import { Part, Row } from "../types.js" */

const DRAWN = '[data-results][aria-busy="false"]';
/** Each needs an unlocking of its own, which is slow. */
const MAX_QUERIES = 5;

/**
 * Unlocks the home page, and then searches.
 * @param {Browser} browser
 * @param {Host} host
 * @param {string} address Of the search.
 * @param {string} passphrase
 */
async function unlockAndSearch(browser, host, address, passphrase) {
  const tab = await browser.newPage();
  await tab.goto(`${host.root}index.html`);
  await tab.fill("#passphrase", passphrase);

  const submitted = Date.now();
  await tab.keyboard.press("Enter");
  await tab.waitForSelector("[data-lock]");
  const unlocking = Date.now() - submitted;

  await host.quiet();
  host.received.length = 0;
  const started = Date.now();
  await tab.goto(host.root + address, { waitUntil: "commit" });
  await tab.waitForSelector(DRAWN, { state: "attached" });
  const time = Date.now() - started;
  const bytes = sum(host.received, ({ bytes }) => bytes);

  await tab.close();
  await host.quiet();
  return { unlocking, time, bytes };
}

/** @type {Part} */
export async function encrypted({ zenrei, corpus, queries, options, newFolder }) {
  const passphrase = (await run(zenrei, ["passphrase"])).stdout.trim();
  const env = { ...process.env, ZENREI_PASSPHRASE: passphrase };
  const site = zenreiSite(zenrei, corpus, newFolder());
  await run(zenrei, ["init", site.folder, "--encrypt"]);
  const build = () => cost(zenrei, ["build", site.folder], { env });

  const cold = await repeat(options.runs, () => {
    site.clean();
    return build();
  });
  const file = site.add(typicalPages(corpus, 1)[0]);
  const edited = await repeat(options.runs, () => {
    edit(file);
    return build();
  });
  const visits = await withHostedSite(site, SLOW, (browser, host) =>
    inTurn(queries.slice(0, MAX_QUERIES), (query) =>
      unlockAndSearch(browser, host, site.searchAddress(query), passphrase),
    ),
  );

  /** @type {Row[]} */
  const rows = [
    { name: "cold build", unit: "ms", ours: median(cold, ({ wall }) => wall) },
    { name: "build after an edit", unit: "ms", ours: median(edited, ({ wall }) => wall) },
    { name: "unlocking", unit: "ms", ours: median(visits, ({ unlocking }) => unlocking) },
    { name: "first search, bytes", unit: "bytes", ours: median(visits, ({ bytes }) => bytes) },
    { name: "first search, time", unit: "ms", ours: median(visits, ({ time }) => time) },
  ];
  return rows.map((row) => ({ ...row, name: `Encrypted: ${row.name}` }));
}
