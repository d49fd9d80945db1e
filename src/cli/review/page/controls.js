// Small parts that the panel and the frame share. A click on any runs the command of its key.
import { element } from "../../../../static/js/dom.js";
import { say } from "./labels.js";

/**
 * @param {string} className
 * @param {string} command
 * @param {number | null} index
 * @param {(Node | string | false)[]} children
 */
export function control(className, command, index, ...children) {
  const button = element("button", { type: "button", className }, ...children);
  button.dataset.command = command;
  if (index !== null) button.dataset.index = String(index);
  return button;
}

/** @param {string} name */
export function key(name) {
  return element("kbd", {}, name);
}

/**
 * A key with what it does.
 * @param {string} name
 * @param {string} command
 * @param {string} labelKey
 */
export function shortcut(name, command, labelKey = command) {
  return control("shortcut", command, null, key(name), say(labelKey));
}

/**
 * The same, for keys that no one click can stand for.
 * @param {string} name
 * @param {string} labelKey
 */
export function hint(name, labelKey) {
  return element("span", { className: "shortcut" }, key(name), say(labelKey));
}
