// Gives each time of a write-up's header and timeline on the reader's clock too, where that
// differs. This runs before the write-up is parsed, and adds to each time as it arrives, so that
// nothing moves once it is drawn.
import { all, element } from "./dom.js";

const MINUTE_MS = 60_000;
/** A date alone has no `T`, and is the same day everywhere. The author's text stays as it is. */
const TIMES = "article time[datetime*=T]:not(.prose *)";
/** `2025-03-04T14:13:00+08:00`. */
const MOMENT = /^(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)T.*(?<offset>[+-]\d\d:\d\d)$/;

const [ownScript] = all("script[data-your-time]");
/** @type {Map<HTMLElement, HTMLElement>} */
const noteByTime = new Map();

/** @param {number} number */
function twoDigits(number) {
  return String(number).padStart(2, "0");
}

/**
 * @param {Date} instant
 * @returns {string} Of the reader's clock at that time, summer time included: `+09:00`.
 */
function readersOffset(instant) {
  const minutes = Math.round(-instant.getTimezoneOffset());
  const size = Math.abs(minutes);
  return `${minutes < 0 ? "-" : "+"}${twoDigits(Math.floor(size / 60))}:${twoDigits(size % 60)}`;
}

/**
 * @param {Date} clock Has the reader's day and time as its UTC ones.
 * @param {Record<string, string>} written The parts of the time as its author gave it.
 * @returns {string} Nothing on the same day, and the year only if that differs too.
 */
function dayIfOther(clock, written) {
  const [year, month, day] = clock.toISOString().split(/[-T]/);
  if (year === written.year && month === written.month && day === written.day) return "";

  // The site's English puts the day before the month.
  const { lang } = document.documentElement;
  return clock.toLocaleDateString(lang === "en" ? "en-GB" : lang, {
    timeZone: "UTC",
    year: year === written.year ? undefined : "numeric",
    month: "short",
    day: "numeric",
  });
}

/**
 * @param {HTMLElement} time
 * @returns {string} Nothing, if the reader's clock showed the same.
 */
function onReadersClock(time) {
  const iso = time.getAttribute("datetime") ?? "";
  const written = MOMENT.exec(iso)?.groups;
  const instant = new Date(iso);
  if (!written || Number.isNaN(instant.getTime())) return "";

  const offset = readersOffset(instant);
  if (offset === written.offset) return "";

  const clock = new Date(instant.getTime() - instant.getTimezoneOffset() * MINUTE_MS);
  const hour = `${twoDigits(clock.getUTCHours())}:${twoDigits(clock.getUTCMinutes())}`;
  const zone = offset === "+00:00" ? "UTC" : `UTC${offset}`;
  const parts = [ownScript.dataset.yourTime, dayIfOther(clock, written), hour, zone];
  return parts.filter(Boolean).join(" ");
}

/**
 * @param {HTMLElement} note
 * @param {HTMLElement} time
 */
function word(note, time) {
  note.textContent = onReadersClock(time);
  note.lang = document.documentElement.lang;
}

function addNotes() {
  for (const time of all(TIMES)) {
    if (noteByTime.has(time) || !onReadersClock(time)) continue;
    const note = element("span", { className: "your-time" });
    word(note, time);
    noteByTime.set(time, note);
    time.after(note);
  }
}

function rewordNotes() {
  for (const [time, note] of noteByTime) word(note, time);
}

const parsing = new MutationObserver(addNotes);
parsing.observe(document.body, { childList: true, subtree: true });
addEventListener("DOMContentLoaded", () => {
  addNotes();
  parsing.disconnect();
});

// language.js may yet put the page into the reader's language.
new MutationObserver(rewordNotes).observe(document.documentElement, { attributeFilter: ["lang"] });

// As a site's own module, this script may run only after the page is parsed.
addNotes();
