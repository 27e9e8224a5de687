// Sliders that have no role: a handle on a track, and somewhere near it the number that it sets.

import { roleOf } from "./roles";
import { markUncacheable } from "./subtrees";
import { attribute, parentOf } from "./tree";

function isHandle(element: Element): boolean {
  const own = attribute(element, "class") ?? "";
  if (!/handle|thumb(?!nail|s)|knob/i.test(own) || !/^(generic|slider)$/.test(roleOf(element))) return false;
  const track = parentOf(element);
  return track !== null && /slider|range|track/i.test(`${own} ${attribute(track, "class")} ${attribute(track, "id")}`);
}

function numbersIn(element: Element): string[] {
  const fields = [...element.querySelectorAll("input:not([type=password], [type=checkbox], [type=radio])")];
  const text = [element.textContent, ...fields.map((field) => (field as HTMLInputElement).value)].join(" ");
  return [...new Set(text.replace(/(\d),(?=\d{3}\b)/g, "$1").match(/(?<![\w.])-?\d+(\.\d+)?/g))];
}

/** The number that a slider's handle shows, or that stands by its track. It is empty for any other element, and where there are several. */
export function readoutOf(handle: Element): string {
  if (!isHandle(handle)) return "";
  markUncacheable();
  const track = parentOf(handle) ?? handle;
  const field = parentOf(track) ?? track;
  const small = field.querySelectorAll("*").length < 24 && field !== document.body;
  const marked = small ? [...field.querySelectorAll("output, [class*=value i]")] : [];
  for (const place of [
    handle,
    track,
    ...marked,
    small ? field : null,
    track.previousElementSibling,
    track.nextElementSibling,
  ]) {
    const [only, other] = place ? numbersIn(place) : [];
    if (only && !other) return only;
  }
  return "";
}
