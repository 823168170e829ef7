// A template's tree, to be edited, beside the questionnaire about it.

import { request } from "./api.js";
import { ask } from "./dialog.js";
import { clamp, fill, h, label, reveal } from "./dom.js";
import { arrows } from "./keys.js";
import { isOpen, numberKeys, questionRow } from "./questions.js";

const TOP = "(top level)";
const SEPARATOR = " / ";

export function templates({ setup, shown, draft, change, path }) {
  const tree = h("div.pane");
  const form = h("div.pane");
  const items = setup.dimensions.flatMap((dimension) => dimension.items);
  const questions = () =>
    items.map(({ id, text }) => ({ id, text, options: setup.options, value: draft.answer.ratings[id], terse: true }));
  const cursors = { tree: 0, form: Math.max(0, questions().findIndex(isOpen)) };
  let side = "tree";
  let isEditing = false;
  let outline = { edits: "[]", rows: shown.rows };

  function moveTo(toSide, index = cursors[toSide]) {
    side = toSide;
    cursors[side] = index;
    draw();
  }

  async function outlineOf(edits) {
    const { rows } = await request("POST", `${path}/trial`, {}, { edits });
    return { edits: JSON.stringify(edits), rows };
  }

  /** The server tries each edit first, so one that it refuses is never stored. */
  async function apply(action, to = []) {
    if (isEditing) return;
    const edit = { action, path: current().path, to };
    isEditing = true;
    outline = await outlineOf([...draft.answer.edits, edit]).finally(() => (isEditing = false));
    const name = action === "move" ? edit.path.at(-1) : to[0];
    const found = outline.rows.findIndex((row) => name && label(row.path.at(-1)) === label(name));
    moveTo("tree", found < 0 ? cursors.tree : found);
    change((answer) => answer.edits.push(edit));
  }

  const current = () => outline.rows[cursors.tree];
  const nameOf = (row) => label(row.path.at(-1));

  async function choice(title, rows, titleOf, options) {
    const typed = await ask(title, { ...options, choices: rows.map(titleOf) });
    return { typed, row: rows.find((row) => titleOf(row) === typed) };
  }

  const actions = {
    async Rename() {
      const note = !current().is_group && "The old name stays one of its terms.";
      const name = await ask(`Rename ${nameOf(current())}`, { value: nameOf(current()), note });
      if (name) await apply("rename", [name]);
    },
    async Merge() {
      const others = outline.rows.filter((row) => !row.is_group && row !== current() && row.kind === current().kind);
      const note = "The other field gains this one's name, terms and values.";
      const { row } = await choice(`Merge ${nameOf(current())} into`, others, nameOf, { note, strict: true });
      if (row) await apply("merge", row.path.slice(-1));
    },
    async Move() {
      const groups = [{ path: [] }, ...outline.rows.filter((row) => row.is_group)];
      const titleOf = (row) => row.path.map(label).join(SEPARATOR) || TOP;
      const note = "Choose a group with the arrows, or type the name of a new one.";
      const { typed, row } = await choice(`Move ${nameOf(current())} to`, groups, titleOf, { note });
      if (typed) await apply("move", row?.path ?? typed.split(SEPARATOR));
    },
    Drop: () => apply("drop"),
  };

  function choose(option) {
    change((answer) => (answer.ratings[items[cursors.form].id] = option.value));
    moveTo("form", cursors.form + 1);
  }

  async function comment() {
    const text = await ask("Your comment", { value: draft.answer.comment });
    if (text !== null) change((answer) => (answer.comment = text));
  }

  function field(row, index) {
    const isCurrent = index === cursors.tree && side === "tree";
    const facts = [row.kind, row.unit, row.support !== null && `${row.support} reports`].filter(Boolean);
    const lines = [
      row.description,
      row.describes && `Describes ${label(row.describes)}`,
      row.values.length > 0 && `Values: ${row.values.join(", ")}`,
      row.terms.length > 0 && `Terms: ${row.terms.join(", ")}`,
    ];
    const buttons = Object.entries(actions)
      .filter(([name]) => !(row.is_group && name === "Merge"))
      .map(([name, onclick]) => h("button.option", { onclick }, name));
    const element = h(
      `div.field.${row.is_group ? "group" : ""}.${isCurrent ? "current" : ""}`,
      { onclick: () => isCurrent || moveTo("tree", index) },
      h("span.name", {}, nameOf(row)),
      !row.is_group && h("span.faint", {}, facts.join(" · ")),
      isCurrent && [lines.filter(Boolean).map((line) => h("div.detail", {}, line)), h("div.options", {}, buttons)],
    );
    element.style.marginLeft = `${20 * (row.path.length - 1)}px`;
    return element;
  }

  async function catchUp() {
    const { edits } = draft.answer;
    if (JSON.stringify(edits) === outline.edits) return;
    const fresh = await outlineOf(edits);
    if (fresh.edits !== JSON.stringify(draft.answer.edits)) return;
    outline = fresh;
    draw();
  }

  function draw() {
    cursors.tree = clamp(cursors.tree, 0, outline.rows.length - 1);
    cursors.form = clamp(cursors.form, 0, items.length - 1);
    const fields = outline.rows.filter((row) => !row.is_group).length;
    fill(tree, h("h2", {}, `Fields: ${fields} · your edits: ${draft.answer.edits.length}`), outline.rows.map(field));
    const rows = questions().map((question, at) =>
      questionRow(question, side === "form" && at === cursors.form, (option) => {
        cursors.form = at;
        choose(option);
      }),
    );
    const scale = [setup.options[0], setup.options.at(-1)].map((one) => `${one.key}: ${one.label}.`).join(" ");
    const section = (dimension) => [h("h2", {}, dimension.title), dimension.items.map((item) => rows[items.indexOf(item)])];
    fill(
      form,
      h("p.faint", {}, `Rate the template as the run made it, before your edits. ${scale}`),
      setup.dimensions.map(section),
      h("button.link", { onclick: comment }, draft.answer.comment ? `Your comment: ${draft.answer.comment}` : "Add a comment"),
    );
    reveal({ tree, form }[side].querySelector(".current"));
  }

  const onTree = (action) => () => (side === "tree" ? action() : moveTo("tree"));

  return {
    element: h("div.split", {}, tree, form),
    draw() {
      draw();
      catchUp();
    },
    export: "Save schema",
    unanswered: () => questions().filter(isOpen).length,
    keys: [
      { keys: ["ArrowLeft", "ArrowRight"], shown: ["←", "→"], help: "fields or questions", run: (key) => moveTo(key === "ArrowLeft" ? "tree" : "form") },
      arrows((step) => moveTo(side, cursors[side] + step), "row"),
      { keys: ["r"], help: "rename", run: onTree(actions.Rename) },
      { keys: ["m"], help: "merge", run: onTree(actions.Merge) },
      { keys: ["g"], help: "move to group", run: onTree(actions.Move) },
      { keys: ["d", "Delete"], shown: ["d"], help: "drop", run: onTree(actions.Drop) },
      numberKeys(() => (side === "form" ? questions()[cursors.form] : null), choose, ["1–5"]),
      { keys: ["t"], help: "comment", run: comment },
    ],
  };
}
