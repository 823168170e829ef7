// The frame around the views: who is reading, which list and case are open, and the way between them.

import { differenceList, showAgreement } from "./agreement.js";
import { Refusal, request, token } from "./api.js";
import { drawCases, drawFilter, showFilter, stateOf } from "./cases.js";
import { ask, confirm, show } from "./dialog.js";
import { button, byId, count, fill, h, tell } from "./dom.js";
import { Draft, outbox } from "./draft.js";
import { exclusively } from "./keys.js";
import { askOverlays, imagePath } from "./viewer.js";
import { disagreements } from "./views/disagreements.js";
import { explanations } from "./views/explanations.js";
import { findings } from "./views/findings.js";
import { predictions } from "./views/predictions.js";
import { templates } from "./views/templates.js";

// Each builds a panel: { element, draw(), pointAt(otherAnswer), unanswered(), actions, confirm }.
const VIEWS = { findings, predictions, explanations, disagreements, templates };
const PAGES = { "report.html": "Report", "cases.html": "Example cases" };
const PREPARE_MS = 300;

// Whatever the server refuses is told to the reader, wherever it was asked.
addEventListener("unhandledrejection", (event) => {
  tell(event.reason.message);
  if (event.reason instanceof Refusal) event.preventDefault();
});

const run = await request("GET", "run");
// What is on the screen. It changes as a whole, once the next case has arrived.
let now = {};

const nameOf = (view) => `${view.kind}-${view.id.slice(0, 8)}`;
const list = ({ view, reader, filter }, place) => request("GET", `views/${view.id}/queue`, { reader, ...filter, ...place });
const open = (place) => exclusively(() => arrive(place));

/** The view, filter and case that an address holds after its "#". */
function placeIn(hash) {
  const { view: name, item, ...filter } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  const view = run.views.find((one) => nameOf(one) === name);
  return view ? { view, filter, item } : { view: run.views[0], filter: {} };
}

/** Open `item`, or the one a `step` from it; with neither, the first in the list that is not done. */
async function arrive({ reader = now.reader, view = now.view, filter = now.filter, item, step, replaces = false }) {
  if (!(await outbox.settled())) {
    history.replaceState(null, "", now.hash);
    return tell("This case is not saved yet, so it stays open.");
  }
  const next = { reader, view, filter: { order: Object.keys(view.queues)[0], ...filter } };
  const page = (next.page = await list(next, { item, step }));
  if (page.item !== null) {
    const path = (next.path = `views/${view.id}/items/${page.item}`);
    const { case: shown, images, ...stored } = await request("GET", path, { reader });
    if (filter.differs === "readers") next.differences = await request("GET", `${path}/differences`, { reader });
    next.draft = new Draft(path, reader, stored, drawAnswer);
    next.entry = page.entries.find((entry) => entry.item === page.item);
    next.panel = VIEWS[view.kind]({ view, shown, images, draft: next.draft, filter, write });
    if (images.length) setTimeout(prepareNext, PREPARE_MS, next);
  }
  next.hash = `#${new URLSearchParams({ view: nameOf(view), ...next.filter, ...(page.item !== null && { item: page.item }) })}`;
  if (next.hash !== location.hash) history[replaces ? "replaceState" : "pushState"](null, "", next.hash);
  if (view !== now.view) drawFilter(view, changeFilter);
  now = next;
  drawFrame();
}

/** Have the server decode and examine the next case's images while the reader looks at these. */
async function prepareNext(place) {
  const { view, reader, page, entry } = place;
  const following = page.entries[page.entries.indexOf(entry) + 1];
  if (place !== now || !following) return;
  const quietly = (asked) => asked.catch(() => null);
  const stored = await quietly(request("GET", `views/${view.id}/items/${following.item}`, { reader }));
  for (const image of stored?.images.slice(0, 2) ?? []) {
    quietly(request("GET", imagePath(view, image)));
    quietly(askOverlays(imagePath(view, image), () => place === now));
  }
}

function changeFilter(filter, control) {
  const { queues } = now.view;
  // A search is of all cases, not of the sample that happened to be open.
  const longest = Object.keys(queues).reduce((one, other) => (queues[other] > queues[one] ? other : one));
  if (control !== "order" && control !== "done" && control !== "sort" && !isFiltered() && queues[filter.order] < queues[longest]) filter.order = longest;
  return open({ filter, replaces: control === "search" && Boolean(now.filter.search) });
}

const isFiltered = () => Object.keys(now.filter).length > 1;

function undo() {
  const work = async () => {
    if (!(await outbox.settled())) return tell("Undo has to wait until your changes are saved.");
    const { item, answer } = await request("POST", `views/${now.view.id}/undo`, { reader: now.reader });
    if (item === now.page.item) {
      now.draft.load(await request("GET", now.path, { reader: now.reader }));
    } else {
      await arrive({ item });
      tell(`Undid your last step, which was in ${now.entry.name}.`);
    }
    drawAnswer();
    await now.panel.pointAt(answer);
  };
  return exclusively(work, { keepsKeys: true });
}

async function step(by) {
  const { item } = now.page;
  await open({ item, step: by });
  if (item === now.page.item && outbox.state === "saved") tell(by > 0 ? "This is the last case." : "This is the first case.");
}

function finish() {
  const unanswered = now.panel.unanswered?.() ?? 0;
  if (unanswered && !now.wasWarned && !now.draft.done) {
    now.wasWarned = true;
    return tell(`${count(unanswered, "question")} without an answer. Press Done again to leave them so.`);
  }
  byId("message").hidden = true;
  now.draft.setDone(true);
  return exclusively(async () => {
    const { item } = now.page;
    await outbox.settled();
    if (outbox.state === "refused") return;
    await arrive({ item, step: 1 });
    // From the end of the list, go back to what was skipped.
    if (item === now.page.item && now.page.done < now.page.total) await arrive({});
    if (outbox.state === "saved" && now.page.done === now.page.total) tell("Everything in this list is done and saved. See Agreement to compare with other readers.");
  });
}

/** Have the server write files, and show where they are. */
async function write(route = "export", body = undefined) {
  if (!(await outbox.settled())) return tell("Your last changes are not saved yet, so the files would lack them.");
  tell("Writing…");
  const written = await request("POST", `views/${now.view.id}/${route}`, { reader: now.reader }, body);
  byId("message").hidden = true;
  show("Written", Object.entries(written).map(([what, path]) => h("p", {}, what, h("code", {}, path))));
}

async function compare() {
  const { view, reader, filter, page } = now;
  const warning = "You have not finished this list. Seeing how others answered may sway your remaining answers.";
  if (page.done < page.total && !(await confirm("Have you finished reading?", warning, "Show agreement"))) return;
  await outbox.settled();
  if (!(await showAgreement(await request("GET", `views/${view.id}/agreement`, { reader })))) return;
  await changeFilter({ order: filter.order, differs: "readers", sort: "readers" }, "differs");
}

const showCases = (isShown) => byId("cases").classList.toggle("shown", isShown);

function find() {
  showCases(true);
  [...document.querySelectorAll("[type=search]")].find((input) => input.checkVisibility()).select();
}

function tab(view, at) {
  const isRepeated = run.views.some((other) => other !== view && other.kind === view.kind);
  const isNext = at === (run.views.indexOf(now.view) + 1) % run.views.length && view !== now.view;
  const title = [view.kind[0].toUpperCase() + view.kind.slice(1), isRepeated && h("small", {}, view.stage)];
  const visit = () => open({ ...placeIn(sessionStorage.getItem(view.id) ?? ""), view });
  return button(title, visit, { keys: isNext ? "w" : "", "aria-current": view === now.view });
}

function drawFrame() {
  const { reader, view, entry, panel, hash, differences = [] } = now;
  for (const [key, value] of Object.entries({ reader, place: hash, [view.id]: hash })) sessionStorage.setItem(key, value);
  const link = (name) => h("a", { href: `/pages/${token}/${name}` }, PAGES[name.split("/").at(-1)]);
  const isList = view.kind !== "templates";
  byId("cases").hidden = !isList;
  fill(byId("reader"), reader);
  fill(byId("tabs"), run.views.map(tab));
  const warn = () => show("What limits this run's results", run.warnings.map((line) => h("p", {}, line)));
  fill(byId("pages"), run.warnings.length > 0 && button(count(run.warnings.length, "warning"), warn, { style: "option.uncertain" }), view.pages.map(link));
  fill(byId("notices"), [...run.notices, ...view.notices].map((notice) => h("p", {}, notice)));
  fill(byId("differences"), differenceList(differences));
  fill(byId("title"), entry?.name).title = entry?.name ?? "";
  fill(
    byId("moves"),
    button("Find", find, { keys: "/", title: "Search and filter" }),
    isList && entry && [button("Previous", () => step(-1), { keys: "p", repeats: true }), button("Next", () => step(1), { keys: "n", repeats: true })],
  );
  fill(byId("view"), panel?.element ?? h("p.empty", {}, "No case matches. ", button("Clear filter", clearFilter)));
  if (!byId("filter").contains(document.activeElement)) byId("view").focus();
  showFilter(now.filter);
  drawList();
  drawAnswer();
}

const clearFilter = () => open({ filter: { order: now.filter.order }, item: now.page.item });

function drawList() {
  const place = now;
  const pick = (item) => {
    showCases(false);
    return open({ item });
  };
  drawCases(now.view, now.page, { open: pick, more: (start) => list(place, { item: place.page.item, start }), clear: isFiltered() && clearFilter });
}

function drawAnswer() {
  const { draft, panel, page, entry } = now;
  const done = draft?.isBegun ? draft.done : null;
  if (entry && done !== entry.done) {
    page.done = Math.max(0, Math.min(page.total, page.done + Boolean(done) - Boolean(entry.done)));
    entry.done = done;
    drawList();
  }
  Object.assign(byId("state"), { className: `pill ${stateOf(done)}`, textContent: stateOf(done), hidden: !entry });
  fill(
    byId("actions"),
    button("Undo", undo, { keys: "z", repeats: true }),
    button("Agreement", compare),
    panel?.actions?.(),
    done && button("Reopen", () => draft.setDone(false)),
    panel && button(done ? "Go on" : (panel.confirm ?? "Done"), finish, { keys: "Enter", style: "primary" }),
  );
  panel?.draw();
}

async function askReader() {
  const { readers } = await request("GET", "run");
  const note = "Your answers are saved under this name. You see those of other readers only if you ask to compare.";
  const name = await ask("Who is reading?", { note, earlier: readers, maxLength: 40 });
  return name && (await request("POST", "readers", {}, { name })).name;
}

byId("reader").onclick = async () => {
  const reader = await askReader();
  if (reader) await open({ reader });
};
byId("view").addEventListener("pointerdown", () => showCases(false));
addEventListener("popstate", () => open({ ...placeIn(location.hash), replaces: true }));
outbox.onrefusal = (error) => {
  show("Your last change was not saved", h("p", {}, error.message), h("p", {}, "The case is shown as it is stored."));
  if (now.page) open({ item: now.page.item });
};

fill(byId("run"), run.name);
byId("saved").title = run.file;
byId("synthetic").hidden = !run.synthetic;
await outbox.drain();
let reader = run.readers.find((name) => name === sessionStorage.getItem("reader"));
while (!reader) reader = await askReader().catch((error) => tell(error.message));
const start = placeIn(location.hash || (sessionStorage.getItem("place") ?? ""));
// An address from an earlier run may name a list or a concept that this one lacks.
await open({ ...start, reader, replaces: true }).catch(() => open({ view: start.view, filter: {}, reader, replaces: true }));
