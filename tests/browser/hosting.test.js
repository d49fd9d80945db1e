// On the hosts that people have, search works or says why not.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import {
  failure,
  newTab,
  open,
  paste,
  policyViolations,
  searchFor,
  titles,
} from "./support/browser.js";
import { Host, SUB_PATH } from "./support/host.js";
import { CHECKOUT, Site, writeUp } from "./support/site.js";
import { TRACE } from "./support/traces.js";

const gateway = {
  "content/gateway.md": writeUp(
    { title: "记录甲", lang: "zh-Hans", component: "web" },
    "网关返回大量错误。",
  ),
};
const site = new Site(gateway).build();
const isPacked = (body) => body[0] === 0x1f && body[1] === 0x8b;
const policy = (text) => () => ({ headers: { "content-security-policy": text } });

async function searchOn(t, quirk, folder = site.out) {
  const host = await Host.of(folder, quirk);
  const page = await newTab(t);
  const violations = policyViolations(page);
  await page.goto(`${host.url}search.html#q=网关`);
  return { host, page, violations };
}

test("under a sub-path, every request and link stays under it", async (t) => {
  const { host, page } = await searchOn(t);
  assert.deepEqual(await titles(page), ["记录甲"]);
  const links = await page.$$eval("[href], [src]", (parts) =>
    parts.map((part) => part.href ?? part.src),
  );
  assert.deepEqual(
    links.filter((link) => !link.startsWith(host.url)),
    [],
  );
  await page.click("[data-hit] h2 a");
  await page.waitForURL((url) => url.href.split("#")[0] === `${host.url}incidents/gateway.html`);
  assert.deepEqual(
    host.requests.filter((request) => !request.startsWith(SUB_PATH) || /^range$/im.test(request)),
    [],
  );
});

test("the 404 page has its styles and home link at any depth", async (t) => {
  const published = new Site(gateway);
  const host = await Host.of(published.out);
  published.build("--base-url", host.url);
  const page = await open(t, `${host.url}a/b/c`);
  assert.equal(await page.$eval("h1", (heading) => getComputedStyle(heading).textAlign), "center");
  await page.getByText("回到首页").click();
  await page.waitForURL(`${host.url}index.html`);
});

for (const [habit, quirk] of Object.entries({
  "gzips files in transit": (_, { body }) => ({
    headers: { "content-encoding": "gzip" },
    body: gzipSync(body),
  }),
  "declares packed files as gzip": (_, { body }) =>
    isPacked(body) && { headers: { "content-encoding": "gzip" } },
  "inflates packed files": (_, { body }) => isPacked(body) && { body: gunzipSync(body) },
  "drops .html from addresses": (name) =>
    name === "search.html"
      ? { status: 308, headers: { location: "search" } }
      : name === "search" && { status: 200, body: readFileSync(join(site.out, "search.html")) },
  "sets a strict policy": policy("default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"),
})) {
  test(`search works on a host that ${habit}`, async (t) => {
    const { page, violations } = await searchOn(t, quirk);
    assert.deepEqual(await titles(page), ["记录甲"]);
    assert.deepEqual(violations, []);
  });
}

test("when a policy blocks wasm, the message names the directive", async (t) => {
  const { page } = await searchOn(t, policy("default-src 'self'"));
  assert.match(await failure(page), /'wasm-unsafe-eval'/);
});

for (const [fault, answer] of Object.entries({
  missing: () => ({ status: 404 }),
  cut: (body) => ({ body: body.subarray(0, body.length >> 1) }),
  empty: () => ({ body: "" }),
  "answered with HTML": () => ({
    headers: { "content-type": "text/html" },
    body: "<!doctype html><title>Sign in</title>",
  }),
})) {
  test(`any file that is ${fault} gives a message, and search recovers once it is back`, async (t) => {
    const { host, page } = await searchOn(t);
    await titles(page);
    const names = host.requests.map((request) => request.split(/[?\n]/)[0].slice(SUB_PATH.length));
    const needed = new Set(names.filter((name) => /^search\/.*\.bin$/.test(name)));
    assert.ok(needed.size >= 3, "the manifest, a shard and a passage");
    for (const broken of needed) {
      host.quirk = (name, { body }) => name === broken && answer(body);
      await page.reload();
      // A file that only the filters' counts need leaves the results standing.
      assert.match(
        await page.textContent("[role=alert]:visible"),
        new RegExp(`加载失败（${broken}`),
      );
      assert.doesNotMatch(await page.textContent("[role=status]"), /没有找到/);
      host.quirk = undefined;
      await page.keyboard.press("Enter");
      assert.deepEqual(await titles(page), ["记录甲"]);
      assert.ok(await page.isHidden("[role=alert]"));
    }
  });
}

test("the page carries its engine, and a site's own page that does not fetches it", async (t) => {
  const { host, page } = await searchOn(t);
  await titles(page);
  assert.doesNotMatch(host.requests.join(), /wasm\//);

  const builtIn = readFileSync(join(CHECKOUT, "templates/search.html"), "utf8");
  const template = builtIn.replace(/<template data-module.*/, "");
  const own = new Site({ ...gateway, "templates/search.html": template }).build();
  const fetching = await searchOn(t, undefined, own.out);
  assert.deepEqual(await titles(fetching.page), ["记录甲"]);

  fetching.host.quirk = (name) => name.startsWith("wasm/") && { body: "" };
  await fetching.page.reload();
  assert.match(await failure(fetching.page), /wasm\/search/);
});

test("a failed search does not leave the results of the one before", async (t) => {
  const { host, page } = await searchOn(t);
  await titles(page);
  host.quirk = () => ({ status: 503 });
  await paste(page, TRACE);
  assert.match(await failure(page), /HTTP 503/);
});

test("after a redeploy an open tab moves to the new index, though the host lets it cache the old", async (t) => {
  const changing = new Site(gateway)
    .write("content/disk.md", writeUp({ title: "旧标题" }, "磁盘写满了。"))
    .build();
  const cacheable = (_, { status }) =>
    status === 200 && { headers: { "cache-control": "max-age=600" } };
  const { page } = await searchOn(t, cacheable, changing.out);
  assert.deepEqual(await titles(page), ["记录甲"]);
  changing.write("content/disk.md", writeUp({ title: "新标题" }, "磁盘又写满了。"));
  changing.write("content/added.md", writeUp({ title: "新增" }, "磁盘坏了，网关也停了。")).build();
  assert.deepEqual((await searchFor(page, "磁盘")).sort(), ["新增", "新标题"]);
  assert.deepEqual((await searchFor(page, "网关")).sort(), ["新增", "记录甲"]);
});

test("from disk, pages and links work, and search says that it needs a server", async (t) => {
  const page = await open(t, `${pathToFileURL(site.out)}/index.html`);
  await page.getByText("记录甲").click();
  await page.waitForURL(/gateway\.html$/);
  await page.getByRole("searchbox").press("Enter");
  assert.match(await failure(page), /需要 Web 服务器.*--offline/);
});
