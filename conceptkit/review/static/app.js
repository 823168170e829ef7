// The frame around the four views: who is reading, which case is open, and whether it is saved.

import { Refusal, request } from "./api.js";
import { ask, show } from "./dialog.js";
import { byId, fill, h, tell } from "./dom.js";
import { Draft } from "./draft.js";
import { explanations } from "./explanations.js";
import { findings } from "./findings.js";
import { bind } from "./keys.js";
import { predictions } from "./predictions.js";
import { drawQueue, stateOf } from "./queue.js";
import { templates } from "./templates.js";

const VIEWS = { findings, predictions, explanations, templates };
const SAVING = { saved: "All saved", saving: "Saving…", failing: "NOT SAVED, retrying", refused: "Not saved" };

// Whatever the server refuses is told to the reader, wherever it was asked.
addEventListener("unhandledrejection", (event) => {
  tell(event.reason.message);
  if (event.reason instanceof Refusal) event.preventDefault();
});

const run = await request("GET", "run");
// What is on the screen. It changes as a whole, once the next case has arrived.
let now = null;
let isMoving = false;
let isFailing = false;

const itemPath = (view, item) => `views/${view.id}/items/${item}`;

function report(state, error) {
  isFailing = state === "failing";
  Object.assign(byId("saved"), { className: state, textContent: SAVING[state], title: error?.message ?? run.file });
  if (isFailing) tell(`${error.message} Keep this page open: it tries again.`);
  if (state === "refused") {
    show("Your last change was not saved", h("p", {}, error.message), h("p", {}, "The case is shown as it is stored."));
    open({ position: now.page.position }, true);
  }
}

/** Open a `position` or the case to `find`; with neither, the first one that is not done. */
async function open({ reader = now.reader, view = now.view, order, ...place }, isReload = false) {
  if (isFailing) return tell("This case is not saved yet, so it stays open.");
  if (isMoving && !isReload) return;
  isMoving = true;
  bind([]);
  try {
    await now?.draft.settled();
    if (now?.draft.wasRefused && !isReload) return;
    order ??= view === now?.view ? now.order : (sessionStorage.getItem(view.id) ?? view.queues[0]);
    const page = await request("GET", `views/${view.id}/queue`, { reader, order, ...place });
    const entry = page.entries.find(({ position }) => position === page.position);
    const path = itemPath(view, entry.item);
    const stored = await request("GET", path, { reader });
    const draft = new Draft(path, reader, stored, report);
    const change = (edit) => {
      draft.change(edit);
      drawAnswer();
    };
    const panel = VIEWS[view.kind]({ setup: view.setup, shown: stored.case, draft, change, path });
    now = { reader, view, order, page, entry, draft, panel, wasWarned: false };
    drawFrame();
    prepareNext();
  } finally {
    isMoving = false;
    if (now) bind([...now.panel.keys, ...commonKeys()]);
  }
}

/** Have the server decode and examine the next image while the reader looks at this one. */
function prepareNext() {
  const next = now.page.entries.find(({ position }) => position === now.page.position + 1);
  if (!next || !now.panel.hasImages) return;
  const path = itemPath(now.view, next.item);
  const prepare = () => ["image", "overlays"].map((part) => request("GET", `${path}/${part}`).catch(() => {}));
  setTimeout(prepare, 300);
}

function undo() {
  now.draft.undo();
  drawAnswer();
}

function step(by) {
  const position = now.page.position + by;
  if (position >= 0 && position < now.page.total) return open({ position });
  tell(by > 0 ? "This is the last case." : "This is the first case.");
}

async function finish() {
  if (isMoving) return;
  const unanswered = now.panel.unanswered?.() ?? 0;
  if (unanswered && !now.wasWarned && !now.draft.done) {
    now.wasWarned = true;
    return tell(`Questions without an answer: ${unanswered}. Press Enter again to leave them so.`);
  }
  byId("message").hidden = true;
  now.draft.setDone(true);
  drawAnswer();
  const { position, total, done } = now.page;
  // From the end of the list, go back to what was skipped.
  await open(position + 1 === total && done < total ? {} : { position: position + 1 });
  if (now.draft.isSaved && now.page.done === now.page.total) tell("Everything in this list is done and saved.");
}

function reopen() {
  now.draft.setDone(false);
  drawAnswer();
}

async function exportFiles() {
  await now.draft.settled();
  tell("Writing…");
  const written = await request("POST", `views/${now.view.id}/export`, { reader: now.reader });
  byId("message").hidden = true;
  show("Written", Object.entries(written).map(([what, path]) => h("p", {}, what, h("code", {}, path))));
}

const commonKeys = () => [
  { keys: ["Enter"], help: "done, next", run: finish },
  { keys: ["z"], help: "undo", run: undo },
  { keys: ["p", "n"], help: now.page.total > 1 && "previous, next", run: (key) => step(key === "p" ? -1 : 1) },
  { keys: ["/"], run: () => byId("find").focus() },
  { keys: ["w"], help: "next view", run: () => open({ view: run.views[(run.views.indexOf(now.view) + 1) % run.views.length] }) },
  ...(now.panel.export ? [{ keys: ["e"], help: now.panel.export.toLowerCase(), run: exportFiles }] : []),
];

function tab(view) {
  const isRepeated = run.views.some((other) => other !== view && other.kind === view.kind);
  const properties = { "aria-current": view === now.view, onclick: () => open({ view }) };
  return h("button", properties, view.kind[0].toUpperCase() + view.kind.slice(1), isRepeated && h("small", {}, view.stage));
}

function drawFrame() {
  const { reader, view, order, entry, panel } = now;
  sessionStorage.setItem("reader", reader);
  sessionStorage.setItem("view", view.id);
  sessionStorage.setItem(view.id, order);
  fill(byId("reader"), reader);
  fill(byId("tabs"), run.views.map(tab));
  fill(byId("notices"), [...run.notices, ...view.notices].map((notice) => h("p", {}, notice)));
  fill(byId("order"), view.queues.map((name) => h("option", { selected: name === order }, name)));
  fill(byId("title"), entry.name);
  fill(byId("view"), panel.element).focus();
  drawQueue(now.page, open);
  drawAnswer();
}

function drawAnswer() {
  const { draft, panel, page, entry } = now;
  const done = draft.revision ? draft.done : null;
  if (done !== entry.done) {
    page.done += Boolean(done) - Boolean(entry.done);
    entry.done = done;
    drawQueue(page, open);
  }
  const state = stateOf(done);
  Object.assign(byId("state"), { className: `pill ${state}`, textContent: state });
  fill(
    byId("actions"),
    panel.export && h("button", { onclick: exportFiles }, panel.export),
    done && h("button", { onclick: reopen }, "Reopen"),
    h("button.primary", { onclick: finish }, done ? "Next" : (panel.confirm ?? "Done"), h("kbd", {}, "Enter")),
  );
  panel.draw();
}

async function askReader() {
  const { readers } = await request("GET", "run");
  const note = "Your answers are saved under this name. You do not see those of other readers.";
  const name = await ask("Who is reading?", { note, choices: readers, maxLength: 40 });
  return name && (await request("POST", "readers", {}, { name })).name;
}

byId("order").onchange = (event) => open({ order: event.target.value });
byId("find").onkeydown = ({ key, target }) => {
  if (key === "Enter" && target.value.trim()) open({ find: target.value }).then(() => (target.value = ""));
};
byId("reader").onclick = async () => {
  const reader = await askReader();
  if (reader) await open({ reader });
};
addEventListener("beforeunload", (event) => now && !now.draft.isSaved && event.preventDefault());

fill(byId("run"), run.name);
byId("synthetic").hidden = !run.synthetic;
let reader = run.readers.find((name) => name === sessionStorage.getItem("reader"));
while (!reader) reader = await askReader().catch((error) => tell(error.message));
report("saved");
await open({ reader, view: run.views.find(({ id }) => id === sessionStorage.getItem("view")) ?? run.views[0] });
