// What stands around a write-up: the count, the keys, the last notice, and the end.
import { element } from "../../../../static/js/dom.js";
import { hint, shortcut } from "./controls.js";
import { label, languages, say } from "./labels.js";

/** @import { Form } from "./form.js" */
/** @import { Ending, Leftover, Notice, View } from "./server.js" */

/**
 * @param {View} view
 * @param {(tag: string) => void} onLanguage
 */
export function header({ total, left }, onLanguage) {
  const menu = element("select", { onchange: () => onLanguage(menu.value) });
  menu.setAttribute("aria-label", label("site", "languages"));
  for (const { tag, name } of languages()) {
    menu.append(element("option", { value: tag, lang: tag }, name));
  }
  menu.value = document.documentElement.lang;

  const count = say("left", { left, total });
  const progress = element("progress", { max: Math.max(total, 1), value: total - left });
  progress.setAttribute("aria-label", count);
  return [
    element("span", { className: "brand" }, label("site", "title")),
    element("span", {}, say("title")),
    progress,
    element("span", { className: "count" }, count),
    menu,
  ];
}

/**
 * @param {View} view
 * @param {Form | null} form
 */
export function footer(view, form) {
  const undo = shortcut("U", "undo");
  undo.disabled = !view.can_undo;
  if (!form) return [undo];

  return [
    hint("1–9 ↑ ↓", "pick"),
    shortcut("⌫", "back"),
    shortcut("N", "note", form.isNote ? "incident" : "note"),
    shortcut("S", "skip"),
    undo,
    shortcut("Ctrl+Enter", "save"),
  ];
}

/** @param {Notice} notice */
export function noticeText({ label: key, source, detail }) {
  return [say(key, { source }), detail && element("pre", { lang: "en" }, detail)];
}

/**
 * @param {Ending} ending
 * @param {number} total
 */
export function end({ saved, notes, skipped, unfinished }, total) {
  const page = element("div", { className: "review-end" });
  page.append(element("h1", {}, say(total === 0 ? "nothing" : "finished")));
  if (total > 0) page.append(element("p", {}, say("totals", { saved, notes })));

  if (skipped.length > 0) {
    page.append(...leftovers("skipped_list", skipped), shortcut("R", "again"));
  }
  if (unfinished.length > 0) page.append(...leftovers("unfinished_list", unfinished));

  page.append(element("p", {}, say("afterwards")));
  return page;
}

/**
 * @param {string} heading
 * @param {Leftover[]} writeups
 */
function leftovers(heading, writeups) {
  const list = element("ul", {});
  for (const { source, title, empty } of writeups) {
    const fields = empty.map((field) => label("field", field)).join(say("comma"));
    const name = element("small", {}, source);
    list.append(element("li", {}, title, name, fields && element("b", {}, fields)));
  }
  return [element("h2", {}, say(heading, { count: writeups.length })), list];
}
