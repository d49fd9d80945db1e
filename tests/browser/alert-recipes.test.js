// The recipes of docs/alerts.md, run as they are written there.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { promisify } from "node:util";
import { open, titles } from "./support/browser.js";
import { Host } from "./support/host.js";
import { BINARY, CHECKOUT, Site, writeUp } from "./support/site.js";

const SITE_IN_MANUAL = "https://kb.example.com/";
const CHAT_IN_MANUAL = "https://chat.example.com/hook";

/** The manual's code block that holds these words. */
function recipe(words) {
  const manual = readFileSync(join(CHECKOUT, "docs/alerts.md"), "utf8");
  const blocks = [...manual.matchAll(/^```\w+\n(.*?)^```/gms)].map((match) => match[1]);
  return blocks.find((block) => block.includes(words));
}

/** A chat's incoming webhook, on loopback. */
async function startChat(t) {
  const messages = [];
  const server = createServer(async (request, response) => {
    messages.push(await json(request));
    response.end("ok");
    server.emit("message");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return { server, messages, url: `http://127.0.0.1:${server.address().port}/` };
}

/** Gives its address. It listens on loopback alone, and joins no cluster. */
async function startAlertmanager(t, site) {
  const options = [
    "--config.file=alertmanager.yml",
    "--storage.path=alertmanager",
    "--web.listen-address=127.0.0.1:0",
    "--cluster.listen-address=",
  ];
  const child = spawn("prometheus-alertmanager", options, { cwd: site.folder });
  await once(child, "spawn");
  t.after(() => child.kill());

  let log = "";
  for await (const line of createInterface({ input: child.stderr })) {
    const address = /msg="Listening on" address=(\S+)/.exec(line)?.[1];
    if (address) return `http://${address}`;
    log += `${line}\n`;
  }
  assert.fail(log);
}

test("Alertmanager's link shows the right incident first", { timeout: 60_000 }, async (t) => {
  const site = Site.example().build();
  const host = await Host.of(site.out);
  const chat = await startChat(t);
  const config = recipe("slack_configs")
    .replace(SITE_IN_MANUAL, host.url)
    .replace(CHAT_IN_MANUAL, chat.url)
    .replace("route:\n", "route:\n  group_wait: 0s\n");

  // Grafana's notification templates have Alertmanager's language and data.
  const useGrafanas = `        text: '{{ template "precedent" . }}'\ntemplates: [grafana.tmpl]\n`;
  site.write("grafana.tmpl", recipe("define").replace(SITE_IN_MANUAL, host.url));
  site.write("alertmanager.yml", config + useGrafanas);
  const alertmanager = await startAlertmanager(t, site);

  const summary = "消费组 shipping 积压 > 50 万条 & 位点不前进 (100%) #2";
  const alert = { labels: { alertname: "KafkaConsumerGroupLag" }, annotations: { summary } };
  const notified = once(chat.server, "message");
  const response = await fetch(`${alertmanager}/api/v2/alerts`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify([alert]),
  });
  assert.equal(response.status, 200);
  await notified;

  const { title_link: link, text } = chat.messages[0].attachments[0];
  assert.equal(text.trim(), link);
  assert.ok(link.startsWith(`${host.url}search.html#q=`), link);
  const query = new URLSearchParams(new URL(link).hash.slice(1)).get("q");
  assert.equal(query, `alertname: KafkaConsumerGroupLag\nsummary: ${summary}`);

  const [first] = await titles(await open(t, link));
  assert.equal(first, "消费组反复再均衡，发货消息积压 86 万条");
});

test("the chat step posts a precedent alone, marks excerpts and mentions nobody", async (t) => {
  const site = Site.example();
  const body = "## 现象\n\n打印机卡纸。\n\n## 解决方案\n\n更换搓纸轮，并通知 @here 和 <@U1>。";
  site.write("content/printer.md", writeUp({ title: "打印机卡纸 <!channel>" }, body)).build();
  const chat = await startChat(t);
  const host = await Host.of(site.out);

  async function runStep(summary, address = host.url) {
    const payload = JSON.stringify({ status: "firing", alerts: [{ annotations: { summary } }] });
    const script = recipe("CHAT_WEBHOOK").replace(SITE_IN_MANUAL, address);
    const env = {
      PATH: dirname(BINARY) + delimiter + process.env.PATH,
      CHAT_WEBHOOK: chat.url,
      HOME: site.folder,
    };
    const running = promisify(execFile)("sh", ["-c", script], { env });
    running.child.stdin.end(payload);
    await running;
  }

  await runStep("QuarterlyInvoiceOverdue");
  await assert.rejects(runStep("打印机卡纸", join(site.folder, "missing")));
  assert.deepEqual(chat.messages, []);

  await runStep("打印机卡纸");
  assert.deepEqual(chat.messages[0].text.split("\n"), [
    "Precedent: 打印机卡纸 &lt;!channel&gt;",
    "Fix (an excerpt that zenrei chose): 更换搓纸轮，并通知 ＠here 和 &lt;@U1&gt;。",
    `${host.url}incidents/printer.html`,
  ]);

  await runStep("消费组反复再均衡");
  assert.match(chat.messages[1].text, /^Fix: /m);
});
