// An examination on which model and label disagree, with its images and its report side by side.

import { button, fill, h, label, percent, reveal, statusPill, statusWord } from "../dom.js";
import { Form, stepper, toolbar } from "../form.js";
import { reportText } from "../report.js";
import { Viewer } from "../viewer.js";

export function disagreements({ view, shown, images, draft, filter, write }) {
  const { setup } = view;
  const viewer = new Viewer(view, images, draw);
  const report = h("div.pane.report");
  const list = h("div.pane");
  const pill = (concept, said, isClass) => (isClass ? h("span.pill", {}, said) : statusPill(setup, concept, said));
  const questions = shown.disputes.map(({ concept, status, probability, label: stated, is_diagnosis }) => ({
    path: ["verdicts", concept],
    name: label(concept),
    options: setup.question.options.filter(({ value }) => (setup.has_reports && !is_diagnosis) || value !== "misread"),
    text: h("b", {}, label(concept)),
    detail: h(
      "span.sides",
      {},
      h("span", {}, `Label from the ${setup.has_reports && !is_diagnosis ? "report" : "table"}: `, pill(concept, stated, is_diagnosis)),
      h("span", {}, "Model: ", pill(concept, status, is_diagnosis), ` ${percent(probability)} likely${is_diagnosis ? "" : ` to be ${statusWord(setup, concept, "present")}`}`),
    ),
  }));
  const form = new Form(draft, () => questions, draw, ({ path }) => path[1] === filter.concept);

  function draw() {
    const concept = form.current.path[1];
    const marked = shown.findings.filter((finding) => finding.concept === concept);
    fill(report, reportText(setup, shown.texts, marked, { current: marked[0] }));
    fill(
      list,
      toolbar(setup.question.text, questions.length > 1 && stepper("Concept", (by) => form.move(by))),
      questions.map((question) => form.row(question)),
      form.freeText("Add a comment", "Your comment"),
    );
    reveal(list.querySelector(".current"));
    reveal(report.querySelector(".current"));
    viewer.showMap(concept, label(concept), setup.has_maps);
  }

  return {
    element: h("div.split.pictured", {}, viewer.element, h("div.stack.even", {}, list, report)),
    draw,
    pointAt: (other) => form.pointAt(other),
    unanswered: () => form.open.length,
    actions: () => button("Export", () => write(), { keys: "e", title: "Write your verdicts and the mended labels as files" }),
  };
}
