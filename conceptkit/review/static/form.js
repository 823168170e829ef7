// Questions about a case, one of which is current and answered by the number keys.
// A question is { path, text, detail, options }; `path` leads to its value in the answer.

import { ask } from "./dialog.js";
import { button, clamp, h } from "./dom.js";

const own = (object, name) => (object && Object.hasOwn(object, name) ? object[name] : null);
const valueIn = (answer, { path }) => path.reduce(own, answer);
const isSame = (one, other) => JSON.stringify(one?.path) === JSON.stringify(other?.path);

export function put(answer, { path }, value) {
  const parent = path.slice(0, -1).reduce((object, name) => (object[name] = own(object, name) ?? {}), answer);
  if (value === null) delete parent[path.at(-1)];
  else parent[path.at(-1)] = value;
}

export class Form {
  #current;

  /** `list()` gives the questions, which may depend on the answers. `draw()` is called when another becomes current. */
  constructor(draft, list, draw, isPreferred = () => false) {
    Object.assign(this, { draft, list, draw });
    this.#current = list().find(isPreferred) ?? this.open[0];
  }

  valueOf = (question) => valueIn(this.draft.answer, question);

  get open() {
    return this.list().filter((question) => this.valueOf(question) === null);
  }

  get current() {
    const all = this.list();
    // If it is no longer asked, its place goes to one about the same concept.
    const near = (question) => question.path[1] === this.#current?.path[1];
    return all.find((question) => isSame(question, this.#current)) ?? all.findLast(near) ?? all[0];
  }

  moveTo(question) {
    this.#current = question ?? this.#current;
    this.draw();
  }

  move(by, from = this.current) {
    const all = this.list();
    this.moveTo(all[clamp(all.findIndex((question) => isSame(question, from)) + by, 0, all.length - 1)]);
  }

  /** Go to the question on which another version of the answer differs, and say whether there is one. */
  pointAt(other) {
    const differing = this.list().find((question) => valueIn(other, question) !== this.valueOf(question));
    this.moveTo(differing);
    return Boolean(differing);
  }

  row(question, { isActive = true } = {}) {
    const isCurrent = isActive && isSame(question, this.current);
    const value = this.valueOf(question);
    const set = (given) => (event) => {
      event.stopPropagation();
      this.draft.change((answer) => put(answer, question, given));
      this.move(given === null ? 0 : 1, question);
    };
    const option = (one) =>
      button(question.terse ? one.key : one.label, set(one.value), {
        keys: isCurrent ? one.key : "",
        style: question.terse ? "option.terse" : "option",
        "aria-pressed": one.value === value,
        title: one.hint ?? one.label,
        disabled: question.isWaiting,
      });
    const clear = value !== null && button("Clear", set(null), { keys: isCurrent ? "0 Delete" : "", style: "option.clear" });
    const hints = isCurrent ? question.options.filter((one) => one.hint) : [];
    return h(
      `div.question.${isCurrent ? "current" : ""}.${question.terse ? "scale" : ""}`,
      { role: "group", "aria-label": question.name ?? question.text, onclick: () => isCurrent || this.moveTo(question) },
      h("div.asked", {}, question.text, question.detail && h("div.detail", {}, question.detail)),
      h("div.options", {}, question.options.map(option), clear),
      hints.length > 0 && h("dl.hints", {}, hints.map((one) => [h("dt", {}, one.label), h("dd", {}, one.hint)])),
      question.reference,
    );
  }

  /** The button for a line of the reader's own, at `path`. */
  freeText(invitation, title, path = ["comment"], keys = "t") {
    const value = this.valueOf({ path }) ?? "";
    const write = async () => {
      const text = await ask(title, { value });
      if (text !== null) this.draft.change((answer) => put(answer, { path }, text || null));
    };
    return button(value ? `${title}: ${value}` : invitation, write, { keys, style: "link" });
  }
}

/** Two buttons that call `move(-1)` and `move(1)`. */
export function stepper(what, move, [back, on] = ["ArrowUp", "ArrowDown"]) {
  const step = (by, keys, glyph, name) =>
    button(glyph, () => move(by), { keys, title: `${name} (key: ${keys.replace("Arrow", "")})`, "aria-label": name, style: "option.terse", repeats: true });
  const glyphs = back === "ArrowUp" ? "↑↓" : "←→";
  return h("span.stepper", {}, what, step(-1, back, glyphs[0], `${what}: previous`), step(1, on, glyphs[1], `${what}: next`));
}

/** The head of a pane, which stays in view. */
export const toolbar = (title, ...controls) => h("div.toolbar", {}, h("h2", {}, title), controls);
