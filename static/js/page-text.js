// A write-up's text as one string, so that a match can run across markup.
import { all, withMarks } from "./dom.js";

/** @typedef {{start: number, end: number}} Span Offsets in the string. */

/** What the author did not write, and what cannot show a mark. */
const LEFT_OUT = [
  "[hidden], svg, button",
  ".answer dt, .place",
  ".t-frame > :not(samp), .t-fold > summary, .t-holds",
].join();
/** Any other element parts the words around it. */
const INLINE_ELEMENT = /^(a|b|code|del|em|i|ins|kbd|mark|s|small|span|strong|sub|sup|u)$/;

export class PageText {
  text = "";
  /** @type {(Span & {node: Text})[]} In order. */
  #runs = [];

  constructor() {
    const leftOut = new Set(all(LEFT_OUT));
    for (const part of all("h1, .answer, .prose")) {
      if (!part.parentElement?.closest(".prose")) this.#read(part, leftOut);
    }
  }

  /**
   * @param {Element} parent
   * @param {Set<Element>} leftOut
   */
  #read(parent, leftOut) {
    const separator = INLINE_ELEMENT.test(parent.localName) ? "" : "\n";
    this.text += separator;

    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node instanceof Text) {
        const start = this.text.length;
        this.text += node.data;
        this.#runs.push({ node, start, end: this.text.length });
      } else if (node instanceof Element && !leftOut.has(node)) {
        this.#read(node, leftOut);
      }
    }
    this.text += separator;
  }

  /**
   * @param {Element} part
   * @returns {Span}
   */
  spanOf(part) {
    const range = new Range();
    range.selectNodeContents(part);
    const first = this.#firstRun((run) => range.comparePoint(run.node, 0) >= 0);
    const next = this.#firstRun((run) => range.comparePoint(run.node, 0) > 0);
    return {
      start: this.#runs[first]?.start ?? this.text.length,
      end: this.#runs[next - 1]?.end ?? 0,
    };
  }

  /**
   * A binary search.
   * @param {(run: Span & {node: Text}) => boolean} isReached
   */
  #firstRun(isReached) {
    let low = 0;
    let high = this.#runs.length;
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (isReached(this.#runs[middle])) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /**
   * Wraps the spans in `<mark>`, which adds no text. This replaces nodes, so it can be done once.
   * @param {Span[]} spans In any order. They may overlap.
   * @returns {(Span & {mark: HTMLElement})[]} In order.
   */
  mark(spans) {
    const marks = [];
    for (const [index, parts] of this.#partsByRun(spans)) {
      const { node, start, end } = this.#runs[index];
      const parent = /** @type {HTMLElement} */ (node.parentElement);
      if (parent.localName === "mark") {
        marks.push({ start, end, mark: parent });
        continue;
      }

      const cuts = [start, ...parts.flatMap((part) => [part.start, part.end])];
      const nodes = withMarks(cuts.map((cut, at) => this.text.slice(cut, cuts[at + 1] ?? end)));
      node.replaceWith(...nodes);
      for (const [at, part] of parts.entries()) {
        marks.push({ ...part, mark: /** @type {HTMLElement} */ (nodes[2 * at + 1]) });
      }
    }
    return marks;
  }

  /**
   * Cuts the spans at the edges of text nodes, and joins those that overlap.
   * @param {Span[]} spans
   * @returns {Map<number, Span[]>} By the index of the run.
   */
  #partsByRun(spans) {
    const partsByRun = new Map();
    for (const span of [...spans].sort((a, b) => a.start - b.start)) {
      const first = this.#firstRun((run) => run.end > span.start);

      for (let index = first; this.#runs[index]?.start < span.end; index++) {
        const run = this.#runs[index];
        const start = Math.max(span.start, run.start);
        const end = Math.min(span.end, run.end);
        // The white space between two rows or items is no place for an element.
        if (!this.text.slice(start, end).trim()) continue;

        const parts = partsByRun.get(index) ?? [];
        const last = parts.at(-1);
        if (last && start <= last.end) last.end = Math.max(last.end, end);
        else parts.push({ start, end });
        partsByRun.set(index, parts);
      }
    }
    return partsByRun;
  }
}
