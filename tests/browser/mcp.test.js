// `zenrei mcp`, as the official client meets it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Assistant } from "./support/assistant.js";
import { FILES, PASSPHRASE, encrypt } from "./support/encrypted.js";
import { Host } from "./support/host.js";
import { BINARY, Site, writeUp } from "./support/site.js";

const NEW_REVISION = "2026-07-28";
const KNOWN = "数据库连接池耗尽 下单超时";
const PRECEDENT = "618 零点数据库连接池耗尽，下单大面积超时";
const FENCE = "```";
const SIGN_IN = {
  status: 200,
  headers: { "content-type": "text/html" },
  body: '<!doctype html><title>Sign in</title><form><input type="password"></form>',
};

const TRACE = [
  "java.lang.IllegalStateException: pool <main> is closed",
  "\tat com.shop.order.Pool.borrow(Pool.java:41)",
  "\tat com.shop.order.Checkout.submit(Checkout.java:88)",
  ...Array.from({ length: 12 }, (_, n) => `\tat org.apache.catalina.Valve${n}.invoke(V.java:1)`),
].join("\n");
const THREADS = Array.from({ length: 5 }, (_, n) =>
  [
    `"worker-${n}" #${n} prio=5 os_prio=0 tid=0x0${n} nid=0x1${n} waiting on condition [0x00]`,
    "   java.lang.Thread.State: WAITING (parking)",
    "\tat sun.misc.Unsafe.park(Native Method)",
    "\tat com.shop.order.Pool.await(Pool.java:12)",
  ].join("\n"),
).join("\n\n");
const BODY = [
  "## 经过",
  "- 第一步\n  - 重启 `pool_main`\n- 第二步",
  `| 时间 | 事件 |\n|---|---|\n| 10:00 | ${"很长的告警。".repeat(30)} |`,
  `${FENCE}\n${TRACE}\n${FENCE}`,
  `${FENCE}\n${THREADS}\n${FENCE}`,
  `${FENCE}\nif a < b && c:\n    print("*x*")\n${FENCE}`,
].join("\n\n");

const example = Site.example().build();
const exampleHost = await Host.of(example.out);

function siteOf(files) {
  return new Site({ "zenrei.toml": 'title = "kb"\n', ...files }).build();
}

for (const [place, site, base] of [
  ["a folder", example.out, ""],
  ["an address", exampleHost.url, exampleHost.url],
]) {
  for (const mode of ["legacy", { pin: NEW_REVISION }]) {
    test(`every tool works on ${place}, for a client of ${mode.pin ?? "old"}`, async (t) => {
      const assistant = await Assistant.of(t, site, mode);
      const revision = assistant.client.getNegotiatedProtocolVersion();
      assert.equal(revision === NEW_REVISION, mode !== "legacy");

      const names = assistant.tools.map((tool) => tool.name);
      assert.deepEqual(names, ["search_incidents", "get_incident", "list_follow_ups"]);
      for (const tool of assistant.tools) {
        assert.equal(tool.annotations.readOnlyHint, true);
        assert.equal(tool.outputSchema.type, "object");
      }

      const { verdict, hits } = await assistant.search(KNOWN);
      const [hit] = hits;
      assert.deepEqual([verdict, hit.title, hit.precedent], ["strong", PRECEDENT, true]);
      assert.match(hit.fix, /把风控调用移到事务之前/);
      assert.ok(hit.url.startsWith(`${base}incidents/`), hit.url);

      const alert = await assistant.search(JSON.stringify({ status: "firing", title: KNOWN }));
      assert.deepEqual([alert.alert, alert.hits[0].title], [KNOWN, PRECEDENT]);

      const incident = await assistant.get(hit.source);
      assert.deepEqual([incident.url, incident.fix], [hit.url, hit.fix]);
      assert.deepEqual(incident.facts.components, hit.components);
      assert.match(incident.text, /^## /m);
      assert.deepEqual(await assistant.get(`${hit.url}#anywhere`), incident);

      const [followUp] = (await assistant.followUps()).follow_ups;
      const { actions } = await assistant.get(followUp.url);
      assert.equal(actions.find((action) => action.task === followUp.task).done, false);
    });
  }
}

test("a weak verdict has no precedent, and none has no fixes", async (t) => {
  const assistant = await Assistant.of(t, example.out);
  const weak = await assistant.search("超时", { limit: 3 });
  assert.equal(weak.verdict, "weak");
  assert.match(weak.guidance, /do not present their fixes/);
  assert.deepEqual(
    weak.hits.map((hit) => hit.precedent),
    [false, false, false],
  );

  const none = await assistant.search("打印机卡纸 墨盒无法识别");
  assert.equal(none.verdict, "none");
  assert.ok(none.hits.length > 0);
  for (const name of ["fix", "workaround", "cause", "snippet"])
    assert.ok(none.hits.every((hit) => !(name in hit)));
});

test("filters narrow a search, and an empty query lists", async (t) => {
  const assistant = await Assistant.of(t, example.out);
  const listed = await assistant.search("", { filters: { component: ["doris"] }, limit: null });
  assert.equal(listed.verdict, null);
  assert.ok(listed.hits.length > 0);
  for (const hit of listed.hits) assert.match(hit.components.join(), /doris/);

  const hidden = await assistant.search(KNOWN, { filters: { component: "doris" } });
  assert.match(hidden.guidance, /A filter hides a better match/);
});

test("an excerpt is marked, and links lead to where a folder is published", async (t) => {
  const base = "https://kb.example/incidents/";
  const body = [
    "## 现象\n\n网关大量返回 502，日志里有 upstream prematurely closed。",
    "## 原因\n\n原因是上游的 keepalive 超时比网关的短。",
    "## 解决办法\n\n把上游的 keepalive_timeout 改为 75 秒后，问题解决。",
    "参见[前一次](../旧.md)。",
  ].join("\n\n");
  const site = siteOf({
    "zenrei.toml": `base_url = "${base}"\n`,
    "content/incidents/网关 502.md": writeUp({ title: "网关 502", date: "2025-01-02" }, body),
    "content/旧.md": writeUp({ title: "磁盘写满" }, "清理了日志。"),
    "content/旧.ja.md": writeUp({ title: "ディスクが満杯" }, "ログを消しました。"),
  });
  const assistant = await Assistant.of(t, site.out);

  const { hits, guidance } = await assistant.search("网关 502 upstream prematurely closed");
  assert.match(guidance, /remedy is an excerpt/);
  assert.ok(hits[0].inferred.includes("fix"));
  assert.ok(hits[0].url.startsWith(`${base}incidents/incidents/`));

  const incident = await assistant.get(hits[0].excerpt_urls.fix);
  assert.deepEqual(incident.excerpt_urls, hits[0].excerpt_urls);
  const earlier = await assistant.get(incident.text.match(/\[前一次\]\((https:.*?)\)/)[1]);
  assert.equal(earlier.text, "清理了日志。");
  assert.equal((await assistant.get(earlier.translations[0].source)).text, "ログを消しました。");

  const host = await Host.of(site.out);
  const mirrored = await (await Assistant.of(t, host.url)).get(hits[0].url);
  assert.equal(mirrored.url, hits[0].url.replace(base, host.url));
});

test("the text is Markdown with code and traces as typed, under any template", async (t) => {
  const site = siteOf({ "content/a.md": writeUp({ title: "连接池关闭" }, BODY) });
  const assistant = await Assistant.of(t, site.out);
  assert.equal((await assistant.get("a.md")).text, BODY);
  assert.match((await assistant.search(TRACE)).hits[0].frames[0], /Pool\.borrow/);

  for (const template of [
    '{% extends "base.html" %}{% block main %}{{ page.content | safe }}{% endblock %}',
    "<nav>Home</nav><script>run()</script><div>{{ page.content | safe }}</div>",
  ]) {
    site.write("templates/incident.html", template).build();
    assert.equal((await assistant.get("a.md")).text, BODY);
  }
});

test("a long text comes in pages that lose nothing", async (t) => {
  const lines = Array.from({ length: 2000 }, (_, n) => `第 ${n} 行 = 很长的输出`);
  const unbroken = "长".repeat(9000);
  const body = `${FENCE}\n${lines.join("\n")}\n${FENCE}\n\n${unbroken}`;
  const site = siteOf({ "content/a.md": writeUp({ title: "长文", fix: "扩容" }, body) });
  const assistant = await Assistant.of(t, site.out);

  const pages = [await assistant.get("a.md")];
  while (pages.at(-1).next_page)
    pages.push(await assistant.get("a.md", { page: pages.at(-1).next_page }));
  assert.equal(pages.length, pages[0].pages);
  assert.deepEqual([pages[0].fix, pages[1].fix], ["扩容", undefined]);
  for (const { text } of pages) {
    assert.ok(Buffer.byteLength(text) < 25_000);
    assert.equal(text.split(FENCE).length % 2, 1);
  }

  const bare = (text) => text.replace(/[`\n]/g, "");
  assert.equal(bare(pages.map((page) => page.text).join("")), bare(body));
  assert.match(await assistant.refusal("get_incident", { source: "a.md", page: 99 }), /no page 99/);
});

test("drafts, comments and credentials are not served", async (t) => {
  const body = "正文。<!-- quokka -->\n\n    DB_PASSWORD=Zx81kQpw7Lm2Vb\n";
  const draft = { title: "wombat", draft: true, actions: [{ task: "wombat" }] };
  const site = siteOf({
    "content/a.md": writeUp({ title: "公开" }, body),
    "content/draft.md": writeUp(draft, "wombat"),
  });
  const assistant = await Assistant.of(t, site.out);

  const { text } = await assistant.get("a.md");
  assert.match(text, /DB_PASSWORD/);
  assert.doesNotMatch(text, /quokka|Zx81kQpw7Lm2Vb/);
  for (const query of ["wombat", "quokka", "Zx81kQpw7Lm2Vb"])
    assert.deepEqual((await assistant.search(query)).hits, []);
  assert.equal((await assistant.followUps()).total, 0);

  const outside = ["../content/draft.md", join(site.folder, "content/a.md"), "%2e%2e/zenrei.toml"];
  for (const source of ["draft.md", "incidents/draft.html", "incidents.json", "", ...outside])
    assert.match(await assistant.refusal("get_incident", { source }), /no such write-up/);
});

test("follow-ups are narrowed by owner, component and day, and are paged", async (t) => {
  const actions = [
    { task: "later", owner: "Li, 王芳", due: "2099-01-01" },
    { task: "late", owner: "alice", due: "2020-01", url: "https://example.com/7" },
    { task: "done", owner: "alice", due: "2020-01-01", done: true },
  ];
  const many = Array.from({ length: 45 }, (_, n) => ({ task: `task ${n}` }));
  const site = siteOf({
    "zenrei.toml": '[components]\nDoris.aliases = ["数仓"]\n"Doris/be" = {}\nDorisx = {}\n',
    "content/a.md": writeUp({ title: "甲", date: "2019-01-01", component: "Doris/be", actions }),
    "content/b.md": writeUp({ title: "乙", component: "Dorisx", actions: many }),
  });
  const assistant = await Assistant.of(t, site.out);
  const tasks = async (options) =>
    (await assistant.followUps(options)).follow_ups.map((followUp) => followUp.task);

  assert.deepEqual(await tasks({ overdue: true }), ["late"]);
  assert.deepEqual(await tasks({ owner: "@li" }), ["later"]);
  assert.deepEqual(await tasks({ component: "doris" }), ["late", "later"]);
  assert.deepEqual(await tasks({ component: "数仓" }), ["late", "later"]);
  assert.deepEqual((await assistant.followUps({ owner: "bob" })).owners, ["Li", "alice", "王芳"]);
  assert.deepEqual(await tasks({ owner: "ＬＩ" }), ["later"]);
  const [late] = (await assistant.followUps({ overdue: true })).follow_ups;
  assert.equal(late.ticket_url, "https://example.com/7");

  const first = await assistant.followUps();
  assert.deepEqual([first.total, first.pages, first.next_page], [47, 2, 2]);
  assert.equal(new Set([...(await tasks()), ...(await tasks({ page: 2 }))]).size, 47);
});

test("a bad argument is a tool error that says what to write", async (t) => {
  const assistant = await Assistant.of(t, example.out);
  for (const [input, message] of [
    [{}, /missing field `query`/],
    [{ query: "a", limit: 0 }, /from 1 to 50/],
    [{ query: "a", filters: { from: "last week" } }, /no date; write 2025/],
    [{ query: "a", filters: { colour: ["red"] } }, /`colour`.*`component`/],
    [{ query: KNOWN, filters: { component: ["nonesuch"] } }, /`nonesuch`; the site has .*doris/],
  ])
    assert.match(await assistant.refusal("search_incidents", input), message);

  assert.match(await assistant.refusal("list_follow_ups", { component: "nonesuch" }), /nonesuch/);
  await assert.rejects(assistant.client.callTool({ name: "delete_incident" }), /no tool/);
  assert.equal((await assistant.search(KNOWN)).verdict, "strong");
});

for (const place of ["a folder", "an address"]) {
  test(`a new deployment to ${place} is seen without a restart`, async (t) => {
    const site = siteOf({ "content/old.md": writeUp({ title: "磁盘写满" }, "旧的正文") });
    const host = await Host.of(site.out);
    const assistant = await Assistant.of(t, place === "a folder" ? site.out : host.url);
    assert.deepEqual((await assistant.search("证书过期")).hits, []);
    assert.equal((await assistant.get("old.md")).text, "旧的正文");

    const fields = { title: "证书过期", actions: [{ task: "自动续期" }] };
    site.write("content/new.md", writeUp(fields, "新的正文"));
    site.write("content/old.md", writeUp({ title: "磁盘写满", draft: true })).build();
    assert.equal((await assistant.search("证书过期")).hits[0].source, "new.md");
    assert.equal((await assistant.get("new.md")).text, "新的正文");
    assert.equal((await assistant.followUps()).total, 1);
    assert.deepEqual((await assistant.search("磁盘写满")).hits, []);
    assert.match(await assistant.refusal("get_incident", { source: "old.md" }), /no such/);
  });
}

test("a folder that is not built yet is an error until it is", async (t) => {
  const site = siteOf({ "content/a.md": writeUp({ title: "磁盘写满" }) });
  rmSync(site.out, { recursive: true });
  const assistant = await Assistant.of(t, site.out);
  assert.match(await assistant.refusal("list_follow_ups", {}), /not a built site/);

  site.build();
  assert.equal((await assistant.search("磁盘写满")).hits.length, 1);
});

test("an address that is down or asks for a sign-in is an error while it lasts", async (t) => {
  const host = await Host.of(example.out, () => ({ status: 503 }));
  const assistant = await Assistant.of(t, host.url);
  assert.match(await assistant.refusal("search_incidents", { query: KNOWN }), /503/);

  host.quirk = undefined;
  const [{ source }] = (await assistant.search(KNOWN)).hits;

  host.quirk = () => SIGN_IN;
  assert.match(await assistant.refusal("search_incidents", { query: KNOWN }), /sign.in/);
  for (const ending of [".json", ".html"]) {
    host.quirk = (name) => (name.endsWith(ending) ? SIGN_IN : {});
    assert.match(await assistant.refusal("get_incident", { source }), /sign.in/);
  }

  host.quirk = undefined;
  assert.equal((await assistant.get(source)).title, PRECEDENT);
});

test("only the protocol is printed, and the server ends with its input", () => {
  const clientInfo = { name: "test", version: "1" };
  const hello = { protocolVersion: "2024-11-05", capabilities: {}, clientInfo };
  const search = { name: "search_incidents", arguments: { query: KNOWN } };
  const lines = [
    { id: 1, method: "initialize", params: hello },
    { method: "notifications/initialized" },
    { id: 2, method: "tools/call", params: search },
  ].map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const run = (input) =>
    spawnSync(BINARY, ["mcp", "--site", example.out], { input, encoding: "utf8", timeout: 30_000 });

  const { status, stdout } = run(lines.join("not JSON\n"));
  const replies = stdout.trimEnd().split("\n").map(JSON.parse);
  assert.deepEqual([status, replies.length], [0, 2]);
  assert.equal(replies[0].result.protocolVersion, "2024-11-05");
  assert.equal(replies[1].result.structuredContent.verdict, "strong");

  const idle = run("");
  assert.deepEqual([idle.status, idle.stdout, idle.stderr], [0, "", ""]);
});

test("an encrypted site is read with its passphrase, by folder or address", async (t) => {
  const site = encrypt(new Site(FILES));
  for (const place of [site.out, (await Host.of(site.out)).url]) {
    const assistant = await Assistant.of(t, place, "legacy", { ZENREI_PASSPHRASE: PASSPHRASE });
    const { hits } = await assistant.search("证书");
    assert.match(JSON.stringify(await assistant.get(hits[0].source)), /没有续期/);
  }
});

test("a write-up is read from a site whose records are in parts", async (t) => {
  const large = new Site({ "zenrei.toml": "[host]\nmax_file_mib = 1\n" });
  for (let page = 0; page < 30; page++) {
    const fields = { title: `Outage ${page}`, symptom: "timeout ".repeat(5000) };
    large.write(`content/${page}.md`, writeUp(fields, "Restarted."));
  }
  const assistant = await Assistant.of(t, large.build().out);
  for (const page of [0, 9]) {
    assert.equal((await assistant.get(`${page}.md`)).title, `Outage ${page}`);
  }
});
