import assert from "node:assert/strict";
import { before, test } from "node:test";
import { open, texts } from "./support/browser.js";
import { Host } from "./support/host.js";
import { Site, writeUp } from "./support/site.js";

const CAUSES = ["bug", "capacity", "network", "hardware", "data", "design", "expiry", "other"];
const TEAMS = ["C++", "C#", "a b", "<i>", "支付", "決済", "50%", "a/b"];
const LONG_TITLE = "ゲートウェイのキャッシュにより、ほかの会員の配送先が注文確認の画面に表示される";

let host;

/** As full as a review gets: every table and list is past its limit, and the titles wrap. */
before(async () => {
  const site = new Site();
  site.write(
    "zenrei.toml",
    `languages = ["ja", "zh-Hans"]
severities = ["P1", "P2", "P3", "P4"]
[fields.team]
type = "choice"
values = ${JSON.stringify(TEAMS)}
[fields.region]
type = "choice"
values = ["east", "west"]
[fields.orders]
type = "number"`,
  );
  for (let index = 0; index < 40; index++) {
    const day = `2025-${index < 15 ? "08" : "11"}-${10 + (index % 15)}`;
    const task = { task: LONG_TITLE, owner: "platform", due: "2025-12-01" };
    const fields = {
      title: `${LONG_TITLE} ${index}`,
      date: `${day} 10:00`,
      detected: `${day} 10:${10 + index}`,
      mitigated: `${day} 11:00`,
      resolved: `${day} 2${index % 4}:00`,
      severity: `P${1 + (index % 4)}`,
      component: `part-${index % 12}`,
      symptom: { kind: "crash" },
      cause: { kind: CAUSES[index % 8] },
      team: TEAMS[index % 8],
      region: index % 2 ? "east" : "west",
      orders: index,
      actions: [task, task, task, { task: "済み", done: true }],
      recurrence_of: index < 30 ? [] : [`${index - 30}.md`],
    };
    site.write(`content/${index}.md`, writeUp(fields, "障害の記録です。"));
  }
  site.write(
    "content/bare.md",
    writeUp({ title: "bare", date: "2025-11-01", status: "mitigated" }),
  );
  site.write("content/undated.md", writeUp({ title: "undated" }));
  site.write("content/note.md", writeUp({ title: "note", kind: "note", component: "part-0" }));
  host = await Host.of(site.build().out);
});

/** The number in each link that `selector` finds, and where the link leads. */
function figures(page, selector) {
  return page.$$eval(selector, (links) =>
    links.map((link) => ({ count: Number(/\d+$/.exec(link.textContent.trim())), url: link.href })),
  );
}

test("each figure of a review opens a list of that length, with no script", async (t) => {
  const page = await open(t, `${host.url}reviews/2025-Q4.html`, { javaScriptEnabled: false });
  const all = await figures(page, "main :is(dd, td):not(.plot) > a[href*='.lists.']");
  const counts = all.filter(({ url }) => !url.includes("#sum-"));
  assert.ok(counts.length > 70);

  for (const { count, url } of counts) {
    await page.goto(url);
    assert.equal(await page.locator("main tr:visible").count(), count, url);
  }

  await page.goto(`${host.url}reviews/2025-Q4.lists.html`);
  assert.equal(await page.locator("main tr:visible").count(), 26);
});

test("a site's own values stay text in a review", async (t) => {
  const page = await open(t, `${host.url}reviews/2025-Q4.html`);
  const rows = await texts(page, ".breakdown:nth-child(4) tr:not(.unstated) > th[scope=row]");
  assert.deepEqual(rows.sort(), [...TEAMS].sort());
});

test("each figure of the insights opens a list of that length", async (t) => {
  const page = await open(t, `${host.url}insights.html`);
  const selector = ":is(.figures, .bar-chart, .heat-map, .columns-chart) a[href]";
  const counts = await page.$$eval(selector, (links) =>
    links.map((link) => ({
      count: Number(/\d+$/.exec((link.querySelector("b, .value") ?? link).textContent.trim())),
      url: new URL(link.getAttribute("href"), location.href).href,
    })),
  );
  assert.ok(counts.length > 25);

  for (const { count, url } of counts) {
    await page.goto(url);
    const listed = url.endsWith("actions.html") ? ".agenda li" : ".card";
    assert.equal(await page.locator(listed).count(), count, url);
  }
});

test("the fullest review prints on two pages", async (t) => {
  for (const home of ["", "zh-Hans/"]) {
    const page = await open(t, `${host.url}${home}reviews/2025-Q4.html`);
    const pdf = await page.pdf({ format: "A4", preferCSSPageSize: true });
    assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, 2);
  }
});
