// A write-up shows every other time that its fault happened.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, texts } from "./support/browser.js";
import { Host } from "./support/host.js";
import { Site, writeUp } from "./support/site.js";

/** Each write-up's date, and what it is a recurrence of. */
const WRITE_UPS = {
  first: ["2021-01-01"],
  second: ["2022-01-01", "first"],
  branch: ["2023-01-01", "first"],
  third: ["2024-01-01", "second"],
  fourth: ["2025-01-01", "third"],
  rock: ["2018-01-01", "scissors"],
  paper: ["2019-01-01", "rock"],
  scissors: ["2020-01-01", "paper"],
};

const site = new Site();
for (const [title, [date, ...earlier]] of Object.entries(WRITE_UPS)) {
  const fields = { title, date, lang: "en", recurrence_of: earlier.map((name) => `${name}.md`) };
  site.write(`content/${title}.md`, writeUp(fields, "The connection pool of Ledger ran out."));
}
const host = await Host.of(site.build().out);

async function chainOf(t, name) {
  const page = await open(t, `${host.url}incidents/${name}.html`);
  return {
    before: await texts(page, '.callout:has-text("happened before") a'),
    again: await texts(page, '.callout:has-text("happened again") a'),
  };
}

test("a chain is shown whole, both ways and by date", async (t) => {
  const chain = ["first", "second", "branch", "third", "fourth"];
  for (const [index, name] of chain.entries()) {
    const expected = { before: chain.slice(0, index), again: chain.slice(index + 1) };
    assert.deepEqual(await chainOf(t, name), expected, name);
  }
});

test("write-ups that name each other in a circle are shown once each", async (t) => {
  assert.deepEqual(await chainOf(t, "paper"), { before: ["rock"], again: ["scissors"] });
});

test("the insights list each chain once", async (t) => {
  const page = await open(t, `${host.url}insights.html`);
  assert.deepEqual(await texts(page, ".recurrences a"), [
    ...["first", "second", "branch", "third", "fourth"],
    ...["rock", "paper", "scissors"],
  ]);
});
