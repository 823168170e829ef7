// A template's tree, to be edited, beside the questionnaire about it.

import { request } from "../api.js";
import { ask, choose } from "../dialog.js";
import { button, byId, clamp, count, fill, h, label, reveal, tell } from "../dom.js";
import { Form, stepper, toolbar } from "../form.js";
import { exclusively } from "../keys.js";

const SEPARATOR = " / ";

const nameOf = (row) => label(row.path.at(-1));
const isWithin = (row, group) => group.path.every((name, depth) => row.path[depth] === name);
const fieldsIn = (rows) => rows.filter((row) => !row.is_group);

export function templates({ view, shown, draft, write }) {
  const { setup } = view;
  const search = h("input", { type: "search", placeholder: "Search fields and terms", "aria-label": "Search fields", oninput: () => moveTo(0) });
  const [head, tree, questionnaire] = [h("div.sticky"), h("div"), h("div.pane")];
  const tools = h("div");
  fill(head, tools, search);
  const sections = setup.dimensions.map(({ title, items }) => ({
    title,
    questions: items.map(({ id, text }) => ({ path: ["ratings", id], text, options: setup.options, terse: true })),
  }));
  const form = new Form(draft, () => sections.flatMap(({ questions }) => questions), () => turnTo("form"));
  let side = "tree";
  let cursor = 0;
  let outline = { edits: "[]", rows: shown.rows };

  search.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.stopPropagation();
    byId("view").focus();
  };

  /** The rows that the search finds, with the groups above them. */
  function listed() {
    const typed = search.value.trim().toLowerCase();
    const holds = (row) => [...row.path.map(label), row.description, ...row.terms, ...row.values].some((text) => text.toLowerCase().includes(typed));
    const found = outline.rows.filter(holds);
    return typed ? outline.rows.filter((row) => found.some((one) => isWithin(one, row))) : outline.rows;
  }

  function turnTo(toSide) {
    side = toSide;
    draw();
  }

  function moveTo(index) {
    cursor = index;
    turnTo("tree");
  }

  async function outlineOf(edits) {
    const { rows } = await request("POST", `${draft.path}/trial`, {}, { edits });
    return { edits: JSON.stringify(edits), rows };
  }

  /** The server tries each edit first, so one that it refuses is never stored. */
  function apply(action, row, to = []) {
    return exclusively(async () => {
      const edit = { action, path: row.path, to, with_attributes: true };
      const before = fieldsIn(outline.rows).length;
      outline = await outlineOf([...draft.answer.edits, edit]);
      const name = action === "move" ? row.path.at(-1) : to[0];
      const found = listed().findIndex((one) => name && nameOf(one) === label(name));
      if (found >= 0) cursor = found;
      draft.change((answer) => answer.edits.push(edit));
      if (action === "drop") tell(`Dropped ${nameOf(row)}: ${count(before - fieldsIn(outline.rows).length, "field")}. Undo brings it back.`);
    });
  }

  async function rename(row) {
    const note = !row.is_group && "The old name stays one of its terms, and its attributes take the new one.";
    const name = await ask(`Rename ${nameOf(row)}`, { value: nameOf(row), note });
    if (name) await apply("rename", row, [name]);
  }

  async function merge(row) {
    const others = fieldsIn(outline.rows).filter((other) => other !== row && other.kind === row.kind);
    const choices = others.map((other) => ({ text: nameOf(other), value: other.path.slice(-1), terms: other.terms }));
    const to = await choose(`Merge ${nameOf(row)} into`, choices, { note: "The other field gains this one's name, terms, values and attributes." });
    if (to) await apply("merge", row, to);
  }

  async function move(row) {
    const groups = outline.rows.filter((other) => other.is_group && !isWithin(other, row));
    const choices = [{ path: [] }, ...groups].map(({ path }) => ({ text: path.map(label).join(SEPARATOR) || "(top level)", value: path }));
    const create = (typed) => ({ text: `New group “${typed}”`, value: typed.split(SEPARATOR) });
    const to = await choose(`Move ${nameOf(row)} to`, choices, { note: "Choose a group, or type the name of a new one.", create });
    if (to) await apply("move", row, to);
  }

  function field(row, index) {
    const isCurrent = index === cursor && side === "tree";
    const facts = [row.kind, row.unit, row.support !== null && count(row.support, "report")].filter(Boolean);
    const lines = [
      row.description,
      row.describes && `Describes ${label(row.describes)}`,
      row.values.length > 0 && `Values: ${row.values.join(", ")}`,
      row.codes.length > 0 && `Codes: ${row.codes.join(", ")}`,
      row.terms.length > 0 && `Terms: ${row.terms.join(", ")}`,
    ];
    const action = (text, keys, run) => button(text, () => run(row), { keys, style: "option" });
    const actions = () => [action("Rename", "r", rename), !row.is_group && action("Merge", "m", merge), action("Move", "g", move), action("Drop", "d Delete", () => apply("drop", row))];
    const element = h(
      `div.field.${row.is_group ? "group" : ""}.${isCurrent ? "current" : ""}`,
      { onclick: () => isCurrent || moveTo(index) },
      h("span.name", {}, nameOf(row)),
      !row.is_group && h("span.faint", {}, facts.join(" · ")),
      isCurrent && [lines.filter(Boolean).map((line) => h("div.detail", {}, line)), h("div.options", {}, actions())],
    );
    element.style.marginLeft = `${20 * (row.path.length - 1)}px`;
    return element;
  }

  /** After a reload or an undo, the tree is not yet that of the answer. */
  async function catchUp() {
    const { edits } = draft.answer;
    if (JSON.stringify(edits) === outline.edits) return;
    const fresh = await outlineOf(edits);
    if (fresh.edits !== JSON.stringify(draft.answer.edits)) return;
    outline = fresh;
    draw();
  }

  function draw() {
    const rows = listed();
    cursor = clamp(cursor, 0, Math.max(0, rows.length - 1));
    const controls = (own, text, keys, steps) => (side === own ? steps : button(text, () => turnTo(own), { keys, style: "option" }));
    const title = `${count(fieldsIn(outline.rows).length, "field")} · ${count(draft.answer.edits.length, "edit")}`;
    fill(tools, toolbar(title, controls("tree", "Edit", "ArrowLeft", stepper("Field", (by) => moveTo(cursor + by)))));
    fill(tree, rows.length ? rows.map(field) : h("p.faint", {}, "No field matches."));
    const scale = [setup.options[0], setup.options.at(-1)].map((one) => `${one.key}: ${one.label}.`).join(" ");
    fill(
      questionnaire,
      toolbar(scale, controls("form", "Rate", "ArrowRight", stepper("Question", (by) => form.move(by)))),
      h("p.faint", {}, "Rate the template as the run made it, before your edits."),
      sections.map(({ title, questions }) => [h("h3", {}, title), questions.map((question) => form.row(question, { isActive: side === "form" }))]),
      form.freeText("Add a comment", "Your comment"),
    );
    reveal((side === "tree" ? tree : questionnaire).querySelector(".current"));
  }

  return {
    element: h("div.split", {}, h("div.pane.tree", {}, head, tree), questionnaire),
    draw() {
      draw();
      catchUp();
    },
    async pointAt(other) {
      const undone = other.edits[draft.answer.edits.length];
      if (!undone) return form.pointAt(other);
      await catchUp();
      moveTo(listed().findIndex((row) => isWithin(row, undone)));
    },
    unanswered: () => form.open.length,
    actions: () => button("Save schema", () => write(), { keys: "e" }),
  };
}
