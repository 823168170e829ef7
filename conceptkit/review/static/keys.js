// Keys and clicks. A key presses the visible button that names it, and a double click is one action.

import { byId } from "./dom.js";

let pending = 0;
let queue = Promise.resolve();
// Keys that were pressed during work that leaves the reader where they expect to be.
let held = null;

/**
 * Do `work` after all earlier work. Meanwhile the case takes no keys or clicks, since they would answer for
 * one that nobody has seen. With `keepsKeys`, keys are pressed afterwards.
 */
export async function exclusively(work, { keepsKeys = false } = {}) {
  pending += 1;
  if (keepsKeys) held ??= [];
  byId("case").ariaBusy = true;
  const result = queue.then(work).finally(() => {
    pending -= 1;
    byId("case").ariaBusy = pending > 0;
    const keys = pending ? [] : (held ?? []);
    if (!pending) held = null;
    for (const key of keys) press(key);
  });
  // The caller gets a promise of its own, being async, so a failure that it ignores is still reported.
  queue = result.catch(() => {});
  return result;
}

const buttonFor = (key) =>
  [...document.querySelectorAll("[data-keys]")].find((one) => one.dataset.keys.split(" ").includes(key) && one.checkVisibility());

function press(key) {
  if (pending && key !== "/") held?.push(key);
  else if (!document.querySelector("dialog")) buttonFor(key)?.click();
}

function nameOf(event) {
  if (event.key === " ") return "Space";
  // On a French keyboard the digits need Shift.
  if (/^Digit\d$/.test(event.code) && !event.shiftKey) return event.code.at(-1);
  if (event.key.length === 1) return event.key.toLowerCase();
  return (event.shiftKey ? "Shift+" : "") + event.key;
}

addEventListener("keydown", (event) => {
  const key = nameOf(event);
  const isUndo = key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
  if ((!isUndo && (event.ctrlKey || event.metaKey || event.altKey)) || document.querySelector("dialog")) return;
  if (event.target.matches("input, select")) {
    if (key === "Escape") byId("view").focus();
    if (event.target.type !== "range" || key.startsWith("Arrow")) return;
  }
  if (event.target.matches("button, a, summary") && (key === "Enter" || key === "Space")) return;
  const target = buttonFor(key);
  if (target) event.preventDefault();
  // A key held down must not answer for cases that nobody has seen.
  if (!event.repeat || target?.hasAttribute("data-repeats")) press(key);
});

// What lies under the pointer at the second click is another row, or another case.
addEventListener(
  "click",
  (event) => {
    const isRepeated = event.detail > 1 && !event.target.closest("[data-repeats], input, select, summary");
    if (isRepeated || (pending && event.isTrusted && event.target.closest("#case"))) event.stopPropagation();
  },
  { capture: true },
);

// A clicked button does not keep the focus, or Enter would press it again. Nor does it undo a selection.
addEventListener("mousedown", (event) => {
  if (!event.target.closest("button") || event.target.closest("dialog")) return;
  event.preventDefault();
  byId("view").focus();
});
