// What every page but the search page gains from scripts. Each of them also works without.
import { followAlertNames } from "./alerts.js";
import { followFragments } from "./arrival.js";
import { all, element } from "./dom.js";
import { fitsAddress, leaveQuery } from "./handover.js";
import { markMissingImages } from "./images.js";
import { correctOverdue } from "./overdue.js";
import { searchBox } from "./search-box.js";

/** How long a copy button says that it has copied. */
const COPIED_NOTICE_MS = 1500;
/** A heading counts as reached once it is in the top 30% of the window. */
const READING_ZONE = "0px 0px -70%";

/** @param {string} query */
function openSearch(query) {
  let fragment = "";
  if (fitsAddress(query)) {
    fragment = String(new URLSearchParams({ q: query }));
  } else {
    leaveQuery(query);
  }
  location.href = `${box?.input.form?.action}#${fragment}`;
}

/** @param {HTMLElement} figure A code block. */
function addCopyButton(figure) {
  const labels = document.body.dataset;
  const button = element("button", { className: "button copy" }, labels.copy);
  button.setAttribute("aria-live", "polite");

  button.addEventListener("click", async () => {
    // A drawn trace also has labels of ours, which are not part of its source.
    const sources = all("[data-source]", figure).map((part) => part.textContent);
    await copyToClipboard(sources.join(""));

    button.textContent = labels.copied ?? "";
    setTimeout(() => (button.textContent = labels.copy ?? ""), COPIED_NOTICE_MS);
  });
  figure.append(button);
}

/** @param {string} text */
async function copyToClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // An intranet site on plain HTTP, or in a frame, has only the older way.
    document.addEventListener(
      "copy",
      (event) => {
        event.clipboardData?.setData("text/plain", text);
        event.preventDefault();
      },
      { once: true },
    );
    document.execCommand("copy");
  }
}

/** Marks the outline's link to the section that is being read. */
function followOutline() {
  /** @type {Map<Element | null, HTMLElement>} */
  const linkByHeading = new Map();
  for (const link of all(".outline a")) {
    const anchor = link.getAttribute("href")?.slice(1) ?? "";
    linkByHeading.set(document.getElementById(anchor), link);
  }

  /** @param {IntersectionObserverEntry[]} entries */
  function markReached(entries) {
    const reached = entries.find((entry) => entry.isIntersecting)?.target;
    if (!reached) return;
    for (const [heading, link] of linkByHeading) {
      link.removeAttribute("aria-current");
      if (heading === reached) link.setAttribute("aria-current", "location");
    }
  }

  const observer = new IntersectionObserver(markReached, { rootMargin: READING_ZONE });
  for (const heading of linkByHeading.keys()) {
    if (heading) observer.observe(heading);
  }
}

/** Escape closes it, and so does a click elsewhere. */
function closeLanguageMenuOnLeaving() {
  const [menu] = all(".languages");
  if (!menu) return;

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") menu.removeAttribute("open");
  });
  document.addEventListener("click", (event) => {
    if (!event.composedPath().includes(menu)) menu.removeAttribute("open");
  });
}

const box = searchBox(openSearch, openSearch);
for (const figure of all("figure.code")) addCopyButton(figure);
markMissingImages();
correctOverdue();
followOutline();
closeLanguageMenuOnLeaving();
followFragments();
followAlertNames();
