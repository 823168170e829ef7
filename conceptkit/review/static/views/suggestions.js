// Terms that would make the schema read reports as the reader has corrected them.

import { request } from "../api.js";
import { buttons, modal, show, waitFor } from "../dialog.js";
import { count, h, label } from "../dom.js";
import { outbox } from "../draft.js";

const ACTIONS = {
  terms: "count as a mention",
  weak_terms: "count as a hint, which makes it uncertain",
  anatomy: "count when called normal or abnormal",
  exclusions: "do not count",
};

export async function suggest(view, reader, write) {
  await outbox.settled();
  const asked = request("POST", `views/${view.id}/suggestions`, { reader });
  const found = await waitFor("Looking for terms", "On a large run this takes a minute or two.", asked);
  if (!found) return;
  const { suggestions, corrected } = found;
  const basis = `from the reports, and from the ${count(corrected, "report")} that you have corrected or confirmed`;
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
  if (accepted) await write("schema", accepted.map(({ concept, key, phrase, value }) => ({ concept, key, phrase, value })));
}
