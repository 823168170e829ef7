// One reader's answer to one case. Every change goes to the server at once, in order.

import { request } from "./api.js";

const RETRY_MS = 1500;
// The answer itself is at fault, so sending it again would not help.
const FINAL = [409, 413, 422];

export class Draft {
  #history = [];
  #waiting = [];
  #sending = Promise.resolve();

  /** `report(state, error)` hears "saving", "saved", "failing" or "refused". */
  constructor(path, reader, { answer, revision, done }, report) {
    Object.assign(this, { path, reader, answer, revision, done, report });
  }

  get isSaved() {
    return this.#waiting.length === 0;
  }

  /** Resolves once nothing is left to send. */
  settled() {
    return this.#sending;
  }

  /** `edit` changes a copy of the answer in place. */
  change(edit) {
    const answer = structuredClone(this.answer);
    edit(answer);
    if (JSON.stringify(answer) === JSON.stringify(this.answer)) return;
    this.#history.push(this.answer);
    this.answer = answer;
    this.#save();
  }

  undo() {
    if (!this.#history.length) return;
    this.answer = this.#history.pop();
    this.#save();
  }

  setDone(done) {
    if (done === this.done) return;
    this.done = done;
    this.#save();
  }

  #save() {
    this.#waiting.push({ revision: ++this.revision, done: this.done, answer: this.answer });
    if (this.#waiting.length === 1) this.#sending = this.#send();
  }

  async #send() {
    this.report("saving");
    while (this.#waiting.length) {
      try {
        await request("PUT", this.path, { reader: this.reader }, this.#waiting[0]);
        this.#waiting.shift();
      } catch (error) {
        if (FINAL.includes(error.status)) {
          this.#waiting = [];
          this.wasRefused = true;
          return this.report("refused", error);
        }
        this.report("failing", error);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    this.report("saved");
  }
}
