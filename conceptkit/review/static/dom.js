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

export const byId = (id) => document.getElementById(id);
export const label = (name) => name.replaceAll("_", " ");
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** Never 0% or 100%, which no model can promise. */
export function percent(probability) {
  if (probability < 0.005) return "<1%";
  return probability >= 0.995 ? ">99%" : `${Math.round(100 * probability)}%`;
}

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
