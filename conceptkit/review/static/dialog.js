// Asking for one line of text, and showing a result.

import { byId, fill, h } from "./dom.js";

function open(title, ...content) {
  const dialog = h("dialog", { "aria-label": title }, h("h2", {}, title), content);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

function close(dialog) {
  dialog.close();
  dialog.remove();
  byId("view").focus();
}

/**
 * Resolves to the text, or to null after Escape. Typing narrows `choices`, and the arrows move among them.
 * With `strict`, only a choice will do and the best match is taken; otherwise new text is welcome.
 */
export function ask(title, { value = "", note = "", choices = [], strict = false, maxLength = 5000 } = {}) {
  return new Promise((resolve) => {
    const input = h("input", { value, maxLength, "aria-label": title, autocomplete: "off" });
    const list = h("ul.choices");
    let matches = choices;
    let cursor = strict ? 0 : -1;

    const end = (text) => {
      close(dialog);
      resolve(text);
    };
    const accept = () => {
      if (cursor >= 0 && matches.length) end(matches[cursor]);
      else if (!strict) end(input.value.trim());
    };
    const draw = () => {
      const row = (choice, at) => h(`li.${at === cursor ? "current" : ""}`, { onclick: () => end(choice) }, choice);
      fill(list, matches.map(row)).children[cursor]?.scrollIntoView({ block: "nearest" });
    };
    input.oninput = () => {
      const typed = input.value.trim().toLowerCase();
      const place = (choice) => choice.toLowerCase().indexOf(typed);
      matches = choices.filter((choice) => place(choice) >= 0);
      matches.sort((one, other) => place(one) - place(other) || one.length - other.length);
      cursor = strict ? 0 : -1;
      draw();
    };
    input.onkeydown = (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.isComposing || !(step || event.key === "Enter")) return;
      event.preventDefault();
      event.stopPropagation();
      if (!step) return accept();
      cursor = Math.max(strict ? 0 : -1, Math.min(matches.length - 1, cursor + step));
      draw();
    };
    const buttons = h(
      "p.buttons",
      {},
      h("button", { onclick: () => end(null) }, "Cancel"),
      h("button.primary", { onclick: accept }, "OK"),
    );
    const dialog = open(title, note && h("p.faint", {}, note), input, list, buttons);
    dialog.oncancel = () => end(null);
    input.select();
    draw();
  });
}

export function show(title, ...content) {
  const button = h("button.primary", { onclick: () => close(dialog) }, "Close");
  const dialog = open(title, content, h("p.buttons", {}, button));
  dialog.oncancel = () => close(dialog);
}
