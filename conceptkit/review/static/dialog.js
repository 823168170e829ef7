// Asking for a line of text or a choice, and showing a result.

import { button, byId, fill, h, reveal } from "./dom.js";

/** `build(end)` gives the content. Resolves to what `end` is called with, or to null after Escape. */
export function modal(title, build) {
  const { promise, resolve } = Promise.withResolvers();
  const dialog = h("dialog", { "aria-label": title, oncancel: () => end(null) });
  function end(result) {
    if (!dialog.isConnected) return;
    dialog.close();
    dialog.remove();
    byId("view").focus();
    resolve(result);
  }
  document.body.append(fill(dialog, h("h2", {}, title), build(end)));
  dialog.showModal();
  dialog.querySelector("input:not([type])")?.select();
  return promise;
}

export const buttons = (end, text, accept) =>
  h("p.buttons", {}, button("Cancel", () => end(null)), button(text, accept, { style: "primary" }));

export const show = (title, ...content) =>
  modal(title, (end) => [content, h("p.buttons", {}, button("Close", () => end(null), { style: "primary", autofocus: true }))]);

export const confirm = (title, text, action) => modal(title, (end) => [h("p", {}, text), buttons(end, action, () => end(true))]);

/** Resolves to what the promise `work` gives, or to null if the reader cancels first. */
export async function waitFor(title, text, work) {
  const ended = await modal(title, (end) => {
    work.then(() => end(true), () => end(true));
    return [h("p", {}, text), h("progress"), h("p.buttons", {}, button("Cancel", () => end(null)))];
  });
  return ended && work;
}

function onKeys(handlers) {
  return (event) => {
    if (event.isComposing || !handlers[event.key]) return;
    event.preventDefault();
    event.stopPropagation();
    handlers[event.key]();
  };
}

/** Resolves to a line of text. `earlier` are answers that can be given again by a click. */
export function ask(title, { value = "", note = "", earlier = [], maxLength = 5000 } = {}) {
  return modal(title, (end) => {
    const accept = () => end(input.value.trim());
    const input = h("input", { value, maxLength, "aria-label": title, autocomplete: "off", onkeydown: onKeys({ Enter: accept }) });
    const again = h("p.options", {}, earlier.map((text) => button(text, () => end(text))));
    return [note && h("p.faint", {}, note), input, again, buttons(end, "OK", accept)];
  });
}

/** How well a choice fits what was typed; lower is better. Its own text counts before its `terms`. */
function fit(choice, typed) {
  const words = typed.split(/\s+/);
  const starts = (part, word) => part.startsWith(word) || (part.endsWith("*") && word.startsWith(part.slice(0, -1)));
  const ranked = [choice.text, ...(choice.terms ?? [])].map((term, at) => {
    const text = term.toLowerCase();
    const parts = text.split(/[\s|+/]+/);
    const grade = text === typed ? 0 : words.every((word) => parts.some((part) => starts(part, word))) ? 2 : text.includes(typed) ? 4 : Infinity;
    return { choice, term: at ? term : "", rank: grade + Math.sign(at) + text.length / 10_000 };
  });
  return ranked.reduce((one, other) => (other.rank < one.rank ? other : one));
}

/**
 * Resolves to the `value` of one of `choices`, each { text, value, terms }. Nothing is chosen until the reader
 * types, clicks or presses an arrow. `create(typed)` gives one more choice, which comes last.
 */
export function choose(title, choices, { note = "", create } = {}) {
  return modal(title, (end) => {
    const list = h("ul.choices", { role: "listbox", "aria-label": title });
    const hint = h("p.problem", { role: "alert" });
    let matches = choices.map((choice) => ({ choice }));
    let cursor = -1;

    function accept() {
      if (matches[cursor]) end(matches[cursor].choice.value);
      else fill(hint, matches.length ? "Choose one from the list." : "Nothing matches. Try another word.");
    }
    function draw(at) {
      cursor = Math.min(at, matches.length - 1);
      const row = ({ choice, term }, index) =>
        h("li", { role: "option", "aria-selected": index === cursor, onclick: () => end(choice.value) }, choice.text, term && h("small", {}, term));
      reveal(fill(list, matches.map(row)).children[cursor]);
    }
    function narrow() {
      const typed = input.value.trim();
      matches = choices.map((choice) => (typed ? fit(choice, typed.toLowerCase()) : { choice, rank: 0 }));
      matches = matches.filter(({ rank }) => rank < Infinity).sort((one, other) => one.rank - other.rank);
      if (create && typed && !(matches[0]?.rank < 1)) matches.push({ choice: create(typed) });
      fill(hint);
      draw(typed ? 0 : -1);
    }
    const onkeydown = onKeys({ Enter: accept, ArrowDown: () => draw(cursor + 1), ArrowUp: () => draw(Math.max(0, cursor - 1)) });
    const input = h("input", { "aria-label": title, placeholder: "Type to search", autocomplete: "off", oninput: narrow, onkeydown });
    draw(-1);
    return [note && h("p.faint", {}, note), input, list, hint, buttons(end, "OK", accept)];
  });
}
