// A tab may stay open for days, while the site is published again and the network comes and goes.
// This asks the host for the index's version whenever the answer could matter to the reader.
import { followHost } from "./engine.js";

/** Typing causes no more than one request in this time. */
const PAUSE_MS = 1000;
const IDLE_INTERVAL_MS = 15000;
const FAILING_INTERVAL_MS = 5000;

/**
 * @param {() => boolean} isFailing Whether the latest search ended in an error.
 * @param {() => void} searchAgain Called when the index has changed, or the host is back.
 * @returns {() => void} Asks for a check.
 */
export function watchHost(isFailing, searchAgain) {
  let isChecking = false;
  let isDue = false;
  let timer = 0;

  async function check() {
    if (document.hidden) return;
    isDue = isChecking;
    if (isChecking) return;

    isChecking = true;
    clearTimeout(timer);
    try {
      if ((await followHost()) || isFailing()) searchAgain();
    } catch {
      // What is on screen is still the best that is known. A search that needs the host will tell.
    }

    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    isChecking = false;
    const interval = isFailing() ? FAILING_INTERVAL_MS : IDLE_INTERVAL_MS;
    timer = window.setTimeout(check, isDue && !isFailing() ? 0 : interval);
  }

  for (const occasion of ["focus", "online", "visibilitychange", "pageshow"]) {
    addEventListener(occasion, () => timer && check());
  }
  return check;
}
