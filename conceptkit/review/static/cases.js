// The list of cases beside the view, and its filter.

import { button, byId, count, fill, h, label, percent, statusWord } from "./dom.js";

const TYPING_MS = 300;
const STATUSES = { present: "present or abnormal", uncertain: "uncertain", absent: "absent or normal" };

export const stateOf = (done) => (done === null ? "new" : done ? "done" : "begun");

/** The controls for a view's filter. `apply(filter)` hears every change. */
export function drawFilter(view, apply) {
  const { probability, model, text } = view.offers;
  const select = (name, title, options) => {
    const offered = Object.entries(options).filter(([, shown]) => shown);
    return h("select", { name, "aria-label": title, title }, offered.map(([value, shown]) => h("option", { value }, shown)));
  };
  const named = (names, shown) => Object.fromEntries(names.map((name) => [name, shown(name)]));
  const limit = (name, title, placeholder) => h("input", { name, "aria-label": title, placeholder, type: "number", min: 0, max: 100, step: "any" });
  const form = fill(
    byId("filter"),
    h("input", { id: "find", name: "search", type: "search", autocomplete: "off", "aria-label": "Search", placeholder: text ? "Search reports and ids" : "Find a case by its name" }),
    select("order", "List", named(Object.keys(view.queues), (title) => `${title} (${view.queues[title].toLocaleString("en")})`)),
    select("concept", "Concept", { "": "Any concept", ...named(view.concepts, label) }),
    select("status", "Status", { "": "Any status", ...STATUSES, unmentioned: view.kind === "findings" && "not mentioned" }),
    select("differs", "Disagreement", { "": "Agreed or not", model: model && "Model against report", readers: "Readers differ" }),
    select("done", "Done or not", { "": "Done or not", no: "Not done", yes: "Done" }),
    probability && h("div.limits", {}, "Probability", limit("lowest", "Lowest probability", "0"), "to", limit("highest", "Highest probability", "100"), "%"),
    select("sort", "Sort", {
      "": "Sort: as listed",
      status: "Sort: present first",
      probable: probability && "Sort: most probable first",
      improbable: probability && "Sort: least probable first",
      model: model && "Sort: model most against report",
      readers: "Sort: readers differ most",
      concept: "Sort: by concept",
      done: "Sort: not done first",
    }),
  );
  let timer;
  function submit({ target }) {
    clearTimeout(timer);
    const filter = Object.fromEntries([...new FormData(form)].filter(([, value]) => value));
    // What the reader has just asked for comes first.
    const isOpenSort = !filter.sort || filter.sort === "status";
    if (target.name === "concept" && filter.concept) filter.sort ??= "status";
    if (target.name === "differs" && filter.differs && isOpenSort) filter.sort = filter.differs;
    return apply(filter, target.name);
  }
  form.oninput = (event) => {
    clearTimeout(timer);
    if (event.target.matches("select")) submit(event);
    else timer = setTimeout(submit, TYPING_MS, event);
  };
  form.onsubmit = (event) => event.preventDefault();
  form.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
    event.stopPropagation();
    submit(event);
    byId("view").focus();
  };
}

export function showFilter(filter) {
  for (const control of byId("filter").elements) {
    // What is being typed may be ahead of the list.
    if (control !== document.activeElement || !control.matches("input")) control.value = filter[control.name] ?? "";
    control.classList.toggle("set", control.name !== "order" && Boolean(control.value));
  }
}

/** `open(item)` opens a case, and `more(start)` fetches the entries from a place on. */
export function drawCases(view, page, { open, more, clear }) {
  const finding = ({ concept, status, probability, is_disputed }) => {
    const word = statusWord(view.setup, concept, status);
    const chance = probability !== null && percent(probability);
    const of = status === "absent" && ` ${statusWord(view.setup, concept, "present")}`;
    // Findings are the report's. Elsewhere the status is the model's own.
    if (view.kind === "findings") return h(`span.${status}`, {}, label(concept), word !== "present" && `: ${word}`, chance && ` (model ${chance})`);
    return h(`span.${status}`, {}, label(concept), is_disputed ? `: model says ${word},` : word !== "present" && `: ${word}`, ` ${chance}`, of);
  };
  const entry = ({ item, name, done, concepts, more, snippet }) =>
    button(
      [h("b", {}, name), h("span.about", {}, concepts.map(finding), more > 0 && h("span", {}, `+${more}`)), snippet && h("q", {}, snippet)],
      () => open(item),
      { style: `entry.${stateOf(done)}`, "aria-current": item === page.item },
    );
  function draw() {
    const [first, last] = [page.start, page.start + page.entries.length];
    const later = page.has_more && button("Show more", () => extend(last), { style: "link" });
    fill(byId("entries"), first > 0 && button("Show earlier", () => extend(Math.max(0, first - 50)), { style: "link" }), page.entries.map(entry), later);
    if (later) new IntersectionObserver(([seen]) => seen.isIntersecting && later.click()).observe(later);
  }
  let isFetching = false;
  async function extend(start) {
    if (isFetching) return;
    isFetching = true;
    const { entries, has_more } = await more(start).finally(() => (isFetching = false));
    if (byId("entries").page !== page) return;
    if (start < page.start) Object.assign(page, { entries: [...entries.slice(0, page.start - start), ...page.entries], start });
    else Object.assign(page, { entries: [...page.entries, ...entries], has_more });
    draw();
  }
  byId("entries").page = page;
  Object.assign(byId("progress"), { max: page.total || 1, value: page.done });
  fill(byId("count"), `${page.done.toLocaleString("en")} of ${count(page.total, "case")} done`, clear && button("Clear filter", clear, { style: "link" }));
  draw();
  byId("entries").querySelector("[aria-current=true]")?.scrollIntoView({ block: "center" });
}
