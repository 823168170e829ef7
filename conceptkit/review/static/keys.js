// The keyboard. A binding is { keys, run(key), help, shown, repeats }; those with `help` are listed at the foot.

import { byId, fill, h } from "./dom.js";

let bindings = [];

export function bind(list) {
  bindings = list;
  const listed = list.filter((binding) => binding.help);
  if (!listed.length) return;
  const caps = ({ keys, shown }) => (shown ?? keys).map((key) => h("kbd", {}, key.length > 1 ? key : key.toUpperCase()));
  fill(byId("keys"), listed.map((binding) => h("span", {}, caps(binding), binding.help)));
}

function nameOf(event) {
  if (event.key === " ") return "Space";
  // On a French keyboard the digits need Shift.
  if (/^Digit\d$/.test(event.code) && !event.shiftKey) return event.code.at(-1);
  if (event.key.length === 1) return event.key.toLowerCase();
  return (event.shiftKey ? "Shift+" : "") + event.key;
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog")) return;
  if (event.target.matches("input, select")) {
    if (event.key === "Escape") byId("view").focus();
    return;
  }
  const key = nameOf(event);
  const presses = event.target.matches("button") && (key === "Enter" || key === "Space");
  const binding = bindings.find(({ keys }) => keys.includes(key));
  if (!binding || presses) return;
  event.preventDefault();
  // A key held down must not answer for cases that nobody has seen.
  if (!event.repeat || binding.repeats) binding.run(key);
});

// A click leaves the focus where it is, so that Enter does not press the same button again.
addEventListener("mousedown", (event) => {
  if (event.target.closest("button") && !event.target.closest("dialog")) event.preventDefault();
});

export const arrows = (move, help) => ({
  keys: ["ArrowUp", "ArrowDown"],
  shown: ["↑", "↓"],
  help,
  repeats: true,
  run: (key) => move(key === "ArrowUp" ? -1 : 1),
});
