// The reader's place in the results, across a reload and going back.
//
// A browser restores its scroll position as the page loads, which is before the results are there.
// So the page starts at the height that it had, and the browser does the rest.
import { remember } from "./address.js";

/** @returns {boolean} Whether the reader has been here before. */
export function holdHeight() {
  const height = history.state?.height;
  if (height) document.body.style.minHeight = `${height}px`;
  return Boolean(height);
}

/** Call it when the page is fully drawn. */
export function rememberHeight() {
  document.body.style.minHeight = "";
  remember({ height: document.body.offsetHeight });
}
