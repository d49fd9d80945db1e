// An encrypted site, and what a reader does to get into it.
import { Host } from "./host.js";
import { Site, writeUp } from "./site.js";
import { TRACE, fenced } from "./traces.js";

export const PASSPHRASE = "x7kq-m2vd-9rtb-c4hn-w8zs-f3pj";
export const OTHER_PASSPHRASE = "n3wb-6hdz-k8qc-v5xr-t2jm-g9sf";
export const PASSPHRASE_BOX = "#passphrase";

export const LOG = "握手失败 handshake failed\n";
const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

export const FILES = {
  "zenrei.toml": 'title = "机密知识库"\nencrypt = true\n',
  "content/ledger.md": writeUp({ title: "夜间结算失败" }, fenced(TRACE)),
  "content/网关/tls.md": writeUp(
    { title: "网关证书过期", fix: "更换证书", aliases: "old.md" },
    "握手全部失败。\n\n![图](graph.png)\n\n[日志](gateway.log)\n\n## 原因\n\n没有续期。",
  ),
  "content/网关/graph.png": Buffer.from(PIXEL, "base64"),
  "content/网关/gateway.log": LOG,
};

/** The path of one write-up's page, from the site's root. */
export const PAGE = `incidents/${encodeURIComponent("网关")}/tls.html`;

export function encrypt(site, passphrase = PASSPHRASE) {
  site.variables = { ZENREI_PASSPHRASE: passphrase };
  return site.build("--encrypt");
}

/** A new site on a host of its own. */
export async function deployed() {
  const site = encrypt(new Site(FILES));
  return { site, host: await Host.of(site.out) };
}

export async function submit(page, passphrase) {
  await page.fill(PASSPHRASE_BOX, passphrase);
  await page.keyboard.press("Enter");
}

/** Ends when the page that was asked for is there. */
export async function unlock(page, { passphrase = PASSPHRASE, remember = false } = {}) {
  await page.setChecked("[type=checkbox]", remember);
  await submit(page, passphrase);
  await unlocked(page);
}

export async function unlocked(page) {
  await page.waitForSelector("[data-lock]");
  await page.waitForLoadState();
}

export function locked(page) {
  return page.waitForSelector(PASSPHRASE_BOX);
}

/** What the loader says is wrong, once it says anything. */
export function complaint(page) {
  return page.textContent("main > [role=alert]:not(:empty)");
}

/** As the browser does to an idle one. */
export async function stopWorker(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("ServiceWorker.enable");
  await devtools.send("ServiceWorker.stopAllWorkers");
  await devtools.detach();
}
