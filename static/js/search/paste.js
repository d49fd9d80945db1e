// A query of several lines. The box has room for its first, and a panel below shows it whole.
import { all, element } from "../dom.js";
import { label } from "./settings.js";

/** Laying out megabytes of text would freeze the page. */
const MAX_PREVIEW_LENGTH = 20000;

const [pastedPanel] = all("[data-pasted]");
const unsharedNotice = element("p", { className: "unshared", hidden: true });
pastedPanel.after(unsharedNotice);

/**
 * Typing edits the first line and keeps the others. Another paste starts anew, and so does
 * replacing or emptying the box.
 * @param {HTMLInputElement} input
 */
export function queryField(input) {
  /** The part of the text that is not in the box. */
  let rest = "";
  /** The rest, once it is dropped, and what the box held then. */
  let dropped = { line: "", rest: "" };
  let isUndoing = false;

  input.addEventListener("paste", (event) => {
    // One of several lines has been taken by now, and is the text that the box holds.
    if (rest && !event.defaultPrevented) input.select();
  });
  input.addEventListener("beforeinput", (event) => {
    isUndoing = event.inputType === "historyUndo";
    const replacesAll = input.selectionStart === 0 && input.selectionEnd === input.value.length;
    if (rest && replacesAll && !isUndoing) {
      dropped = { line: input.value, rest };
      rest = "";
    }
  });

  return {
    read() {
      if (!input.value) rest = "";
      if (isUndoing && input.value === dropped.line) rest = dropped.rest;
      return input.value + rest;
    },
    /** @param {string} text */
    write(text) {
      const whole = text.includes("\n") ? text.trimStart() : text;
      input.value = whole.split(/[\r\n]/, 1)[0].slice(0, MAX_PREVIEW_LENGTH);
      rest = whole.slice(input.value.length);
    },
  };
}

/** @param {string} text */
export function showPaste(text) {
  const count = text.trim().split("\n").length;
  const isPaste = count > 1;
  const [summary, preview] = pastedPanel.children;

  pastedPanel.hidden = !isPaste;
  summary.textContent = label("search.pasted", { count });
  preview.textContent = isPaste ? text.slice(0, MAX_PREVIEW_LENGTH) : "";
}

/** @param {boolean} isInAddress */
export function showSharing(isInAddress) {
  unsharedNotice.hidden = isInAddress;
  unsharedNotice.textContent = label("search.unshared");
}
