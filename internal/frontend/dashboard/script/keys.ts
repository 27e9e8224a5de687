// Shortcuts. A control takes part by naming its key in aria-keyshortcuts.

import { h } from "./dom";
import { dialog } from "./overlays";
import { preference } from "./preferences";

const singleKeys = preference("shortcuts", "on");

const listed = [
  ["New run", "N"],
  ["Flows", "F"],
  ["Schedules", "S"],
  ["History", "H"],
  ["Datasets", "D"],
  ["Search", "/"],
  ["Start the run", "Ctrl", "Enter"],
  ["Next or previous run or action", "J", "K"],
  ["Show or hide marks", "M"],
  ["This list", "?"],
];

export function listShortcuts(): void {
  const rows = listed.map(([name, ...keys]) =>
    h(
      "div",
      {},
      h("dt", {}, name),
      h(
        "dd",
        {},
        keys.map((key) => h("kbd", {}, key)),
      ),
    ),
  );
  const box = h("input", { type: "checkbox", checked: singleKeys.get() === "on" });
  box.onchange = () => singleKeys.set(box.checked ? "on" : "off");
  dialog("Keyboard shortcuts", h("dl.shortcuts", {}, rows), h("label.tick", {}, box, "Use shortcuts of a single key"));
}

function walk(way: number): void {
  const rows = [...document.querySelectorAll<HTMLElement>("[data-row]")];
  rows[Math.max(0, rows.indexOf(document.activeElement as HTMLElement) + way)]?.focus();
}

export function press(event: KeyboardEvent): void {
  const typing = (event.target as Element).matches("input:not([type=checkbox]), textarea, select");
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (typing || modified || event.key?.length !== 1 || singleKeys.get() !== "on") return;
  const key = event.key.toUpperCase();
  const scope = document.querySelector("dialog") ?? document;
  const control = scope.querySelector<HTMLElement>(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  if (control) event.preventDefault();
  if (control instanceof HTMLInputElement && control.type === "search") control.select();
  else if (control) control.click();
  else if (key === "J" || key === "K") walk(key === "J" ? 1 : -1);
}
