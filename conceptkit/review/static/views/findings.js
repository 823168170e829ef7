// A report with its findings: change a status, move a span, add what was missed.

import { ask, choose } from "../dialog.js";
import { button, clamp, fill, h, label, reveal, statusWord } from "../dom.js";
import { stepper, toolbar } from "../form.js";
import { cut, nudged, pieces, reportText, selectedIn } from "../report.js";
import { suggest } from "./suggestions.js";

// Weakest first. Their keys, 1 to 3, are RadPRISM's label numbers.
const STATUSES = ["absent", "uncertain", "present"];
const DOUBTS = {
  conflict: "Contradicted",
  "long scope": "Far from its negation",
  unmatched: "Abnormal, but no concept",
};
const NO_SPAN = { column: "", start: 0, end: 0 };

export function findings({ view, shown, draft, filter, write }) {
  const { setup } = view;
  const report = h("div.pane.report");
  const list = h("div.pane");
  const concepts = new Map(setup.concepts.map((concept) => [concept.name, concept]));
  const all = () => draft.answer.findings;
  const textOf = (column) => shown.texts.find((one) => one.column === column)?.text ?? "";
  const wordsOf = ({ column, start, end }) => cut(textOf(column), start, end);
  const sentences = shown.texts.flatMap(({ column, text }) => pieces(text, "sentence").map(([start, end]) => ({ column, start, end })));
  let cursor = Math.max(0, all().findIndex(({ concept, status }) => (filter.concept ? concept === filter.concept : status === "uncertain")));

  function select(index) {
    cursor = index;
    draw();
  }

  const edit = (changes) => draft.change((answer) => Object.assign(answer.findings[cursor], changes));

  function selectedSpan() {
    for (const [at, element] of report.querySelectorAll(".text").entries()) {
      const span = selectedIn(element);
      if (span) return { column: shown.texts[at].column, start: span[0], end: span[1] };
    }
    return null;
  }

  function askSpan(concept) {
    const choices = sentences.map((span) => ({ text: wordsOf(span), value: span }));
    const note = "To use only a few words, select them in the report with the mouse first.";
    return choose(`Which sentence states ${label(concept)}?`, [...choices, { text: "(None of them)", value: NO_SPAN }], { note });
  }

  async function askValue({ name, values, unit }, value = "") {
    const title = `Value of ${label(name)}`;
    if (values.length) return choose(title, values.map((text) => ({ text, value: text })));
    do value = await ask(title, { value, note: `A number alone${unit && `, in ${unit}`}, such as 12.5.` });
    while (value && !/^-?\d+([.,]\d{1,2}|\.\d+)?$/.test(value));
    return value && value.replace(",", ".");
  }

  // A text field's value is its words.
  const takesValue = (concept) => concept.has_value && concept.kind !== "text";

  async function add() {
    const selected = selectedSpan();
    const choices = setup.concepts.map((concept) => ({ text: label(concept.name), value: concept, terms: concept.terms }));
    const note = `${selected ? `For the words “${wordsOf(selected)}”. ` : ""}Type its name, or a word for it.`;
    const concept = await choose("Add a finding", choices, { note });
    const span = concept && (selected ?? (await askSpan(concept.name)));
    const value = span && (takesValue(concept) ? await askValue(concept) : "");
    if (value === null) return;
    cursor = all().length;
    draft.change((answer) => answer.findings.push({ concept: concept.name, status: "present", value, ...span }));
  }

  function editor(finding) {
    const concept = concepts.get(finding.concept);
    const nudge = (edge) => (step) => edit(nudged(textOf(finding.column), finding, edge, step));
    const sentence = sentences.findIndex(({ column, end }) => column === finding.column && finding.start < end);
    async function changeWords() {
      const span = selectedSpan() ?? (await askSpan(concept.name));
      if (span) edit(span);
    }
    async function changeValue() {
      const value = await askValue(concept, finding.value);
      if (value !== null) edit({ value });
    }
    return h(
      "div.options.editor",
      {},
      button("Change words", changeWords, { keys: "s", style: "option", title: "Use the words selected in the report, or choose a sentence" }),
      takesValue(concept) && button("Change value", changeValue, { keys: "v", style: "option" }),
      stepper("Start", nudge("start"), ["Shift+ArrowLeft", "Shift+ArrowRight"]),
      stepper("End", nudge("end"), ["ArrowLeft", "ArrowRight"]),
      stepper("Sentence", (step) => edit(sentences[clamp(sentence + step, 0, sentences.length - 1)]), [",", "."]),
    );
  }

  function row(finding, index) {
    const isCurrent = index === cursor;
    const control = (text, keys, action, properties) => {
      const onclick = (event) => {
        event.stopPropagation();
        select(index);
        action();
      };
      return button(text, onclick, { keys: isCurrent ? keys : "", style: "option", ...properties });
    };
    const option = (status, at) =>
      control(statusWord(setup, finding.concept, status), `${at + 1}`, () => edit({ status }), { style: `option.${status}`, "aria-pressed": status === finding.status });
    const remove = () => draft.change((answer) => answer.findings.splice(index, 1));
    const concept = concepts.get(finding.concept);
    return h(
      `div.question.finding.${isCurrent ? "current" : ""}`,
      { role: "group", "aria-label": label(finding.concept), onclick: () => isCurrent || select(index) },
      h(
        "div.asked",
        { title: concept.description },
        h("b", {}, label(finding.concept), takesValue(concept) && `: ${finding.value ? `${finding.value} ${concept.unit}` : "no value"}`),
        h("div.detail", {}, wordsOf(finding) || "No words of the report"),
      ),
      h("div.options", {}, STATUSES.map(option), control("×", "0 Delete", remove, { "aria-label": "Remove", title: "Remove (key: 0)" })),
      isCurrent && editor(finding),
    );
  }

  function draw() {
    cursor = clamp(cursor, 0, Math.max(0, all().length - 1));
    const doubt = ({ reason, text }) => h("li", {}, h("span.pill", {}, DOUBTS[reason] ?? reason), text);
    const toneOf = ({ concept, status }) => (concepts.get(concept).kind === "text" ? "section" : status);
    // Drawing the text again drops the selection, which the reader may be about to give to this finding.
    const selected = selectedSpan();
    const stamp = JSON.stringify(all());
    if (!selected || stamp !== report.stamp) {
      report.stamp = stamp;
      fill(
        report,
        reportText(setup, shown.texts, all(), { current: all()[cursor], onpick: (finding) => select(all().indexOf(finding)), toneOf }),
        shown.doubts.length > 0 && [h("h2", {}, "Worth a second look"), h("ul.doubts.plain", {}, shown.doubts.map(doubt))],
      );
    }
    const controls = [button("Add a finding", add, { keys: "a" }), stepper("Finding", (step) => select(cursor + step))];
    fill(list, toolbar(`Findings (${all().length})`, controls), all().map(row));
    reveal(list.querySelector(".current"));
    reveal(report.querySelector(".current"));
  }

  const essence = (finding) => JSON.stringify(finding && ["concept", "status", "value", "column", "start", "end"].map((key) => finding[key]));

  return {
    element: h("div.split", {}, report, list),
    draw,
    confirm: "Confirm",
    pointAt(other) {
      const differing = all().findIndex((finding, at) => essence(finding) !== essence(other.findings[at]));
      select(differing < 0 ? cursor : differing);
    },
    actions: () => [
      setup.can_suggest && button("Suggest terms", () => suggest(view, draft.reader, write), { title: "Improve the schema from your corrections" }),
      button("Export", () => write(), { keys: "e", title: "Write the corrected findings as files" }),
    ],
  };
}
