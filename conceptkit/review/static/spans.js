// Places in a report. The server counts code points, where JavaScript's strings count UTF-16 units.

export const length = (text) => [...text].length;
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
