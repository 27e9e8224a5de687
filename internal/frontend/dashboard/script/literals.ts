// Turns a value that the steps spell out into a variable.

import { FieldError, field } from "./components";
import { h } from "./dom";
import { confirm } from "./overlays";
import { variablesIn } from "./variables";

export interface Literal {
  text: string;
  name: string;
}

interface Place {
  start: number;
  end: number;
}

/** Where a text stands as whole words and outside any variable. Quotation marks around it go with it, as errand quotes each value. */
function placesOf(text: string, task: string): Place[] {
  const escaped = text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const pattern = new RegExp(
    `\\{\\{.*?\\}\\}|(["“]${escaped}["”]|(?<![\\p{L}\\p{N}])${escaped}(?![\\p{L}\\p{N}]))`,
    "gu",
  );
  return [...task.matchAll(pattern)].flatMap(({ 1: found, index }) =>
    found ? { start: index, end: index + found.length } : [],
  );
}

/** The same words can be a value in one place and a field's name in another, so the user says which are meant. */
function choice(task: string, { start, end }: Place, checked: boolean): HTMLElement {
  const [before, after] = [task.slice(0, start).split("\n").at(-1), task.slice(end).split("\n")[0]];
  const line = h("span", {}, before, h("mark", {}, task.slice(start, end)), after);
  return h("label.tick", {}, h("input", { type: "checkbox", checked }), line);
}

const folded = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");

export function makeVariable(box: HTMLTextAreaElement, literal: Literal, done: (name: string) => void): void {
  const task = box.value;
  const places = placesOf(literal.text, task);
  const name = h("input", { value: literal.name, required: true, autofocus: true, autocapitalize: "off" });
  // A line starts with its number or its verb.
  const choices = places.map((place) => choice(task, place, !/(^|\n) *$/.test(task.slice(0, place.start))));
  const list = h("div.places-of", { role: "group", "aria-label": "Where to put it" }, choices);
  const act = async (): Promise<void> => {
    const variable = name.value.trim();
    if (!/^\p{L}[\p{L}\p{N}_ -]*$/u.test(variable))
      throw new FieldError("Start the name with a letter, and use only letters, digits, spaces, - and _.", name);
    if (variablesIn(task).some((other) => folded(other) === folded(variable)))
      throw new FieldError("The flow has a variable of that name already. Choose another.", name);
    const chosen = places.filter((_, i) => choices[i].querySelector("input")?.checked);
    if (chosen.length === 0) throw new Error("Tick at least one place. A value must be made of whole words.");
    box.value = chosen.reduceRight(
      (text, { start, end }) => `${text.slice(0, start)}{{${variable}}}${text.slice(end)}`,
      task,
    );
    done(variable);
  };
  const body = [
    h("p", {}, `Each run can then give another value in place of “${literal.text}”.`),
    field("Name of the variable", name),
    list,
  ];
  confirm({ title: "Make a variable", body, verb: "Make variable", grave: false, act });
}
