// Questions answered by number keys. A question is { text, detail, options, value, set(answer, value) }.

import { h } from "./dom.js";

export const isOpen = (question) => question.value === undefined || question.value === null;

/** `choose(option)` is called on a click. */
export function questionRow(question, isCurrent, choose) {
  const button = (option) =>
    h(
      "button.option",
      { "aria-pressed": option.value === question.value, title: option.hint ?? option.label, onclick: () => choose(option) },
      h("kbd", {}, option.key),
      !question.terse && option.label,
    );
  const hints = isCurrent ? question.options.filter((option) => option.hint) : [];
  return h(
    `div.question.${isCurrent ? "current" : ""}`,
    { role: "group", "aria-label": question.text },
    h("div.asked", {}, question.text, question.detail && h("div.detail", {}, question.detail)),
    h("div.options", {}, question.options.map(button)),
    hints.length > 0 && h("dl.hints", {}, hints.map((one) => [h("dt", {}, one.label), h("dd", {}, one.hint)])),
  );
}

/** The binding that answers `current()` by its options' keys. */
export function numberKeys(current, choose, shown) {
  return {
    keys: ["1", "2", "3", "4", "5"],
    shown,
    help: "answer",
    run(key) {
      const option = current()?.options.find((one) => one.key === key);
      if (option) choose(option);
    },
  };
}
