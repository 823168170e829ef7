// A reader's answers on their way to the server. Every change is sent at once, in order, until it is stored.

import { request, useToken } from "./api.js";
import { ask, confirm } from "./dialog.js";
import { button, byId, fill, h } from "./dom.js";

const RETRY_MS = 1000;
// The answer itself is at fault, so sending it again would not help.
const FINAL = [409, 413, 422];
const STATES = { saved: "All saved", saving: "Saving…", failing: "NOT SAVED", refused: "Not saved" };

export const outbox = {
  // What could not be sent outlives the page, so that the new address may be opened in this very tab.
  waiting: JSON.parse(sessionStorage.getItem("unsaved") ?? "[]"),
  state: "saved",
  onrefusal() {},

  /** Resolves to whether all is saved, as soon as it is or an attempt has failed. */
  async settled() {
    while (this.state === "saving") await new Promise((resolve) => setTimeout(resolve, 10));
    return this.state !== "failing";
  },

  send(...changes) {
    this.waiting.push(...changes);
    if (this.state === "failing") this.keep();
    else if (this.state !== "saving") this.drain();
  },

  async drain() {
    this.report("saving");
    while (this.waiting.length) {
      const { path, reader, ...change } = this.waiting[0];
      try {
        await request("PUT", path, { reader }, change);
        this.waiting.shift();
      } catch (error) {
        if (FINAL.includes(error.status)) {
          this.waiting = [];
          this.report("refused");
          return this.onrefusal(error);
        }
        this.report("failing", error);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    this.report("saved");
  },

  keep() {
    if (this.waiting.length) sessionStorage.setItem("unsaved", JSON.stringify(this.waiting));
    else sessionStorage.removeItem("unsaved");
  },

  report(state, error) {
    this.state = state;
    if (state !== "saving") this.keep();
    Object.assign(byId("saved"), { className: state, textContent: STATES[state] });
    const trouble = byId("trouble");
    trouble.hidden = !error;
    if (!error || trouble.title === error.message) return;
    trouble.title = error.message;
    fill(
      trouble,
      h("p", {}, `${error.message} Your changes are kept while this tab is open, and saved as soon as they can be.`),
      error.status === 401 && button("Paste the new address", pasteAddress),
      button("Discard them", discard),
    );
  },
};

async function pasteAddress() {
  const address = URL.parse((await ask("The address that the server printed")) ?? "");
  if (address?.searchParams.has("token")) useToken(address.searchParams.get("token"));
}

async function discard() {
  if (!(await confirm("Discard the changes that are not saved?", "They cannot be brought back.", "Discard"))) return;
  outbox.waiting = [];
  outbox.keep();
  location.reload();
}

addEventListener("beforeunload", (event) => outbox.waiting.length && event.preventDefault());
addEventListener("pagehide", () => outbox.keep());

/** One reader's answer to one case. */
export class Draft {
  constructor(path, reader, stored, onchange) {
    Object.assign(this, { path, reader, onchange }).load(stored);
  }

  load({ answer, revision, done, is_begun }) {
    Object.assign(this, { answer, revision, done, isBegun: is_begun });
  }

  /** `edit` changes a copy of the answer in place. */
  change(edit) {
    const answer = structuredClone(this.answer);
    edit(answer);
    if (JSON.stringify(answer) !== JSON.stringify(this.answer)) this.#save({ answer });
  }

  setDone(done) {
    if (done !== this.done) this.#save({ done });
  }

  #save(changes) {
    const { path, reader, done, answer } = Object.assign(this, changes, { isBegun: true });
    outbox.send({ path, reader, revision: ++this.revision, done, answer });
    this.onchange();
  }
}
