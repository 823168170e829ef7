// An image with a model's calls. Per concept the reader rates the call, the map and the description.

import { button, clamp, fill, h, label, percent, reveal, statusPill, statusWord } from "../dom.js";
import { Form, put, stepper, toolbar } from "../form.js";
import { reportText } from "../report.js";
import { Viewer } from "../viewer.js";

const TEXTS = ["text", "text_2", "text_3"];

export function predictions({ view, shown, images, draft, filter }) {
  const { setup } = view;
  const { concepts } = shown;
  const viewer = new Viewer(view, images, draw, { ratesFirst: true });
  const [rated] = viewer.pictures;
  const list = h("div.pane");
  // Closed at first, so that it sways nobody's rating.
  const report = shown.texts.length > 0 && h("details", { open: Boolean(filter.search) || filter.differs === "model" }, h("summary", {}, "Show the report"), reportText(setup, shown.texts));
  const form = new Form(draft, () => concepts.flatMap(questionsOn), draw, ({ path }) => path[1] === filter.concept);

  function questionsOn({ concept, status, descriptions }) {
    const rating = draft.answer.ratings[concept] ?? {};
    const texts = TEXTS.slice(0, rating.text && rating.text !== "correct" ? 3 : 1).slice(0, descriptions.length);
    const hasMap = rating.map || (setup.has_maps && status !== "absent" && !rated.problem);
    return ["label", ...(hasMap ? ["map"] : []), ...texts].map((name) => ({
      ...setup.questions[name],
      path: ["ratings", concept, name],
      detail: TEXTS.includes(name) ? h("q", { dir: "auto" }, descriptions[TEXTS.indexOf(name)]) : status === "uncertain" && setup.questions[name].if_uncertain,
      // Nobody can rate a map that has not arrived.
      isWaiting: name === "map" && !rated.overlays,
    }));
  }

  const place = () => concepts.findIndex(({ concept }) => concept === form.current.path[1]);
  const moveTo = (index) => form.moveTo(questionsOn(concepts[clamp(index, 0, concepts.length - 1)])[0]);
  const openOn = (call) => questionsOn(call).filter((question) => form.valueOf(question) === null);

  function card(call, index) {
    const questions = questionsOn(call);
    const head = h(
      "div.call",
      { onclick: () => moveTo(index) },
      h("b", {}, label(call.concept), call.side && `, ${call.side}`),
      statusPill(setup, call.concept, call.status),
      h("span.number", { title: `Probability that it is ${statusWord(setup, call.concept, "present")}` }, percent(call.probability)),
      h("span.dots", {}, questions.map((question) => h(`i.${form.valueOf(question) ?? ""}`, { title: `${question.text} ${form.valueOf(question) ?? ""}` }))),
    );
    if (index !== place()) return h("div.card", {}, head);
    const open = openOn(call).filter(({ path }) => !TEXTS.slice(1).includes(path[2]));
    function allCorrect() {
      draft.change((answer) => open.forEach((question) => put(answer, question, "correct")));
      moveTo(index + 1);
    }
    const { examination } = call;
    return h(
      "div.card.open",
      {},
      head,
      images.length > 1 && examination && h("p.detail.fused", {}, `All views together: ${statusWord(setup, call.concept, examination.status)}, ${percent(examination.probability)}`),
      questions.map((question) => form.row(question)),
      h(
        "div.options.editor",
        {},
        button(open.length < questions.length ? "The rest correct" : "All correct", allCorrect, { keys: "Space", style: "option", disabled: open.some(({ isWaiting }) => isWaiting) }),
        stepper("Question", (by) => form.move(by), ["ArrowLeft", "ArrowRight"]),
        call.descriptions.length > 0 && form.freeText("Write a better description", "Your description", ["ratings", call.concept, "proposal"]),
      ),
    );
  }

  function draw() {
    const done = concepts.filter((call) => !openOn(call).length).length;
    fill(
      list,
      toolbar(`${done} of ${concepts.length} concepts rated`, concepts.length > 1 && stepper("Concept", (by) => moveTo(place() + by))),
      shown.is_trained_on && h("p.problem", {}, "The model was trained on this examination, so it may do better here than on new ones."),
      report,
      concepts.map(card),
      h("p.faint", {}, "Each percentage is the probability that the finding is there."),
      shown.no_call.length > 0 && h("p.faint", {}, `The model makes no call on ${shown.no_call.map(label).join(", ")}.`),
    );
    reveal(list.querySelector(".open"));
    const concept = form.current?.path[1];
    viewer.showMap(concept, concept && label(concept), setup.has_maps);
  }

  return {
    element: h("div.split.pictured", {}, viewer.element, list),
    draw,
    pointAt: (other) => form.pointAt(other),
    unanswered: () => form.open.length,
  };
}
