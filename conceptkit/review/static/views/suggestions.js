// Terms that would make the schema read reports as the reader has corrected them.

import { request } from "../api.js";
import { buttons, modal, show } from "../dialog.js";
import { byId, count, h, label, tell } from "../dom.js";
import { outbox } from "../draft.js";

const ACTIONS = {
  terms: "count as a mention",
  weak_terms: "count as a hint, which makes it uncertain",
  anatomy: "count when called normal or abnormal",
  exclusions: "do not count",
};

export async function suggest(view, reader, write) {
  await outbox.settled();
  tell("Looking for terms. This can take a minute.");
  const { suggestions, confirmed } = await request("POST", `views/${view.id}/suggestions`, { reader });
  byId("message").hidden = true;
  const basis = `from the reports, and from the ${count(confirmed, "report")} that you have confirmed`;
  if (!suggestions.length) return show("No suggestions", h("p", {}, `No new term follows ${basis}.`));
  const boxes = suggestions.map(({ recommended }) => h("input", { type: "checkbox", checked: recommended }));
  const row = ({ concept, key, phrase, value, reason, reports, examples }, at) =>
    h(
      "label.suggestion",
      {},
      boxes[at],
      h(
        "div",
        {},
        h("b", {}, label(concept)),
        `: “${phrase}” `,
        h("span.faint", {}, `(${ACTIONS[key] ?? `means ${value}`})`),
        h("div.detail", {}, `${reason}. Changes ${count(reports, "report")}.`),
        examples.slice(0, 2).map((example) => h("div.detail", {}, h("q", {}, example))),
      ),
    );
  const accepted = await modal("Suggested terms", (end) => [
    h("p.faint", {}, `These come ${basis}. Tick the ones to add. The run's own schema stays as it is.`),
    h("div.choices", {}, suggestions.map(row)),
    buttons(end, "Save new schema", () => end(suggestions.filter((_, at) => boxes[at].checked))),
  ]);
  if (accepted) await write("schema", accepted);
}
