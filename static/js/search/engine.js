// Fetches what the search engine asks for, until it has an answer.
import { all } from "../dom.js";
import { SearchError, fromBase64, inflate, readFile } from "./files.js";
import { language, settings } from "./settings.js";
import { loadModule } from "./wasm.js";

/** @import { Call } from "./wasm.js" */

/**
 * @typedef {object} Query
 * @property {string} text
 * @property {string[]} filters Each as `name=value`.
 * @property {boolean} byDate
 * @property {number} limit
 * @property {boolean} showsLoose Whether the reader has asked for the loose matches.
 * @property {number} focus The index of the result to focus once it is drawn, or `NO_FOCUS`.
 *
 * @typedef {{typed: string, found: string}} Substitution
 *
 * @typedef {{form: "prose" | "code" | "block", marked: string[]}} Part
 *
 * @typedef {object} Hit
 * @property {boolean} precedent Whether a strong verdict is about this one.
 * @property {boolean} loose
 * @property {string} url
 * @property {string} lang
 * @property {Record<string, string>} [languages] Of the texts that come from a translation.
 * @property {string | null} date
 * @property {string | null} severity
 * @property {string | null} status
 * @property {string | null} fix_kind
 * @property {string[]} components
 * @property {Record<string, string[]>} marked Each text in pieces, plain and marked by turns.
 * @property {Record<string, Part[]>} parts Each summary as prose and code.
 * @property {string[]} inferred The summaries that are excerpts.
 * @property {Record<string, string>} excerpt_urls The place of each of those.
 * @property {string} section
 * @property {string} anchor
 * @property {string[]} missing The query's words that the page lacks.
 * @property {Substitution[]} synonyms
 * @property {string[]} frames Those that the page shares with a pasted trace.
 *
 * @typedef {object} Answer
 * @property {"strong" | "weak" | "none" | null} verdict Null if there are no words.
 * @property {string} [alert] What was understood of an alert.
 * @property {boolean} better_hidden Whether a filter hides a better match.
 * @property {number} loose How many loose matches follow the good ones.
 * @property {number} total How many good matches there are.
 * @property {number} complete How many of them have every word.
 * @property {Hit[]} hits
 * @property {Substitution[]} corrections
 * @property {"" | "none_complete" | "no_shared_frames"} caveat
 * @property {string[]} given_filters The query's own, as the index spells them.
 * @property {string[]} filters Those typed in the text.
 * @property {string | null} words The text without those, if there are any.
 * @property {Record<string, number>} facets How many pages each filter would find.
 *
 * @typedef {object} OpenIndex
 * @property {Call} call
 * @property {Uint8Array} manifest
 * @property {RequestCache} cache
 * @property {Map<string, Promise<void>>} loads By the file's name.
 */

const MANIFEST_NAME = `${settings.index}${settings.manifest}?v=${settings.version}`;
const VERSION_NAME = `${settings.index}version.txt`;

/** A site's own search.html need not carry it. */
const carriedModule = all("[data-module]")[0]?.dataset.module;

/** @type {Promise<Call> | undefined} */
let traceModule;
let currentVersion = settings.version;
let currentIndex = openIndex("default");
/** The index that a search last failed in. Any of its files may be outdated or missing. */
let failedIndex = /** @type {Promise<OpenIndex> | undefined} */ (undefined);

/**
 * @param {Query} query
 * @param {boolean} countFacets
 * @param {() => boolean} isWanted
 * @returns {Promise<Answer | undefined>} Nothing, once it is no longer wanted.
 */
export async function search(query, countFacets, isWanted) {
  for (let attempt = 1; ; attempt++) {
    if (currentIndex === failedIndex) {
      currentIndex = openIndex("reload");
      currentVersion = "";
    }
    const index = currentIndex;

    try {
      return await searchIndex(await index, query, countFacets, isWanted);
    } catch (error) {
      const cause = error instanceof SearchError ? error.labelName : "search.load_error";
      if (index === currentIndex && cause !== "search.too_long") failedIndex = index;
      // A file may be gone because the site was published again, so that is worth a second try.
      if (cause !== "search.load_error" || attempt > 1) throw error;
    }
  }
}

/**
 * Moves to the index that the host has now.
 * @returns {Promise<boolean>} Whether that is another. It rejects if the host does not answer.
 */
export async function followHost() {
  // These few bytes spare the manifest's download, on a host that cannot say "not modified".
  const version = new TextDecoder().decode(await readFile(VERSION_NAME, "no-cache"));
  if (version === currentVersion) return false;

  // The manifest decides, since an upload may bring it a moment later.
  const latest = await readFile(MANIFEST_NAME, "no-cache");
  // The next search opens a failed index anew in any case.
  if (currentIndex === failedIndex) return false;
  if (String((await currentIndex).manifest) === String(latest)) return false;

  // A manifest that is half uploaded must not replace an index that works.
  currentIndex = Promise.resolve(await openIndex("default", latest));
  currentVersion = version;
  return true;
}

/**
 * Each opening has a module of its own, so files of two versions never meet.
 * @param {RequestCache} cache
 * @param {Uint8Array} [knownManifest]
 * @returns {Promise<OpenIndex>}
 */
async function openIndex(cache, knownManifest) {
  const { searchWasm } = settings;
  const module = carriedModule ? inflate(fromBase64(carriedModule)) : readFile(searchWasm, cache);
  const [call, manifest] = await Promise.all([
    loadModule(searchWasm, module),
    knownManifest ?? readFile(MANIFEST_NAME, cache),
  ]);

  const isDamaged = call("open", manifest);
  if (isDamaged) throw new SearchError("search.load_error", MANIFEST_NAME);
  return { call, manifest, cache, loads: new Map() };
}

/**
 * The module replies with the names of the files that it lacks: directories, shards, then passages.
 * @param {OpenIndex} index
 * @param {Query} query
 * @param {boolean} countFacets
 * @param {() => boolean} isWanted
 * @returns {Promise<Answer | undefined>}
 */
async function searchIndex(index, query, countFacets, isWanted) {
  const { text, filters, limit, showsLoose, byDate } = query;
  const isPaste = index.call("may_hold_trace", text);
  const [clues = "", words, alert] = isPaste ? await readPaste(text) : [];
  // As `search` in crates/wasm reads them. The limit takes two bytes, the low one first.
  const options = Uint8Array.of(
    limit,
    limit >> 8,
    Number(!showsLoose),
    Number(byDate),
    Number(countFacets),
    language.number,
  );

  while (isWanted()) {
    /** @type {Answer & {tooLong?: true, missing?: string[]}} */
    const reply = JSON.parse(
      index.call("search", options, words || text, clues, filters.join("\n")),
    );
    if (reply.tooLong) throw new SearchError("search.too_long");
    if (!reply.missing) return { ...reply, alert };

    for (const name of reply.missing) {
      if (!index.loads.has(name)) index.loads.set(name, loadFile(index, name));
    }
    await Promise.all(reply.missing.map((name) => index.loads.get(name)));
  }
  return undefined;
}

/**
 * @param {OpenIndex} index
 * @param {string} name A shard or a passage.
 */
async function loadFile({ call, cache }, name) {
  const bytes = await readFile(settings.index + name, cache);
  const isDamaged = call("load", name, bytes);
  if (isDamaged) throw new SearchError("search.load_error", settings.index + name);
}

/**
 * The readers of traces and alerts are a module of their own, downloaded when it is first needed.
 * @param {string} text
 * @returns {Promise<string[]>} As `read` in crates/wasm gives them.
 */
async function readPaste(text) {
  traceModule ??= loadModule(settings.traceWasm, readFile(settings.traceWasm));
  // A failed download is not kept, so that the next search tries again.
  traceModule.catch(() => (traceModule = undefined));

  const call = await traceModule;
  return call("read", text).split("\0");
}
