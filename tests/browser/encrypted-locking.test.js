// Getting into an encrypted site, staying in, and leaving it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { newTab, open, searchFor } from "./support/browser.js";
import { OTHER_PASSPHRASE, PAGE, PASSPHRASE, PASSPHRASE_BOX } from "./support/encrypted.js";
import { complaint, deployed, locked, stopWorker } from "./support/encrypted.js";
import { submit, unlock, unlocked } from "./support/encrypted.js";

const { site, host } = await deployed();

async function anotherTab(page, address) {
  const tab = await page.context().newPage();
  await tab.goto(address);
  return tab;
}

/** As when the reader quits the browser and comes back. */
async function comeBack(page) {
  const tab = await page.context().newPage();
  await page.close();
  await stopWorker(tab);
  await tab.goto(host.url + PAGE);
  return tab;
}

test("the passphrase is asked for in the reader's language", async (t) => {
  const labels = { "zh-CN": "口令", "zh-TW": "通關密語", ja: "パスフレーズ", de: "Passphrase" };
  for (const [locale, label] of Object.entries(labels)) {
    const page = await open(t, host.url + PAGE, { locale });
    await locked(page);
    assert.equal(await page.textContent("[for=passphrase]"), label);
  }
});

test("a wrong passphrase is refused, and the right one works as an IME types it", async (t) => {
  const page = await open(t, host.url);
  await submit(page, OTHER_PASSPHRASE);
  assert.equal(await complaint(page), "口令不正确。");

  const fullWidth = [...PASSPHRASE].map((ch) => String.fromCharCode(ch.charCodeAt(0) + 0xfee0));
  await unlock(page, { passphrase: ` ${fullWidth.join("")}\u3000` });
  assert.ok(!host.requests.join().includes(PASSPHRASE));
});

test("a second tab, a stopped worker and a hard reload need no passphrase", async (t) => {
  const page = await open(t, `${host.url}search.html`);
  await unlock(page);

  await stopWorker(page);
  assert.deepEqual(await searchFor(page, "证书"), ["网关证书过期"]);

  await stopWorker(page);
  const second = await anotherTab(page, host.url + PAGE);
  await unlocked(second);
  await page.close();

  await stopWorker(second);
  await second.evaluate(() => (document.querySelector("[data-lock]").outerHTML = ""));
  const devtools = await second.context().newCDPSession(second);
  await devtools.send("Page.reload", { ignoreCache: true });
  await unlocked(second);
  assert.equal(await second.textContent("h1"), "网关证书过期");
});

test("a reader who is not remembered is asked again after closing the tabs", async (t) => {
  const page = await open(t, host.url);
  await unlock(page);
  await locked(await comeBack(page));
});

test("that holds at once, while the worker still runs", async (t) => {
  const page = await open(t, host.url);
  await unlock(page);
  const tab = await page.context().newPage();
  await page.close();
  await tab.goto(host.url + PAGE);
  await locked(tab);
});

test("a reader who leaves for another site and goes back is still in", async (t) => {
  const page = await open(t, host.url + PAGE);
  await unlock(page);
  await page.goto("about:blank");
  await page.goBack();
  await unlocked(page);
});

test("a reader who is remembered stays in until they lock the site", async (t) => {
  const first = await open(t, host.url);
  await unlock(first, { remember: true });

  const page = await comeBack(first);
  await page.click("[data-lock]");
  await locked(page);
  await locked(await comeBack(page));
});

test("locking in one tab locks the others, and what they can go back to", async (t) => {
  const page = await open(t, host.url + PAGE);
  await unlock(page);
  await page.goto(host.url);
  const second = await anotherTab(page, host.url + PAGE);

  await second.click("[data-lock]");
  await locked(second);
  await locked(page);
  await page.goBack();
  await locked(page);
  assert.doesNotMatch(await page.content(), /证书/);
});

test("the device keeps neither the passphrase nor a key that can be exported", async (t) => {
  const page = await open(t, host.url);
  await unlock(page, { remember: true });

  const kept = await page.evaluate(async () => {
    const result = (request) =>
      new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await result(indexedDB.open("zenrei-keys"));
    const [{ keys }] = await result(database.transaction("sites").objectStore("sites").getAll());
    return {
      exportable: [keys.names.extractable, keys.content.extractable],
      text: JSON.stringify([keys, localStorage, sessionStorage, document.cookie]),
      caches: await caches.keys(),
    };
  });
  assert.deepEqual(kept.exportable, [false, false]);
  assert.deepEqual(kept.caches, []);
  assert.ok(!kept.text.includes(PASSPHRASE));
});

test("over plain HTTP or from disk, it says that it needs HTTPS and asks for nothing", async (t) => {
  const page = await newTab(t);
  const loader = join(site.out, "index.html");
  await page.route("http://kb.example/**", (route) => route.fulfill({ path: loader }));

  for (const address of ["http://kb.example/kb/", pathToFileURL(loader).href]) {
    await page.goto(address);
    assert.match(await complaint(page), /HTTPS/);
    assert.ok(await page.isHidden(PASSPHRASE_BOX));
  }
});

test("a browser that allows no worker is told so", async (t) => {
  const page = await newTab(t);
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  await page.goto(host.url);
  assert.match(await complaint(page), /无法解密/);
});
