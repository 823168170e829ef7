// An explanation, with the truth hidden. The reader rates it, and may switch concepts to see what follows.

import { request } from "./api.js";
import { ask } from "./dialog.js";
import { clamp, fill, h, label, percent, reveal } from "./dom.js";
import { arrows } from "./keys.js";
import { isOpen, numberKeys, questionRow } from "./questions.js";
import { Viewer } from "./viewer.js";

const AFTER_CITATION = /(?<=\. \[[\w.-]+\]) /;
const ORIGINS = { derived: "The guideline was derived from the training data.", schema: "No guideline was given." };

export function explanations({ setup, shown, draft, change, path }) {
  const viewer = new Viewer(path);
  const story = h("div.pane");
  const rubric = h("div.pane");
  const switches = h("div.switches");
  let cursor = Math.max(0, questions().findIndex(isOpen));
  let tried = { switched: "{}", result: null };

  function questions() {
    const { interpretation, integration, assignment } = setup.questions;
    const { answer } = draft;
    const whole = (name, question) => ({ ...question, value: answer[name], set: (next, value) => (next[name] = value) });
    const perConcept = shown.readings.map(({ concept, status, stance }) => ({
      options: interpretation.options,
      text: label(concept),
      detail: shown.diagnosis && stance !== "neutral" ? `${status}; ${stance} ${shown.diagnosis.label}` : status,
      value: answer.interpretation[concept],
      set: (next, value) => (next.interpretation[concept] = value),
    }));
    return [...perConcept, whole("integration", integration), ...(shown.category ? [whole("assignment", assignment)] : [])];
  }

  function moveTo(index) {
    cursor = clamp(index, 0, questions().length - 1);
    draw();
  }

  function choose(option) {
    change((answer) => questions()[cursor].set(answer, option.value));
    moveTo(cursor + 1);
  }

  function toggle({ concept, status }) {
    change(({ switched }) => {
      if (Object.hasOwn(switched, concept)) delete switched[concept];
      else switched[concept] = status === "present" ? "absent" : "present";
    });
  }

  async function toggleByName() {
    const name = await ask("Switch a concept", { choices: shown.calls.map((call) => label(call.concept)), strict: true });
    if (name !== null) toggle(shown.calls.find((call) => label(call.concept) === name));
  }

  async function comment() {
    const text = await ask("Your comment", { value: draft.answer.comment });
    if (text !== null) change((answer) => (answer.comment = text));
  }

  async function follow() {
    const switched = JSON.stringify(draft.answer.switched);
    if (switched === tried.switched) return;
    const attempt = (tried = { switched, result: null });
    if (switched === "{}") return;
    await request("POST", `${path}/trial`, {}, draft.answer).then(
      (result) => (attempt.result = result),
      (error) => (attempt.problem = error.message),
    );
    draw();
  }

  /** With the explanation `before`, what has stayed the same recedes. */
  function account({ diagnosis, category, narrative }, before) {
    const was = before?.diagnosis && `Without them: ${before.diagnosis.label}, ${percent(before.diagnosis.probability)}`;
    const paragraph = (text) => h(`p.${before?.narrative.includes(text) ? "same" : ""}`, {}, text);
    const verdict = diagnosis && [h("b", {}, diagnosis.label), h("span.number", {}, percent(diagnosis.probability))];
    return [
      (verdict || category) && h("p.verdict", {}, verdict, category && h("span.pill", {}, `category ${category}`)),
      was && h("div.faint", {}, was),
      h("div.narrative", { dir: "auto" }, narrative.split(AFTER_CITATION).map(paragraph)),
    ];
  }

  function chip(call) {
    const switched = Object.hasOwn(draft.answer.switched, call.concept);
    const status = switched ? draft.answer.switched[call.concept] : call.status;
    return h(
      `button.option.present.${switched ? "switched" : ""}`,
      { "aria-pressed": status === "present", disabled: !setup.can_switch, onclick: () => toggle(call) },
      label(call.concept),
      h("small", {}, switched ? `set ${status}` : percent(call.probability)),
    );
  }

  function draw() {
    follow();
    const clauses = Object.entries(shown.clauses).map(([id, text]) => [h("dt", {}, id), h("dd", {}, text)]);
    const outcome = tried.result ? account(tried.result.after, tried.result.before) : h("p.faint", {}, tried.problem ?? "Asking the model…");
    fill(switches, h("h2", {}, setup.can_switch ? "Concepts: click one to switch it" : "Concepts"), shown.calls.map(chip));
    fill(
      story,
      tried.switched !== "{}" && h("div.trial", {}, h("h2", {}, "With your switches"), outcome),
      h("div.original", {}, h("h2", {}, "The model's explanation"), account(shown)),
      clauses.length > 0 && [h("h2", {}, "Clauses cited"), h("dl.hints", {}, clauses)],
      h("p.faint", {}, ORIGINS[shown.guideline_origin]),
    );
    const rows = questions().map((question, at) =>
      questionRow(question, at === cursor, (option) => {
        cursor = at;
        choose(option);
      }),
    );
    fill(
      rubric,
      h("h2", {}, "Rate the model's explanation"),
      shown.readings.length > 0 && h("p.faint", {}, setup.questions.interpretation.text),
      rows,
      h("button.link", { onclick: comment }, draft.answer.comment ? `Your comment: ${draft.answer.comment}` : "Add a comment"),
    );
    reveal(rubric.querySelector(".current"));
  }

  request("GET", `${path}/overlays`).then(
    (marks) => viewer.mark(marks),
    (error) => viewer.mark({}, error.message),
  );

  return {
    element: h("div.split.three", {}, h("div.stack", {}, viewer.element, switches), story, rubric),
    draw,
    hasImages: true,
    unanswered: () => questions().filter(isOpen).length,
    keys: [
      arrows((step) => moveTo(cursor + step), "question"),
      numberKeys(() => questions()[cursor], choose, ["1–4"]),
      ...(setup.can_switch ? [{ keys: ["s"], help: "switch a concept", run: toggleByName }] : []),
      { keys: ["t"], help: "comment", run: comment },
      ...viewer.keys,
    ],
  };
}
