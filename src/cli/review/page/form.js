// What has been picked and accepted for one write-up. It outlasts a reload, and a save that is
// undone, as long as the file is the same.

/** @import { Choice, Sheet, Step } from "./server.js" */

/**
 * @typedef {object} Entry
 * @property {number} pick An index into the step's options, or `NONE`.
 * @property {number} kind An index into its kinds, or `NONE`.
 * @property {string} own Typed or selected. It is the last option.
 * @property {string[]} ticked
 * @property {boolean} isDone
 */

export const NONE = -1;
const STORED = "zenrei-review-forms";
const MAX_STORED_FORMS = 50;

/** @param {Choice | null} choice */
export function optionsOf(choice) {
  return choice && choice.stated === null ? [...choice.suggested, ...choice.others] : [];
}

/** @param {Step} step */
export function isOpen(step) {
  return step.value.stated === null || step.kind?.stated === null;
}

/**
 * @param {Step} step
 * @returns {Entry}
 */
function newEntry(step) {
  return {
    pick: step.value.suggested.length > 0 ? 0 : NONE,
    kind: step.kind?.suggested.length ? 0 : NONE,
    own: "",
    ticked: [],
    isDone: false,
  };
}

/** @returns {{file: string, at: number, entries: Entry[], isNote: boolean}[]} Latest first. */
function storedForms() {
  return JSON.parse(sessionStorage.getItem(STORED) ?? "[]");
}

/**
 * The index after a move among `count` options and `NONE`, which go round.
 * @param {number} index
 * @param {number} by
 * @param {number} count
 */
function moved(index, by, count) {
  const places = count + 1;
  return ((index + 1 + by + places) % places) - 1;
}

export class Form {
  isEditing = false;

  /** @param {Sheet} sheet */
  constructor(sheet) {
    this.sheet = sheet;
    const keys = sheet.steps.map((step) => [step.field, isOpen(step)]);
    this.file = JSON.stringify([sheet.source, sheet.hash, keys]);

    const stored = storedForms().find((form) => form.file === this.file);
    this.entries = stored?.entries ?? sheet.steps.map(newEntry);
    this.isNote = stored?.isNote ?? false;
    this.at = stored?.at ?? Math.max(0, this.#nextToAsk());
  }

  store() {
    const { file, at, entries, isNote } = this;
    const others = storedForms().filter((form) => form.file !== file);
    const forms = [{ file, at, entries, isNote }, ...others].slice(0, MAX_STORED_FORMS);
    sessionStorage.setItem(STORED, JSON.stringify(forms));
  }

  get step() {
    return this.sheet.steps[this.at];
  }

  get entry() {
    return this.entries[this.at];
  }

  get takesText() {
    return this.step.shape !== "choice" && this.step.value.stated === null;
  }

  /** Whether accepting this step saves the file. */
  get isLast() {
    return this.#nextToAsk(this.at) === NONE;
  }

  /** @param {number} index Of a step. */
  options(index = this.at) {
    const options = optionsOf(this.sheet.steps[index].value);
    const { own } = this.entries[index];
    return own ? [...options, own] : options;
  }

  /** @param {number} index Of a step. */
  value(index = this.at) {
    const { pick, ticked } = this.entries[index];
    return ticked.length > 0 ? ticked.join(", ") : (this.options(index)[pick] ?? "");
  }

  /** @param {number} index Of a step. */
  kind(index) {
    return optionsOf(this.sheet.steps[index].kind)[this.entries[index].kind] ?? "";
  }

  /** @param {Step} step */
  applies(step) {
    return !this.isNote || step.for_note;
  }

  /** @param {number} except */
  #nextToAsk(except = NONE) {
    return this.sheet.steps.findIndex((step, index) => {
      const isAsked = isOpen(step) && !step.optional && this.applies(step);
      return isAsked && index !== except && !this.entries[index].isDone;
    });
  }

  /** @param {number} index */
  pick(index) {
    if (index >= this.options().length) return;
    this.entry.pick = index;
    if (index === NONE) this.entry.ticked = [];
  }

  /** @param {number} index */
  pickKind(index) {
    if (index < optionsOf(this.step.kind).length) this.entry.kind = index;
  }

  /** @param {number} by */
  move(by) {
    this.entry.pick = moved(this.entry.pick, by, this.options().length);
  }

  /** @param {number} by */
  moveKind(by) {
    this.entry.kind = moved(this.entry.kind, by, optionsOf(this.step.kind).length);
  }

  tick() {
    const option = this.options()[this.entry.pick];
    if (this.step.shape !== "names" || !option) return;

    const others = this.entry.ticked.filter((name) => name !== option);
    this.entry.ticked = this.entry.ticked.includes(option) ? others : [...others, option];
  }

  /** @param {string} text */
  useText(text) {
    this.entry.own = text.trim();
    this.entry.ticked = [];
    this.entry.pick = this.entry.own ? this.options().length - 1 : NONE;
  }

  /** @param {number} index Of a step. */
  goTo(index) {
    const step = this.sheet.steps[index];
    if (!step || !isOpen(step) || !this.applies(step)) return;
    this.at = index;
    this.isEditing = false;
  }

  goBack() {
    const earlier = this.sheet.steps.slice(0, this.at).filter((step, index) => {
      const wasAsked = !step.optional || this.entries[index].isDone;
      return isOpen(step) && this.applies(step) && wasAsked;
    });
    this.goTo(this.sheet.steps.indexOf(earlier[earlier.length - 1]));
  }

  /** Whether a step was left to ask. */
  goOn() {
    const next = this.#nextToAsk();
    this.isEditing = false;
    this.goTo(next);
    return next !== NONE;
  }

  /** Only what was accepted: a suggestion that nobody looked at is never written. */
  answers() {
    /** @type {Record<string, string>} */
    const answers = {};
    for (const [index, step] of this.sheet.steps.entries()) {
      if (!this.entries[index].isDone || !this.applies(step)) continue;
      answers[step.value.key] = this.value(index);
      if (step.kind) answers[step.kind.key] = this.kind(index);
    }
    return answers;
  }
}
