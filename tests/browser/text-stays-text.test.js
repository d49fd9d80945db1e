// Markup in anything that an author or a reader types is shown, and never run.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { BOX, newTab, paste, searchFor, texts, withLoose } from "./support/browser.js";
import { Host } from "./support/host.js";
import { Site, writeUp } from "./support/site.js";
import { TRACE, fenced } from "./support/traces.js";

const RUN = "console.log(`ran`)";
/** Leaves any attribute, title or chart. It has no slash or comma, which would split a name. */
const MARKUP = `'"><img src=x data-live onerror=${RUN}>&amp;{{ 1 }}`;
const LONG_MARKUP = `</title></text></script>${MARKUP}`;
const FILE_NAME = "'\"><img data-live> #?%&";
const quoted = JSON.stringify;
const fields = {
  title: LONG_MARKUP,
  date: "2025-03-04 10:00",
  resolved: "2025-03-04 11:00",
  lang: "en",
  severity: MARKUP,
  status: "mitigated",
  component: [MARKUP],
  symptom: { kind: "odd", summary: LONG_MARKUP },
  cause: LONG_MARKUP,
  fix: {
    summary: LONG_MARKUP,
    workaround: LONG_MARKUP,
    links: ["https://example.com/'\"><img/data-live>"],
  },
  actions: [{ task: LONG_MARKUP, owner: MARKUP, due: "2025-04-01" }],
  tags: [MARKUP],
  authors: [MARKUP],
};
const body = [
  `## \`${MARKUP}\``,
  `<script>${RUN}</script><img src=x onerror="${RUN}"><svg onload="${RUN}"></svg>`,
  `<p data-source data-results class="search-box"><img name="querySelectorAll"><input id="location"></p>`,
  `[inline](javascript:${RUN}) <a href=" jAvascript:${RUN}">raw</a>`,
  "## Evidence",
  "[drawing](drawing.svg) [page](page.html) [xhtml](page.xhtml) [xml](page.xml) ![alt](drawing.svg)",
  fenced(TRACE.replace("ledger is closed", LONG_MARKUP).replace("append", "<init>")),
  fenced("let a = 1;", `js:${MARKUP.replaceAll("`", "").replaceAll(" ", "/")}`),
  fenced(`graph TD\n  A["<img src=x onerror=${RUN}>"] --> B`, "mermaid"),
].join("\n\n");
const XHTML = `<html xmlns="http://www.w3.org/1999/xhtml"><script>${RUN}</script></html>`;
const site = new Site({
  "zenrei.toml": `title = ${quoted(LONG_MARKUP)}\ndescription = ${quoted(LONG_MARKUP)}\nseverities = [${quoted(MARKUP)}]
base_url = "https://example.com/kb/"\nedit_url = "https://example.com/edit/{path}"\n[kinds.symptom]\nodd = ${quoted(`Odd ${LONG_MARKUP}`)}`,
  "content/first.md": writeUp(fields, body),
  [`content/${FILE_NAME}.md`]: writeUp(
    { ...fields, title: "Again", date: "2025-03-04 10:30", recurrence_of: "first.md" },
    fenced(TRACE),
  ),
  "content/drawing.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="${RUN}"><script>${RUN}</script></svg>`,
  "content/page.html": `<!doctype html><script>${RUN}</script>`,
  "content/page.xhtml": XHTML,
  "content/page.xml": XHTML,
}).build();
const host = await Host.of(
  site.out,
  (name) => /\.x(ht)?ml$/.test(name) && { headers: { "content-type": "application/xml" } },
);

/** With the pages' own policy off, since escaping must hold without it. */
async function watchedTab(t) {
  const page = await newTab(t, { bypassCSP: true });
  const ran = [];
  page.on("console", (message) => message.text() === "ran" && ran.push(page.url()));
  const assertInert = async () => {
    assert.equal(
      await page.locator("[data-live], [onerror], [onload], script:not([src])").count(),
      0,
      page.url(),
    );
    assert.deepEqual(
      await page.$$eval(
        "a[href]",
        (links) => links.filter((link) => link.protocol === "javascript:").length,
      ),
      0,
    );
    assert.deepEqual(ran, []);
  };
  return { page, assertInert };
}

test("no page runs the markup of a field, a file name, a trace or a setting", async (t) => {
  const { page, assertInert } = await watchedTab(t);
  const names = readdirSync(site.out, { recursive: true }).filter((name) => name.endsWith(".html"));
  assert.ok(names.length > 12);
  for (const name of names) {
    await page.goto(host.url + name.split("/").map(encodeURIComponent).join("/"));
    await assertInert();
  }
});

test("the page and the charts show each field as it was typed", async (t) => {
  const { page } = await watchedTab(t);
  await page.goto(`${host.url}incidents/first.html`);
  assert.equal(await page.title(), `${LONG_MARKUP} · ${LONG_MARKUP}`);
  assert.equal(await page.getAttribute("meta[name=description]", "content"), LONG_MARKUP);
  assert.deepEqual(
    await texts(page, "h1, .actions li > span:not(.meta), .t-message"),
    Array(3).fill(LONG_MARKUP),
  );
  // In a summary, backticks stand for code.
  assert.deepEqual(await texts(page, ".finding"), Array(4).fill(LONG_MARKUP.replaceAll("`", "")));
  assert.deepEqual(await texts(page, ".finding code"), Array(4).fill("ran"));
  assert.deepEqual(
    await texts(page, "header .severity, header .meta a, .chips a"),
    Array(3).fill(MARKUP),
  );
  await page.goto(`${host.url}insights.html`);
  assert.deepEqual(await texts(page, ".legend li, .heat-map .name"), [MARKUP, MARKUP]);
  assert.equal(
    await page.getAttribute(".columns-chart a", "aria-label"),
    `March 2025: ${MARKUP} × 2`,
  );
});

test("an attachment opened on its own runs nothing", async (t) => {
  const { page, assertInert } = await watchedTab(t);
  await page.goto(`${host.url}incidents/first.html`);
  const addresses = await page.$$eval("#evidence + p a[href]", (links) =>
    links.map((link) => link.href),
  );
  assert.ok(addresses.some((address) => address.includes("drawing")));
  for (const address of addresses) {
    // A download is as good as text.
    await page.goto(address).catch((error) => assert.match(error.message, /Download is starting/));
    await assertInert();
  }
});

test("results, filters, queries, fragments and pastes stay text", async (t) => {
  const { page, assertInert } = await watchedTab(t);
  const state = new URLSearchParams({
    q: LONG_MARKUP,
    tag: MARKUP,
    from: MARKUP,
    sort: MARKUP,
    ["__proto__"]: MARKUP,
  });
  for (const separator of ["?", "#"]) {
    await page.goto("about:blank");
    await page.goto(`${host.url}search.html${separator}${state}&%E0%A4%`);
    await page.waitForSelector("[data-filters] :checked");
    assert.equal(await page.inputValue(BOX), LONG_MARKUP);
    assert.deepEqual(await texts(page, "[data-filters] :checked + span"), [MARKUP]);
    await assertInert();
  }
  assert.deepEqual(await texts(page, ".chip"), [`Tag ${MARKUP}`]);
  await page.click(".chip");
  await paste(page, `${LONG_MARKUP}\n${TRACE}`);
  assert.deepEqual((await withLoose(page)).sort(), [LONG_MARKUP, "Again"]);
  await assertInert();
  await searchFor(page, `again ${MARKUP}`);
  await page.getByRole("link", { name: "Again", exact: true }).click();
  assert.equal(await page.textContent("h1 mark"), "Again");
  await assertInert();
});
