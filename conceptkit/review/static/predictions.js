// An image with a model's calls. Per concept the reader rates the call, the map and the description.

import { request } from "./api.js";
import { ask } from "./dialog.js";
import { clamp, fill, h, label, percent, reveal } from "./dom.js";
import { arrows } from "./keys.js";
import { isOpen, numberKeys, questionRow } from "./questions.js";
import { Viewer } from "./viewer.js";

const TEXTS = ["text", "text_2", "text_3"];

export function predictions({ setup, shown, draft, change, path }) {
  const viewer = new Viewer(path);
  const list = h("div.pane");
  const { concepts } = shown;
  const ratingOf = (concept) => draft.answer.ratings[concept.concept] ?? {};
  let maps = null;
  let mapsProblem = "";

  function questionsOn(concept) {
    const rating = ratingOf(concept);
    const texts = TEXTS.slice(0, rating.text && rating.text !== "correct" ? 3 : 1).slice(0, concept.descriptions.length);
    return ["label", ...(setup.has_maps && !mapsProblem ? ["map"] : []), ...texts].map((name) => ({
      ...setup.questions[name],
      name,
      detail: TEXTS.includes(name) && h("q", { dir: "auto" }, concept.descriptions[TEXTS.indexOf(name)]),
      value: rating[name],
    }));
  }

  const isRated = (concept) => !questionsOn(concept).some(isOpen);
  let cursor = Math.max(0, concepts.findIndex((concept) => !isRated(concept)));
  let step = 0;

  function moveTo(concept, question = 0) {
    cursor = clamp(concept, 0, concepts.length - 1);
    step = clamp(question, 0, questionsOn(concepts[cursor]).length - 1);
    draw();
  }

  function rate(values) {
    const { concept } = concepts[cursor];
    change((answer) => {
      const rating = { ...answer.ratings[concept], ...values };
      if (rating.text === "correct") for (const name of TEXTS.slice(1)) delete rating[name];
      answer.ratings[concept] = rating;
    });
  }

  // Nobody can rate a map that has not arrived.
  const canAnswer = (question) => question.name !== "map" || maps !== null;

  function choose(option) {
    const question = questionsOn(concepts[cursor])[step];
    if (!canAnswer(question)) return;
    rate({ [question.name]: option.value });
    if (step + 1 < questionsOn(concepts[cursor]).length) moveTo(cursor, step + 1);
    else if (cursor + 1 < concepts.length) moveTo(cursor + 1);
  }

  function restCorrect() {
    const open = questionsOn(concepts[cursor]).filter(isOpen);
    if (!open.every(canAnswer)) return;
    const unseen = TEXTS.slice(1);
    rate(Object.fromEntries(open.filter(({ name }) => !unseen.includes(name)).map(({ name }) => [name, "correct"])));
    moveTo(cursor + 1);
  }

  async function propose() {
    const concept = concepts[cursor];
    const proposal = await ask(`Your description of ${label(concept.concept)}`, { value: ratingOf(concept).proposal });
    if (proposal !== null) rate({ proposal });
  }

  function card(concept, index) {
    const questions = questionsOn(concept);
    const head = h(
      "div.call",
      { onclick: () => moveTo(index) },
      h("b", {}, label(concept.concept)),
      h(`span.pill.${concept.present ? "present" : "absent"}`, {}, concept.present ? "present" : "absent"),
      h("span.number", { title: "Probability that it is present" }, percent(concept.probability)),
      h("span.dots", {}, questions.map(({ value, text }) => h(`i.${value ?? ""}`, { title: `${text} ${value ?? ""}` }))),
    );
    if (index !== cursor) return h("div.card", {}, head);
    const rows = questions.map((question, at) =>
      questionRow(question, at === step, (option) => {
        step = at;
        choose(option);
      }),
    );
    const { proposal } = ratingOf(concept);
    const own = h("button.link", { onclick: propose }, proposal ? `Your description: ${proposal}` : "Write a better description");
    return h("div.card.open", {}, head, rows, concept.descriptions.length > 0 && own);
  }

  function draw() {
    if (!concepts.length) return fill(list, h("p.faint", {}, "The model has learnt no concept."));
    step = Math.min(step, questionsOn(concepts[cursor]).length - 1);
    fill(list, h("h2", {}, `${concepts.filter(isRated).length} of ${concepts.length} concepts rated`), concepts.map(card));
    reveal(list.querySelector(".open"));
    const { concept } = concepts[cursor];
    const waiting = setup.has_maps && maps === null ? "Drawing maps…" : "";
    viewer.mark(maps?.[concept], mapsProblem || waiting || (maps && `Map: ${label(concept)}`));
  }

  if (setup.has_maps) {
    request("GET", `${path}/overlays`)
      .then((overlays) => (maps = overlays.maps), (error) => (mapsProblem = error.message))
      .then(draw);
  }

  return {
    element: h("div.split.pictured", {}, viewer.element, list),
    draw,
    hasImages: true,
    unanswered: () => concepts.flatMap(questionsOn).filter(isOpen).length,
    keys: [
      arrows((by) => moveTo(cursor + by), "concept"),
      { keys: ["ArrowLeft", "ArrowRight"], shown: ["←", "→"], help: "question", run: (key) => moveTo(cursor, step + (key === "ArrowLeft" ? -1 : 1)) },
      numberKeys(() => questionsOn(concepts[cursor])[step], choose, ["1", "2", "3"]),
      { keys: ["Space"], help: "all correct", run: restCorrect },
      { keys: ["t"], help: "own description", run: propose },
      ...viewer.keys,
    ],
  };
}
