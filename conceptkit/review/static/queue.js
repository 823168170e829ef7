// The list of cases beside the view.

import { byId, fill, h } from "./dom.js";

export const stateOf = (done) => (done === null ? "new" : done ? "done" : "begun");

export function drawQueue(page, open) {
  const entry = ({ position, name, done }) =>
    h(
      `li.${stateOf(done)}.${position === page.position ? "current" : ""}`,
      { onclick: () => open({ position }), title: name },
      name,
    );
  Object.assign(byId("progress"), { max: page.total, value: page.done });
  fill(byId("count"), `${page.done.toLocaleString("en")} of ${page.total.toLocaleString("en")} done`);
  fill(byId("entries"), page.entries.map(entry)).querySelector(".current").scrollIntoView({ block: "center" });
  byId("queue").hidden = page.total === 1 && byId("order").length === 1;
}
