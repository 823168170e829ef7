// An explanation, with the truth hidden. The reader rates it, and may switch concepts to see what follows.

import { request } from "../api.js";
import { choose } from "../dialog.js";
import { button, fill, h, label, percent, reveal, statusWord } from "../dom.js";
import { Form, stepper, toolbar } from "../form.js";
import { Viewer } from "../viewer.js";

const AFTER_CITATION = /(?<=\. \[[\w.-]+\]) /;
const ORIGINS = { derived: "The guideline was derived from the training data.", schema: "No guideline was given." };
const AUTHORS = { llm: "A language model wrote this.", fallback: "The language model's answer was rejected, so the built-in engine wrote this." };

export function explanations({ view, shown, images, draft }) {
  const { setup } = view;
  const viewer = new Viewer(view, images, () => viewer.pictures.forEach((picture) => picture.mark(picture.overlays ?? {})));
  const [verdicts, story, rubric, switches] = ["div.verdicts", "div.pane.story", "div.pane.rubric", "div.switches"].map((selector) => h(selector));
  const { interpretation, integration, assignment } = setup.questions;
  const perConcept = shown.readings.map(({ concept, status, stance }) => ({
    path: ["interpretation", concept],
    options: interpretation.options,
    text: label(concept),
    detail: statusWord(setup, concept, status) + (shown.diagnosis && stance !== "neutral" ? `; ${stance} ${shown.diagnosis.label}` : ""),
  }));
  const whole = [{ ...integration, path: ["integration"] }, shown.category && { ...assignment, path: ["assignment"], reference: categories() }].filter(Boolean);
  const form = new Form(draft, () => [...perConcept, ...whole], draw);
  // A reader may know what the model cannot tell.
  const switchable = [...shown.calls, ...shown.withheld.map((concept) => ({ concept, status: "unmentioned" }))];
  let tried = { switched: "{}" };

  function categories() {
    const share = (risk) => `${Number((100 * risk).toFixed(1))}`;
    const row = ({ name, meaning, risk, follow_up }) =>
      h("tr", { "aria-current": name === shown.category }, [name, meaning, `${[...new Set(risk.map(share))].join("–")}%`, follow_up].map((cell) => h("td", {}, cell)));
    const head = h("tr", {}, [setup.scale, "Meaning", `Risk: ${setup.risk_of}`, "Follow-up"].map((cell) => h("th", {}, cell)));
    return setup.categories.length > 0 && h("table.categories", {}, head, setup.categories.map(row));
  }

  function toggle({ concept, status }) {
    draft.change(({ switched }) => {
      // What the model leaves open can be set either way, one after the other.
      if (!Object.hasOwn(switched, concept)) switched[concept] = status === "present" ? "absent" : "present";
      else if (status !== "absent" && switched[concept] === "present") switched[concept] = "absent";
      else delete switched[concept];
    });
  }

  async function toggleByName() {
    const call = await choose("Switch a concept", switchable.map((value) => ({ text: label(value.concept), value })));
    if (call) toggle(call);
  }

  async function follow() {
    const switched = JSON.stringify(draft.answer.switched);
    if (switched === tried.switched) return;
    const attempt = (tried = { switched });
    if (switched === "{}") return;
    await request("POST", `${draft.path}/trial`, {}, draft.answer).then(
      (result) => Object.assign(attempt, result),
      (error) => (attempt.problem = error.message),
    );
    draw();
  }

  function verdict({ diagnosis, category, calls }) {
    const meaning = setup.categories.find(({ name }) => name === category)?.meaning;
    const present = calls.filter(({ status }) => status === "present").map(({ concept }) => label(concept));
    return h(
      "p.verdict",
      {},
      diagnosis ? [h("b", {}, diagnosis.label), h("span.number", {}, percent(diagnosis.probability))] : h("span.detail", {}, present.join(", ") || "Nothing is called present"),
      diagnosis?.uncertain && h("span.pill.uncertain", {}, `${setup.words.diagnosis?.present ?? "the other diagnosis"} is not ruled out`),
      category && h("span.pill", {}, `${setup.scale ?? "category"} ${category}`, meaning && `: ${meaning}`),
    );
  }

  /** What has stayed the same since `before` recedes. */
  function narrative(text, before = "") {
    const paragraph = (piece) => h(`p.${before.includes(piece) ? "same" : ""}`, {}, piece);
    return h("div.narrative", { dir: "auto" }, text.split(AFTER_CITATION).map(paragraph));
  }

  function chip(call) {
    const isSwitched = Object.hasOwn(draft.answer.switched, call.concept);
    const status = isSwitched ? draft.answer.switched[call.concept] : call.status;
    const detail = isSwitched ? `set ${statusWord(setup, call.concept, status)}` : status === "unmentioned" ? "no call" : percent(call.probability);
    return button([label(call.concept), h("small", {}, detail)], () => toggle(call), {
      style: `option.${status}.${isSwitched ? "switched" : ""}`,
      "aria-pressed": status === "present" || status === "uncertain",
      disabled: !setup.can_switch,
      title: status === "unmentioned" ? "The model cannot tell this reliably" : statusWord(setup, call.concept, status),
    });
  }

  function outcome() {
    const { after, before, is_bypassed, problem } = tried;
    if (!after) return h("p.faint", {}, problem ?? "Asking the model…");
    // After cross-validation, the model that is asked is not the one whose verdict is rated.
    const isOther = before.diagnosis && percent(before.diagnosis.probability) !== percent(shown.diagnosis.probability);
    return [
      verdict(after),
      isOther && h("div.faint", {}, `The same model without them: ${before.diagnosis.label}, ${percent(before.diagnosis.probability)}`, before.category && `, ${setup.scale ?? "category"} ${before.category}`),
      is_bypassed && h("div.faint", {}, "This model's diagnosis bypasses its concepts, so it stays as it is."),
    ];
  }

  function draw() {
    follow();
    const clauses = Object.entries(shown.clauses).map(([id, text]) => [h("dt", {}, id), h("dd", {}, text)]);
    const byName = setup.can_switch && button("By name", toggleByName, { keys: "s", style: "option" });
    fill(switches, toolbar(setup.can_switch ? "Click a concept to switch it" : "Concepts", byName), switchable.map(chip));
    fill(
      verdicts,
      h("div.original", {}, h("h2", {}, "The verdict that you rate"), verdict(shown)),
      tried.switched !== "{}" && h("div.trial", {}, h("h2", {}, "With your switches"), outcome()),
    );
    fill(
      story,
      h("div.original", {}, h("h2", {}, "The model's explanation"), narrative(shown.narrative)),
      h("p.faint", {}, [AUTHORS[shown.author], ORIGINS[shown.guideline_origin]].filter(Boolean).join(" ")),
      tried.after && h("div.trial", {}, h("h2", {}, "With your switches"), narrative(tried.after.narrative, tried.before.narrative)),
      clauses.length > 0 && [h("h2", {}, "Clauses cited"), h("dl.hints", {}, clauses)],
    );
    fill(
      rubric,
      toolbar("Rate the explanation", stepper("Question", (by) => form.move(by))),
      perConcept.length > 0 && [h("h3", {}, interpretation.score), h("p.lead", {}, interpretation.text)],
      perConcept.map((question) => form.row(question)),
      whole.map((question) => [h("h3", {}, question.score), form.row(question)]),
      form.freeText("Add a comment", "Your comment"),
    );
    reveal(rubric.querySelector(".current"));
  }

  return {
    element: h("div.explained", {}, h("div.stack", {}, viewer.element, switches), verdicts, story, rubric),
    draw,
    pointAt: (other) => form.pointAt(other),
    unanswered: () => form.open.length,
  };
}
