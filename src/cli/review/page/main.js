// The review page. The server knows the queue and the files; this draws them and takes keys.
import { all, element } from "../../../../static/js/dom.js";
import * as text from "./article.js";
import { Form, NONE } from "./form.js";
import * as frame from "./frame.js";
import { commandOf } from "./keys.js";
import { chooseLanguage, label, loadLabels, say } from "./labels.js";
import { fields } from "./panel.js";
import { act, fetchSettings } from "./server.js";

/** @import { Notice, View } from "./server.js" */

const header = element("header", { className: "top" });
const main = element("main", {});
const panel = element("div", { className: "review-fields", tabIndex: -1 });
const footer = element("footer", { className: "keys" });
const status = element("div", { className: "review-status" });
const problem = element("div", { className: "review-problem" });

/** @type {View} */
let view;
/** @type {Form | null} */
let form = null;
let isBusy = false;

/** @param {Parameters<typeof act>[0]} request */
async function send(request) {
  isBusy = true;
  main.setAttribute("aria-busy", "true");
  try {
    show(await act(request));
  } catch {
    showNotice({ label: "unreachable", source: "", detail: "", is_problem: true });
  }
  isBusy = false;
  main.setAttribute("aria-busy", "false");
}

/** @param {View} next */
function show(next) {
  view = next;
  form = view.sheet && new Form(view.sheet);
  document.title = `${say("title")} · ${label("site", "title")}`;
  header.replaceChildren(...frame.header(view, changeLanguage));
  showNotice(view.notice);

  if (view.sheet) {
    main.replaceChildren(text.article, panel);
    text.showArticle(view.sheet);
  } else if (view.ending) {
    main.replaceChildren(frame.end(view.ending, view.total));
  }
  draw();
}

/** @param {string} tag */
function changeLanguage(tag) {
  chooseLanguage(tag);
  show(view);
}

/** @param {Notice | null} notice */
function showNotice(notice) {
  status.replaceChildren();
  problem.replaceChildren();
  if (notice) (notice.is_problem ? problem : status).append(...frame.noticeText(notice));
}

function draw() {
  footer.replaceChildren(...frame.footer(view, form));
  if (!form) return;

  drawFields(form);
  const isFromText = form.step.shape === "passage" || form.step.shape === "names";
  text.highlight(isFromText ? form.value() : "");

  const [editor] = /** @type {HTMLInputElement[]} */ (all(".editor", panel));
  (editor ?? panel).focus({ preventScroll: true });
  editor?.setSelectionRange(editor.value.length, editor.value.length);
}

/** @param {Form} form */
function drawFields(form) {
  panel.replaceChildren(...fields(form));
  for (const part of all(".in-hand, .options [aria-pressed=true]", panel)) {
    part.scrollIntoView({ block: "nearest" });
  }
}

/** @param {Form} form */
function save(form) {
  const { source, hash } = form.sheet;
  send({ action: "save", source, hash, note: form.isNote, answers: form.answers() });
}

/** @param {Form} form */
function accept(form) {
  form.entry.isDone = true;
  if (!form.goOn()) save(form);
}

/** @param {Form} form */
function toggleNote(form) {
  form.isNote = !form.isNote;
  if (form.goOn() || !form.isNote) return;

  save(form);
  // An undo should bring back the fields.
  form.isNote = false;
}

/** @type {Record<string, (form: Form, index: number) => void>} */
const FORM_COMMANDS = {
  accept,
  note: toggleNote,
  pick: (form, index) => form.pick(index),
  pickKind: (form, index) => form.pickKind(index),
  up: (form) => form.move(-1),
  down: (form) => form.move(1),
  previousKind: (form) => form.moveKind(-1),
  nextKind: (form) => form.moveKind(1),
  tick: (form) => form.tick(),
  goTo: (form, index) => form.goTo(index),
  back: (form) => form.goBack(),
  workaround: (form) => form.goTo(form.sheet.steps.findIndex((step) => step.optional)),
  edit: (form) => (form.isEditing = form.takesText),
  stopEditing: (form) => (form.isEditing = false),
  scrollUp: () => text.scrollArticle(-1),
  scrollDown: () => text.scrollArticle(1),
  skip: (form) => send({ action: "skip", source: form.sheet.source }),
  empty(form) {
    form.pick(NONE);
    form.pickKind(NONE);
    accept(form);
  },
  save(form) {
    // What was typed or selected is no guess, and needs no Enter of its own.
    const isOwn = form.entry.own !== "" && form.value() === form.entry.own;
    if (isOwn || form.isEditing) form.entry.isDone = true;
    save(form);
  },
};

/**
 * @param {string} command
 * @param {number} index
 */
function run(command, index = NONE) {
  // The key was meant for a write-up that is on its way out.
  if (isBusy) return;

  if (command === "undo") {
    if (view.can_undo) send({ action: "undo" });
  } else if (!form) {
    if (command === "again") send({ action: "again" });
  } else if (command in FORM_COMMANDS) {
    getSelection()?.removeAllRanges();
    FORM_COMMANDS[command](form, index);
    form.store();
    draw();
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const meant = commandOf(event);
  // At the end, arrows and Space scroll the list as on any page.
  if (!meant || (!form && !["undo", "again"].includes(meant.command))) return;
  event.preventDefault();
  run(meant.command, meant.index);
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = /** @type {Element} */ (event.target);
  const control = target.closest("[data-command]");
  if (!(control instanceof HTMLElement) || text.article.contains(control)) return;
  run(control.dataset.command ?? "", Number(control.dataset.index ?? NONE));
}

function onSelection() {
  const selected = text.selectedText();
  if (!selected || !form?.takesText || isBusy) return;

  form.isEditing = false;
  form.useText(selected);
  form.store();
  text.fadeHighlight();
  drawFields(form);
}

const settings = await fetchSettings();
loadLabels(settings);

const components = element("datalist", { id: "review.components" });
for (const value of settings.components) components.append(element("option", { value }));
status.setAttribute("role", "status");
problem.setAttribute("role", "alert");
const bottom = element("div", { className: "review-bottom" }, footer, status);
document.body.replaceChildren(components, header, problem, main, bottom);

await send({ action: "show" });
document.addEventListener("keydown", onKey);
document.addEventListener("click", onClick);
document.addEventListener("selectionchange", onSelection);
