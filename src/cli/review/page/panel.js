// The fields of one write-up: the one in hand with its options, and the others in brief.
import { element } from "../../../../static/js/dom.js";
import { control, hint, key, shortcut } from "./controls.js";
import { NONE, isOpen, optionsOf } from "./form.js";
import { label, say } from "./labels.js";

/** @import { Form } from "./form.js" */
/** @import { Step } from "./server.js" */

const MAX_DIGIT = 9;

/** @param {Form} form */
export function fields(form) {
  const rows = [];
  if (form.isNote) rows.push(element("p", { className: "as-note" }, say("as_note")));

  for (const [index, step] of form.sheet.steps.entries()) {
    if (!form.applies(step)) continue;
    const row = index === form.at && isOpen(step) ? inHand(form) : inBrief(form, index);
    row.dataset.field = step.field;
    rows.push(row);
  }
  return rows;
}

/** @param {Step} step */
function nameOf(step) {
  const isMissing = step.required && step.value.stated === null;
  return [label("field", step.field), isMissing && element("small", {}, say("required"))];
}

/**
 * @param {Form} form
 * @param {number} index
 */
function inBrief(form, index) {
  const step = form.sheet.steps[index];
  const name = element("b", {}, ...nameOf(step));
  const values = element("span", { className: "values" }, ...stated(form, step));
  if (!isOpen(step)) return element("div", { className: "brief" }, name, values);

  if (form.entries[index].isDone) {
    const kind = form.kind(index) && label(step.field, form.kind(index));
    const value = shown(form, step, form.value(index), kind);
    values.append(value ? line("accepted", say("accepted"), value) : line("empty", say("empty")));
  } else if (step.optional) {
    values.append(hint("W", "add"));
  } else if (step.value.suggested.length > 0) {
    const best = shown(form, step, step.value.suggested[0]);
    values.append(line("guessed", say("suggested"), best));
  }
  return control("brief", "goTo", index, name, values);
}

/**
 * @param {Form} form
 * @param {Step} step
 */
function stated(form, step) {
  const kind = step.kind?.stated ? label(step.field, step.kind.stated) : "";
  const value = shown(form, step, step.value.stated ?? "", kind);
  return value ? [line("stated", say("stated"), value)] : [];
}

/**
 * @param {string} className
 * @param {string} tag Says in words where the value comes from.
 * @param {Node | false} value
 */
function line(className, tag, value = false) {
  return element("span", { className: `line ${className}` }, element("small", {}, tag), value);
}

/**
 * @param {Form} form
 * @param {Step} step
 * @param {string} value
 * @param {string} kind Its label.
 */
function shown(form, step, value, kind = "") {
  if (!value && !kind) return false;

  const whole = element("span", {}, kind && element("b", {}, kind));
  if (step.shape !== "passage") {
    whole.append(label(step.field, value));
    return whole;
  }

  const text = element("span", { lang: form.sheet.lang });
  for (const [index, piece] of value.split(/`+/).entries()) {
    text.append(index % 2 ? element("code", {}, piece) : piece);
  }
  whole.append(text);
  return whole;
}

/** @param {Form} form */
function inHand(form) {
  const { step } = form;
  const heading = element("h2", {}, ...nameOf(step));
  const section = element("section", { className: "in-hand" }, heading, ...stated(form, step));

  if (form.isEditing) section.append(editor(form));
  else if (step.value.stated === null) section.append(options(form));
  if (step.kind?.stated === null) section.append(kinds(form));

  section.append(keys(form));
  return section;
}

/** @param {Form} form */
function editor(form) {
  const { shape, field } = form.step;
  const properties = { className: "editor", value: form.value(), lang: form.sheet.lang };
  const box =
    shape === "passage"
      ? element("textarea", { ...properties, rows: 5 })
      : element("input", { ...properties, placeholder: say(`example_${field}`) });

  box.setAttribute("aria-label", label("field", field));
  if (field === "component") box.setAttribute("list", "review.components");
  box.addEventListener("input", () => {
    form.useText(box.value);
    form.store();
  });
  return box;
}

/** @param {Form} form */
function options(form) {
  const { step, entry } = form;
  const guessCount = step.value.suggested.length;
  const list = element("div", { className: `options ${step.shape}` });
  if (guessCount > 0) list.append(element("small", {}, say("suggestions")));
  else if (step.shape !== "choice") list.append(element("small", {}, say("no_suggestions")));

  for (const [index, option] of form.options().entries()) {
    const button = pickable("pick", index, entry.pick, shown(form, step, option));
    button.classList.toggle("guessed", index < guessCount);
    button.classList.toggle("ticked", entry.ticked.includes(option));
    if (index < MAX_DIGIT) button.prepend(key(String(index + 1)));
    list.append(button);
  }

  list.append(pickable("pick", NONE, entry.pick, key("0"), element("small", {}, say("empty"))));
  return list;
}

/** @param {Form} form */
function kinds(form) {
  const { step, entry } = form;
  const guessCount = step.kind?.suggested.length ?? 0;
  const list = element("div", { className: "kinds" }, hint("← →", "kind"));

  for (const [index, kind] of optionsOf(step.kind).entries()) {
    const button = pickable("pickKind", index, entry.kind, label(step.field, kind));
    button.classList.toggle("guessed", index < guessCount);
    list.append(button);
  }

  list.append(pickable("pickKind", NONE, entry.kind, say("no_kind")));
  return list;
}

/**
 * Tab passes over it, since digits and arrows reach it.
 * @param {string} command
 * @param {number} index
 * @param {number} picked
 * @param {(Node | string | false)[]} children
 */
function pickable(command, index, picked, ...children) {
  const button = control("option", command, index, ...children);
  button.tabIndex = -1;
  button.setAttribute("aria-pressed", String(index === picked));
  return button;
}

/** @param {Form} form */
function keys(form) {
  const accept = shortcut("Enter", "accept", form.isLast ? "accept_and_save" : "accept");
  const row = element("div", { className: "keys" }, accept);
  if (form.isEditing) {
    row.append(shortcut("Esc", "stopEditing", "stop_editing"));
    return row;
  }

  if (form.step.shape === "names") row.append(shortcut("Space", "tick"));
  if (form.takesText) row.append(shortcut("E", "edit"));
  row.append(shortcut("X", "empty", "leave_empty"));
  if (form.takesText && form.step.shape === "passage") {
    row.append(element("small", {}, say("select")));
  }
  return row;
}
