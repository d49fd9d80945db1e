// The main flows in Firefox and WebKit, from a host and from disk. All other tests use Chromium.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PASSPHRASE, PASSPHRASE_BOX, encrypt } from "./support/encrypted.js";
import { Host } from "./support/host.js";
import { Site, writeUp } from "./support/site.js";
import { TRACE, fenced } from "./support/traces.js";
import { ENGINES, KEYS, Session, eventually } from "./support/webdriver.js";

const BOX = ".search-box input";
const TITLES = '[data-results][aria-busy="false"] [data-hit] h2';
const TRANSPARENT = "rgba(0, 0, 0, 0)";

const FILES = {
  "content/ledger.md": writeUp({ title: "夜间结算失败" }, `${fenced(TRACE)}\n\n![](gone.png)`),
  "content/tls.md": writeUp({ title: "网关证书过期", fix: "更换证书" }, "握手全部失败。"),
};
const host = await Host.of(new Site(FILES).build().out);
const encryptedHost = await Host.of(encrypt(new Site(FILES)).out);
const ROOTS = {
  "a host": host.url,
  disk: `${pathToFileURL(new Site(FILES).build("--offline").out)}/`,
};

function shows(browser, selector, expected) {
  return eventually(async () => assert.deepEqual(await browser.texts(selector), expected));
}

async function searchAndOpen(browser, root) {
  await browser.goto(`${root}index.html`);
  await browser.type(BOX, "证书");
  await browser.press(KEYS.enter);
  await shows(browser, TITLES, ["网关证书过期"]);

  await browser.press(KEYS.down);
  await browser.press(KEYS.enter);
  await shows(browser, "article h1 mark", ["证书"]);
  const highlight = await browser.evaluate(
    () => getComputedStyle(document.querySelector("mark")).backgroundColor,
  );
  assert.notEqual(highlight, TRANSPARENT);
}

async function copyAndPaste(browser, root) {
  await browser.goto(`${root}incidents/ledger.html`);
  await shows(browser, ".missing-image small", ["gone.png"]);
  await browser.click(".trace");
  await browser.click(".copy");
  await shows(browser, ".copy", ["已复制"]);

  await browser.click(BOX);
  await browser.press(KEYS.control, "v");
  await shows(browser, TITLES, ["夜间结算失败"]);
  assert.match((await browser.texts(".shared-frames")).join(), /Ledger\.append/);
}

async function unlockUseAndLock(browser, root) {
  await browser.goto(`${root}incidents/tls.html`);
  await eventually(() => browser.type(PASSPHRASE_BOX, PASSPHRASE));
  await browser.press(KEYS.enter);
  await shows(browser, "article h1", ["网关证书过期"]);

  await searchAndOpen(browser, root);
  await copyAndPaste(browser, root);

  await browser.click("[data-lock]");
  await shows(browser, `form:not([hidden]) ${PASSPHRASE_BOX}`, [""]);
}

for (const [name, engine] of Object.entries(ENGINES)) {
  test(name, async (t) => {
    const browser = await Session.start(t, engine);
    for (const [place, root] of Object.entries(ROOTS)) {
      await t.test(`searches and opens a result, from ${place}`, () =>
        searchAndOpen(browser, root),
      );
      await t.test(`copies a trace and finds it by pasting, from ${place}`, () =>
        copyAndPaste(browser, root),
      );
    }
    await t.test("unlocks an encrypted site, searches it and locks it", () =>
      unlockUseAndLock(browser, encryptedHost.url),
    );
  });
}
