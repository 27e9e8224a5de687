// How a scheduled run differs from the one before.

import { type Child, h } from "./dom";
import { type Change, countChanges, type Differences } from "./scheduling";
import { count, sentence } from "./words";

function line({ kind, path: [whole, ...within], before, after }: Change): HTMLElement {
  const [was, is] = [h("del", {}, before || "(empty)"), h("ins", {}, after || "(empty)")];
  const what = {
    changed: ["from ", was, " to ", is],
    added: ["added ", is],
    removed: ["removed ", was],
    reordered: "the same items in another order",
  }[kind];
  const place = whole === "data" && within.length > 0 ? within : [sentence(whole), ...within];
  return h("div", {}, h("b", {}, `${place.join(" › ")}: `), what);
}

export function changeList(differences: Differences): Child {
  const { changes, more_changes } = differences;
  const attributes = { role: "group", "aria-label": count(countChanges(differences), "change"), tabindex: 0 };
  const more = more_changes ? h("div", {}, `And ${more_changes} more.`) : null;
  return changes && h("div.changes", attributes, changes.map(line), more);
}
