// An alert is read alike in the browser and in the terminal.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, paste, titles } from "./support/browser.js";
import { Host } from "./support/host.js";
import { Site } from "./support/site.js";

const site = Site.example().build();
const host = await Host.of(site.out);

// Model-written.
const PAYLOADS = [
  JSON.stringify(
    {
      labels: { alertname: "CertificateCheckFailed", job: "pay-api", instance: "192.0.2.8:443" },
      annotations: { summary: "<img src=x onerror=alert(1)> TLS 握手失败：证书已过期" },
    },
    null,
    2,
  ),
  "alertName=Redis+%E7%83%AD%E7%82%B9+key&instanceName=catalog-cache&timestamp=1741082400",
  "【アラート名】ディスクの空きが不足\n【ホスト】doris-fe-01\n【日時】2025/03/04 10:00",
];

test("a pasted alert shows what was understood, and finds what the terminal finds", async (t) => {
  for (const payload of PAYLOADS) {
    const answer = JSON.parse(site.run("search", "--json", "--", payload));
    const page = await open(t, `${host.url}search.html`);
    await paste(page, payload);

    const understood = await page.textContent("[data-status] div");
    assert.equal(understood, `已识别为告警：${answer.alert}`);
    assert.equal((await titles(page))[0], answer.hits[0].title);
    assert.equal(await page.getAttribute("[data-results]", "data-verdict"), answer.verdict);
  }
});

test("an alert's name alone is a precedent, and needs no reader of payloads", async (t) => {
  host.requests.length = 0;
  const page = await open(t, `${host.url}search.html#q=KafkaConsumerGroupLag`);
  await page.waitForSelector('[data-verdict="strong"] .precedent');
  assert.doesNotMatch(host.requests.join(), /wasm\/trace/);
});
