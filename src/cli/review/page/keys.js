// Which command a key means, with or without an input method.

/** @type {Record<string, string>} */
const COMMANDS = {
  enter: "accept",
  arrowup: "up",
  arrowdown: "down",
  arrowleft: "previousKind",
  arrowright: "nextKind",
  space: "tick",
  backspace: "back",
  pageup: "scrollUp",
  pagedown: "scrollDown",
  e: "edit",
  x: "empty",
  w: "workaround",
  n: "note",
  s: "skip",
  u: "undo",
  r: "again",
};
/** A key that is held down must not run through the write-ups. */
const REPEATABLE = ["up", "down", "previousKind", "nextKind", "scrollUp", "scrollDown"];
/** Safari ends a composition before the keydown of the Enter that ends it, and gives this code. */
const COMPOSING_KEY_CODE = 229;

/**
 * @param {KeyboardEvent} event
 * @returns {{command: string, index?: number} | null}
 */
export function commandOf(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (target.matches("textarea, input")) return inEditor(event);

  const name = nameOf(event);
  if (name === "enter" && (event.ctrlKey || event.metaKey)) return { command: "save" };
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("select")) return null;
  if (["enter", "space"].includes(name) && target.matches("button, a, summary")) return null;

  const digit = event.code.match(/^Digit(\d)$/)?.[1] ?? name.match(/^\d$/)?.[0];
  if (digit) return { command: event.shiftKey ? "pickKind" : "pick", index: Number(digit) - 1 };

  const command = COMMANDS[name];
  if (!command || (event.repeat && !REPEATABLE.includes(command))) return null;
  // Shift and an arrow extend a selection.
  return event.shiftKey && name.startsWith("arrow") ? null : { command };
}

/** @param {KeyboardEvent} event */
function inEditor(event) {
  if (event.isComposing || event.keyCode === COMPOSING_KEY_CODE) return null;
  if (event.key === "Escape") return { command: "stopEditing" };
  if (event.key !== "Enter" || event.shiftKey) return null;
  return { command: event.ctrlKey || event.metaKey ? "save" : "accept" };
}

/**
 * With an input method on, `key` is `Process` or a kana, and only the key's place tells.
 * @param {KeyboardEvent} event
 */
function nameOf(event) {
  const isPlain = /^[!-~]+$/.test(event.key) && !["Process", "Unidentified"].includes(event.key);
  const name = isPlain ? event.key : event.code.replace(/^(Key|Numpad)/, "");
  return name.toLowerCase();
}
