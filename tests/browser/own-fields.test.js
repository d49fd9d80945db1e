// A site's own fields on its pages, in the search page and for an assistant.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Assistant } from "./support/assistant.js";
import { fragment, open, texts, titles } from "./support/browser.js";
import { Host } from "./support/host.js";
import { Site, writeUp } from "./support/site.js";

const SETTINGS = `
languages = ["en", "ja"]
[fields.team]
type = "choice"
label = { en = "Team", ja = "チーム" }
values = { payments = { en = "Payments", ja = "決済" }, search = "<i>Search</i>" }
[fields.orders]
type = "number"
unit = { en = "orders", ja = "件" }
[fields.versions]
type = "text"
many = true
`;
const outage = (title, fields) => writeUp({ title, lang: "en", ...fields }, "A brownout.");
const site = new Site({
  "zenrei.toml": SETTINGS,
  "content/a.md": outage("A", {
    date: "2026-09-30",
    team: "payments",
    orders: 1200,
    versions: ["1.10", "<b>2</b>"],
  }),
  "content/b.md": outage("B", { date: "2026-10-01", team: "search" }),
  "content/c.md": outage("C", { date: "2026-11-01", team: "search" }),
}).build();
const host = await Host.of(site.out);
const SEARCH = `${host.url}search.html`;

test("a choice has check boxes, whose ticks the address keeps", async (t) => {
  const page = await open(t, `${SEARCH}#q=brownout`);
  await page.check('[data-filters] input[value="team=payments"]');
  assert.deepEqual(await titles(page), ["A"]);
  assert.deepEqual(await fragment(page), ["q=brownout", "team=payments"]);
  assert.deepEqual(await texts(page, "[name=team] span"), ["<i>Search</i>", "Payments"]);
  assert.deepEqual(await texts(page, "[name=team] small"), ["2", "1"]);
  assert.deepEqual(await texts(page, ".active-filters .chip"), ["Team Payments"]);
});

test("an address takes a label, a text field or a quarter, and ignores other names", async (t) => {
  for (const [address, found] of [
    ["team=決済", ["A"]],
    ["versions=1.10", ["A"]],
    ["from=2026q4&utm_source=chat", ["C", "B"]],
    ["q=to:2026-Q3", ["A"]],
  ]) {
    assert.deepEqual(await titles(await open(t, `${SEARCH}#${address}`)), found, address);
  }
});

test("a write-up shows its fields in the reader's language", async (t) => {
  const page = await open(t, `${host.url}ja/index.html`);
  await page.goto(`${host.url}incidents/a.html`);
  await page.waitForSelector(".fields dt[lang=ja]");
  assert.deepEqual(await texts(page, ".fields dt"), ["チーム", "orders", "versions"]);
  assert.deepEqual(await texts(page, ".fields dd"), ["決済", "1,200 件", "1.10", "<b>2</b>"]);

  await page.click(".fields a");
  await page.waitForURL(`${host.url}ja/fields/team/payments.html`);
});

test("an assistant filters by a field and a quarter, and reads the fields", async (t) => {
  const assistant = await Assistant.of(t, site.out);
  const found = await assistant.search("", { filters: { team: ["search"], to: "2026-Q4" } });
  assert.deepEqual(
    found.hits.map((hit) => hit.title),
    ["C", "B"],
  );

  const incident = await assistant.call("get_incident", { source: "a.md" });
  assert.equal(incident.facts.fields.orders, 1200);
});
