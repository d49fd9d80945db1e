// The arrows move between the box, the results and the buttons for more. Escape or any character
// leads back to the box, and Escape in the box clears it.
import { all } from "../dom.js";
import { looseButton, moreButton, results } from "./list.js";

/** @import { SearchBox } from "../search-box.js" */

/**
 * @param {SearchBox} box
 * @param {() => void} clearQuery
 */
export function navigateByKeys({ input, isComposing }, clearQuery) {
  document.addEventListener("keydown", (event) => {
    if (isComposing(event) || event.ctrlKey || event.metaKey || event.altKey) return;

    const stops = [input, ...all("h2 a", results)];
    if (!moreButton.hidden) stops.push(moreButton);
    if (!looseButton.hidden) stops.push(looseButton);

    // Anywhere in a result counts as its title.
    const target = /** @type {HTMLElement} */ (event.target);
    const index = stops.indexOf(target.closest("[data-hit]")?.querySelector("a") ?? target);
    if (index < 0) return;

    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      stops[index + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
    } else if (event.key === "Escape") {
      event.preventDefault();
      if (target === input) clearQuery();
      input.focus();
    } else if (event.key.length === 1 && event.key !== " " && event.key !== "/") {
      input.focus();
    }
  });
}
