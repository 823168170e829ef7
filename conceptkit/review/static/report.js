// A report, and places in it. The server counts code points, where JavaScript's strings count UTF-16 units.

import { h, label, statusWord } from "./dom.js";

const length = (text) => [...text].length;
export const cut = (text, start, end) => [...text].slice(start, end).join("");

/** The [start, end] of each "word" or "sentence", without the space around it. */
export function pieces(text, granularity) {
  const found = [];
  let start = 0;
  for (const { segment } of new Intl.Segmenter(undefined, { granularity }).segment(text)) {
    if (segment.trim()) found.push(trimmed(segment, start));
    start += length(segment);
  }
  return found;
}

function trimmed(piece, start) {
  return [start + length(piece) - length(piece.trimStart()), start + length(piece.trimEnd())];
}

/** `span` with one `edge` ("start" or "end") moved by a word. It never becomes empty. */
export function nudged(text, span, edge, step) {
  const stops = pieces(text, "word").map(([start, end]) => (edge === "start" ? start : end));
  const stop = step > 0 ? stops.find((at) => at > span[edge]) : stops.findLast((at) => at < span[edge]);
  const moved = { start: span.start, end: span.end, [edge]: stop ?? span[edge] };
  return moved.start < moved.end ? moved : {};
}

/** What the mouse has selected within `element`, as [start, end], or null. */
export function selectedIn(element) {
  const selection = getSelection();
  if (!selection.rangeCount || selection.isCollapsed) return null;
  const range = selection.getRangeAt(0);
  if (!element.contains(range.startContainer)) return null;
  const before = new Range();
  before.selectNodeContents(element);
  before.setEnd(range.startContainer, range.startOffset);
  const start = length(before.toString());
  const piece = cut(element.textContent, start, start + length(range.toString()));
  return piece.trim() ? trimmed(piece, start) : null;
}

/**
 * The columns of a report, with `findings` marked. `current` is the one to stress, `onpick(finding)` hears
 * a click on a mark, and `toneOf(finding)` gives its colour.
 */
export function reportText(setup, texts, findings = [], { current, onpick, toneOf = (finding) => finding.status } = {}) {
  function marked({ column, text }) {
    const own = findings.filter((finding) => finding.column === column);
    const edges = [...new Set([0, length(text), ...own.flatMap(({ start, end }) => [start, end])])];
    edges.sort((one, other) => one - other);
    return edges.slice(1).map((end, at) => {
      const piece = cut(text, edges[at], end);
      const over = own.filter((finding) => finding.start < end && finding.end > edges[at]);
      if (!over.length) return piece;
      const isCurrent = over.includes(current);
      const narrowest = over.reduce((one, other) => (other.end - other.start < one.end - one.start ? other : one));
      const onclick = () => getSelection().isCollapsed && onpick?.(narrowest);
      const title = over.map(({ concept, status }) => `${label(concept)}: ${statusWord(setup, concept, status)}`).join("\n");
      return h(`mark.${toneOf(isCurrent ? current : narrowest)}.${isCurrent ? "current" : ""}`, { onclick, title }, piece);
    });
  }
  return texts.map((one) => [h("h2", {}, label(one.column)), h("p.text", { dir: "auto" }, marked(one))]);
}
