// `alerts.html#NAME` leads to that alert however a template encoded its name, or else to a search.
import { all } from "./dom.js";

export function followAlertNames() {
  const searchPage = all("[data-alert-search]")[0]?.dataset.alertSearch;
  if (!searchPage) return;

  openNamedAlert(searchPage);
  addEventListener("hashchange", () => openNamedAlert(searchPage));
}

/** @param {string} searchPage */
function openNamedAlert(searchPage) {
  const fragment = location.hash.slice(1);
  if (!fragment || document.getElementById(fragment)) return;

  // Go's `urlquery` writes a space as `+`, while a person who types `C++` means it.
  const name = formDecoded(fragment);
  const section = sectionOf(formDecoded(fragment.replaceAll("+", "%2B"))) ?? sectionOf(name);

  // Replaced, so that going back does not lead here and on again.
  if (section) {
    location.replace(`#${section.id}`);
  } else {
    location.replace(`${searchPage}#${new URLSearchParams({ q: name })}`);
  }
}

/**
 * Unlike `decodeURIComponent`, this takes a stray `%`, as in `CPU>90%`.
 * @param {string} text
 */
function formDecoded(text) {
  return new URLSearchParams(`name=${text.replaceAll("&", "%26")}`).get("name") ?? "";
}

/** @param {string} name */
function sectionOf(name) {
  const wanted = comparable(name);
  return all("[data-alert]").find((section) => comparable(section.dataset.alert ?? "") === wanted);
}

/** @param {string} name */
function comparable(name) {
  return name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
}
