// Builds, and the files that they leave.
import { edit, listFiles, typicalPages } from "../corpus.js";
import { bothSides, repeat } from "../measure.js";
import { compare, median, sum, summarise, worst } from "../statistics.js";

/** @import { Corpus, Part, Site } from "../types.js" */

/** Cloudflare Pages' free plan. */
export const HOST_LIMITS = { files: 20000, fileBytes: 25 * 2 ** 20 };

/** @type {WeakSet<Site>} */
const built = new WeakSet();

/**
 * Spares the peer a build whose result is there already.
 * @param {Site} site
 */
export async function ensureBuilt(site) {
  if (!built.has(site)) await site.build();
  built.add(site);
}

/**
 * Builds with no output or cache, several times.
 * @param {Site} site
 * @param {number} runs
 */
export async function coldBuilds(site, runs) {
  const costs = await repeat(runs, () => {
    site.clean();
    return site.build();
  });
  built.add(site);
  return costs;
}

/**
 * Lends a typical page for editing, and restores it afterwards.
 * @template R
 * @param {Site} site
 * @param {Corpus} corpus
 * @param {(file: string) => Promise<R>} use
 * @returns {Promise<R>}
 */
export async function withTypicalPage(site, corpus, use) {
  const [page] = typicalPages(corpus, 1);
  await ensureBuilt(site);

  try {
    return await use(site.add(page));
  } finally {
    site.add(page);
    built.delete(site);
  }
}

/** @type {Part} */
export async function coldBuild({ sites, options }) {
  const costs = await bothSides(sites, (site) => coldBuilds(site, options.runs));
  return [
    { name: "Cold build", unit: "ms", ...summarise(costs, median, "wall"), times: 6 },
    { name: "Cold build, CPU time", unit: "ms", ...summarise(costs, median, "cpu") },
    {
      name: "Cold build, peak memory",
      unit: "bytes",
      ...summarise(costs, median, "memory"),
      limit: 200e6,
    },
  ];
}

/** @type {Part} */
export async function rebuild({ sites, corpus, options }) {
  const costs = await bothSides(sites, (site) =>
    withTypicalPage(site, corpus, (file) =>
      repeat(options.runs, () => {
        edit(file);
        return site.build();
      }),
    ),
  );

  return [
    {
      name: "Build after a one-page edit",
      unit: "ms",
      ...summarise(costs, median, "wall"),
      times: 100,
    },
  ];
}

/** @type {Part} */
export async function files({ sites }) {
  const output = await bothSides(sites, async (site) => {
    await ensureBuilt(site);
    const all = listFiles(site.out);
    return { all, index: all.filter(({ path }) => site.index.test(path)) };
  });

  return [
    {
      name: "Files in the site",
      ...compare(output, ({ all }) => all.length),
      limit: HOST_LIMITS.files,
    },
    {
      name: "Largest file",
      unit: "bytes",
      ...compare(output, ({ all }) => worst(all, ({ bytes }) => bytes)),
      limit: HOST_LIMITS.fileBytes,
    },
    {
      name: "Size of the site",
      unit: "bytes",
      ...compare(output, ({ all }) => sum(all, ({ bytes }) => bytes)),
    },
    {
      name: "Size of the index",
      unit: "bytes",
      ...compare(output, ({ index }) => sum(index, ({ bytes }) => bytes)),
    },
  ];
}
