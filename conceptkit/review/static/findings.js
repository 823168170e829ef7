// A report with its findings: change a status, move a span, add what was missed.

import { ask } from "./dialog.js";
import { clamp, fill, h, label, reveal, tell } from "./dom.js";
import { arrows } from "./keys.js";
import { cut, length, nudged, pieces, selectedIn } from "./spans.js";

// Weakest first. Their keys, 1 to 3, are RadPRISM's label numbers.
const STATUSES = ["absent", "uncertain", "present"];
const DOUBTS = {
  conflict: "Contradicted",
  "long scope": "Far from its negation",
  unmatched: "Abnormal, but no concept",
};

export function findings({ setup, shown, draft, change }) {
  const report = h("div.pane.report");
  const list = h("div.pane");
  const concepts = new Map(setup.concepts.map((concept) => [concept.name, concept]));
  const all = () => draft.answer.findings;
  const textOf = (column) => shown.texts.find((one) => one.column === column)?.text ?? "";
  const sentences = shown.texts.flatMap(({ column, text }) =>
    pieces(text, "sentence").map(([start, end]) => ({ column, start, end })),
  );
  let cursor = Math.max(0, all().findIndex((finding) => finding.status === "uncertain"));

  function select(index) {
    cursor = index;
    draw();
  }

  function edit(changes) {
    if (all()[cursor]) change((answer) => Object.assign(answer.findings[cursor], changes(all()[cursor])));
  }

  function selectedSpan() {
    for (const [at, element] of report.querySelectorAll(".text").entries()) {
      const span = selectedIn(element);
      if (span) return { column: shown.texts[at].column, start: span[0], end: span[1] };
    }
    return null;
  }

  function useSelection() {
    const span = selectedSpan();
    if (span) edit(() => span);
    else tell("First select words of the report with the mouse.");
  }

  const sentenceOf = (finding) =>
    sentences.findIndex(({ column, end }) => column === finding?.column && finding.start < end);

  async function add() {
    const span = selectedSpan() ?? sentences[Math.max(0, sentenceOf(all()[cursor]))];
    const name = await ask("Add a finding", {
      note: "It starts as present, on the selected words or the current sentence.",
      choices: [...concepts.keys()].map(label),
      strict: true,
    });
    if (name === null) return;
    const concept = [...concepts.keys()].find((one) => label(one) === name);
    cursor = all().length;
    change((answer) => answer.findings.push({ concept, status: "present", value: "", ...span }));
    if (concepts.get(concept).has_value) await setValue();
  }

  async function setValue() {
    const finding = all()[cursor];
    const concept = concepts.get(finding?.concept);
    if (!concept?.has_value) return tell("This finding has a status, but no value.");
    const strict = concept.values.length > 0;
    const value = await ask(`Value of ${label(concept.name)}`, {
      value: strict ? "" : finding.value,
      note: concept.unit && `A number, in ${concept.unit}.`,
      choices: concept.values,
      strict,
    });
    if (value !== null) edit(() => ({ value }));
  }

  const remove = () => change((answer) => answer.findings.splice(cursor, 1));

  function marked({ column, text }) {
    const own = all().filter((finding) => finding.column === column);
    const edges = [...new Set([0, length(text), ...own.flatMap(({ start, end }) => [start, end])])];
    edges.sort((one, other) => one - other);
    return edges.slice(1).map((end, at) => {
      const piece = cut(text, edges[at], end);
      const over = own.filter((finding) => finding.start < end && finding.end > edges[at]);
      if (!over.length) return piece;
      const isCurrent = over.includes(all()[cursor]);
      const narrowest = over.reduce((one, other) => (other.end - other.start < one.end - one.start ? other : one));
      const top = isCurrent ? all()[cursor] : narrowest;
      const tone = concepts.get(top.concept).kind === "text" ? "section" : top.status;
      const onclick = () => getSelection().isCollapsed && select(all().indexOf(narrowest));
      const title = over.map((finding) => `${label(finding.concept)}: ${finding.status}`).join("\n");
      return h(`mark.${tone}.${isCurrent ? "current" : ""}`, { onclick, title }, piece);
    });
  }

  function row(finding, index) {
    const act = (action) => (event) => {
      event.stopPropagation();
      cursor = index;
      action();
      draw();
    };
    const button = (status) =>
      h(
        `button.option.${status}`,
        { "aria-pressed": status === finding.status, onclick: act(() => edit(() => ({ status }))) },
        status,
      );
    const concept = concepts.get(finding.concept);
    const value = concept.has_value && concept.kind !== "text" && `: ${finding.value || "no value"}`;
    return h(
      `div.question.finding.${index === cursor ? "current" : ""}`,
      { onclick: () => select(index) },
      h(
        "div.asked",
        { title: concept.description },
        h("b", {}, label(finding.concept), value),
        h("div.detail", {}, cut(textOf(finding.column), finding.start, finding.end) || "No span"),
      ),
      h("div.options", {}, STATUSES.map(button), h("button.option", { "aria-label": "Remove", onclick: act(remove) }, "×")),
    );
  }

  function draw() {
    cursor = clamp(cursor, 0, Math.max(0, all().length - 1));
    const doubt = ({ reason, text }) => h("li", {}, h("span.pill", {}, DOUBTS[reason] ?? reason), text);
    fill(
      report,
      shown.texts.map((one) => [h("h2", {}, label(one.column)), h("p.text", { dir: "auto" }, marked(one))]),
      shown.doubts.length > 0 && [h("h2", {}, "Worth a second look"), h("ul.doubts", {}, shown.doubts.map(doubt))],
    );
    fill(
      list,
      h("h2", {}, `Findings (${all().length})`),
      all().map(row),
      h("p", {}, h("button", { onclick: add }, "Add a finding")),
    );
    reveal(list.querySelector(".current"));
    reveal(report.querySelector(".current"));
  }

  const nudge = (edge) => (key) =>
    edit((finding) => nudged(textOf(finding.column), finding, edge, key.endsWith("Left") ? -1 : 1));
  const toSentence = (key) =>
    edit((finding) => sentences[clamp(sentenceOf(finding) + (key === "," ? -1 : 1), 0, sentences.length - 1)]);

  return {
    element: h("div.split", {}, report, list),
    draw,
    confirm: "Confirm",
    export: "Write findings file",
    keys: [
      arrows((step) => select(cursor + step), "finding"),
      ...STATUSES.map((status, at) => ({ keys: [`${at + 1}`], help: status, run: () => edit(() => ({ status })) })),
      { keys: ["0", "Delete"], shown: ["0"], help: "remove", run: remove },
      { keys: ["ArrowLeft", "ArrowRight"], shown: ["←", "→"], help: "span's end", repeats: true, run: nudge("end") },
      { keys: ["Shift+ArrowLeft", "Shift+ArrowRight"], shown: ["Shift ←→"], help: "start", repeats: true, run: nudge("start") },
      { keys: [",", "."], help: "other sentence", run: toSentence },
      { keys: ["s"], help: "use selection", run: useSelection },
      { keys: ["a"], help: "add", run: add },
      { keys: ["v"], help: "value", run: setValue },
    ],
  };
}
