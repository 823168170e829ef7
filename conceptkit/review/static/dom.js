// Building elements. Strings only ever become text nodes, so a report cannot become markup.

/** h("button.primary", { onclick }, "Save"). Children that are null or false are left out. */
export function h(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "list") element.setAttribute(name, value);
    else element[name] = value;
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

const KEY_CAPS = { ArrowLeft: "←", ArrowRight: "→", "-": "−" };

/**
 * A button, which its `keys` press too. This is the only way to bind a key, so each has a visible control.
 * With `repeats`, a key may be held down and quick clicks all count.
 */
export function button(text, onclick, { keys = "", style = "", repeats = false, ...properties } = {}) {
  const cap = KEY_CAPS[keys] ?? keys.split(" ")[0];
  const shown = keys && h("kbd", { "aria-hidden": true }, cap.length === 1 ? cap.toUpperCase() : cap);
  const element = h(`button.${style}`, { type: "button", onclick, ...properties }, text, shown);
  if (keys) element.dataset.keys = keys;
  element.toggleAttribute("data-repeats", repeats);
  return element;
}

export const byId = (id) => document.getElementById(id);
export const label = (name) => name.replaceAll("_", " ");
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** Never 0% or 100%, which no model can promise. */
export function percent(probability) {
  if (probability < 0.005) return "<1%";
  return probability >= 0.995 ? ">99%" : `${Math.round(100 * probability)}%`;
}

/** A status as a radiologist says it. `setup.words` has those that differ from its name. */
export const statusWord = (setup, concept, status) =>
  (Object.hasOwn(setup.words, concept) && setup.words[concept][status]) || status.replace("unmentioned", "not mentioned");

export const statusPill = (setup, concept, status) => h(`span.pill.${status}`, {}, statusWord(setup, concept, status));
export const count = (number, thing) => `${number.toLocaleString("en")} ${thing}${number === 1 ? "" : "s"}`;

export function reveal(element) {
  element?.scrollIntoView({ block: "nearest" });
}

let timer;

export function tell(text) {
  const message = fill(byId("message"), text);
  message.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (message.hidden = true), 6000);
}
