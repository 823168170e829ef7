// How far a reader agrees with the others, in plain words.

import { button, count, h, label } from "./dom.js";
import { modal } from "./dialog.js";

/** Resolves to true if the reader wants to see the cases on which they differ. */
export function showAgreement({ questions, cases }) {
  const sentence = ({ question, same, count: asked, strength, kappa }) =>
    h(
      "li",
      {},
      h("div.faint", {}, question),
      `You gave the same answer in ${same.toLocaleString("en")} of ${asked.toLocaleString("en")} (${Math.round((100 * same) / asked)}%).`,
      strength && ` Allowing for chance, that is ${strength} agreement (kappa ${kappa.toFixed(2)}).`,
    );
  const readers = [...Map.groupBy(questions, ({ reader }) => reader)];
  return modal("Your agreement with other readers", (end) => [
    readers.map(([reader, own]) => [h("h3", {}, `You and ${reader}`), h("ul.plain", {}, own.map(sentence))]),
    h("p.faint", {}, readers.length ? "Only cases that both of you have marked done are compared." : "No other reader has yet finished a case that you have finished."),
    h(
      "p.buttons",
      {},
      button("Close", () => end(null)),
      cases > 0 && button(`See the ${count(cases, "case")} where you differ`, () => end(true), { style: "primary" }),
    ),
  ]);
}

export const differenceList = (pairs) =>
  pairs.map(({ reader, question, concept, mine, theirs }) =>
    h("p", {}, concept && h("b", {}, `${label(concept)} · `), `${question} You: `, h("b", {}, mine), `. ${reader}: `, h("b", {}, theirs), "."),
  );
