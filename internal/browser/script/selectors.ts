// Matches a step's selectors. As in Playwright, CSS reaches into shadow roots, and has :has-text(), :text-is() and :visible.

import { testAttributes } from "./facts";
import { idOf } from "./item";
import { attribute, closest, elementsIn, tidy } from "./tree";

interface Selector {
  syntax: "css" | "xpath" | "test id";
  text: string;
}

let selectors: Selector[] = [];
/** What each selector matched for this reading, or null if it is not valid. */
let found: (Element[] | null)[] = [];
let matched = new Set<Element>();

export function setSelectors(list: Selector[]): void {
  selectors = list;
}

/** Comes before the walk, which keeps the elements that are matched. */
export function findMatches(): void {
  const all = selectors.some(({ syntax }) => syntax !== "xpath") ? elementsIn(document) : [];
  found = selectors.map((selector) => {
    try {
      return select(selector, all);
    } catch {
      return null;
    }
  });
  matched = new Set(found.flatMap((elements) => elements ?? []));
}

export const isMatched = (element: Element | undefined): boolean => element !== undefined && matched.has(element);

/** Comes after the walk. A part of a drawing, which the walk does not enter, counts as the control that it is in. */
export function matchedIDs(): (number[] | null)[] {
  const standIn = (element: Element): number => {
    if (!(element instanceof SVGElement) || !element.checkVisibility()) return 0;
    const control = closest(element, (e) => idOf(e) > 0);
    return control?.matches("a, button, [role]") ? idOf(control) : 0;
  };
  return found.map((elements) => elements?.map((e) => idOf(e) || standIn(e)).filter((id) => id > 0) ?? null);
}

function select({ syntax, text }: Selector, all: Element[]): Element[] {
  if (syntax === "test id") return all.filter((e) => testAttributes.some((name) => attribute(e, name) === text));
  if (syntax === "xpath") {
    const result = document.evaluate(text, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    return Array.from({ length: result.snapshotLength }, (_, i) => result.snapshotItem(i)).filter(
      (node) => node instanceof Element,
    );
  }
  const tests = parse(text);
  return all.filter((element) => tests.some((test) => test(element)));
}

type Test = (element: Element) => boolean;

const pieces = /\\.|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\s*[>+~,]\s*|\s+|./gs;

/** Returns a test for each selector of a list. The browser matches the compounds, and the combinators are followed here. */
function parse(list: string): Test[] {
  const tests: Test[] = [];
  let before: Test = () => true;
  let compound = "";
  let depth = 0;
  for (const piece of [...(list.trim().match(pieces) ?? []), ","]) {
    if (piece === "(" || piece === "[") depth++;
    if (piece === ")" || piece === "]") depth--;
    const mark = piece.trim();
    if (depth > 0 || !/^[>+~,]?$/.test(mark)) {
      compound += piece;
      continue;
    }
    const [own, placed] = [compoundTest(compound), before];
    const test: Test = (element) => own(element) && placed(element);
    if (mark === ",") tests.push(test);
    before = mark === "," ? () => true : combined(mark, test);
    compound = "";
  }
  if (depth !== 0) throw new SyntaxError("unbalanced brackets");
  return tests;
}

function combined(combinator: string, left: Test): Test {
  const sibling = combinator === "+" || combinator === "~";
  const repeats = combinator === "" || combinator === "~";
  const next = (e: Element): Element | null => {
    if (sibling) return e.previousElementSibling;
    return e.parentNode instanceof ShadowRoot ? e.parentNode.host : e.parentElement;
  };
  return (element) => {
    for (let other = next(element); other; other = repeats ? next(other) : null) if (left(other)) return true;
    return false;
  };
}

const extensions = /:(has-text|text-is)\((?:"([^"]*)"|'([^']*)')\)|:visible\b/g;

function compoundTest(compound: string): Test {
  const standard = compound.replace(extensions, ":is(*)");
  document.createDocumentFragment().querySelector(standard); // throws if it is not valid
  const texts = [...compound.matchAll(extensions)].filter(([, kind]) => kind);
  return (element) =>
    Element.prototype.matches.call(element, standard) &&
    texts.every(([, kind, double, single]) => {
      const [shown, wanted] = [tidy(element.textContent ?? ""), tidy(double ?? single ?? "")];
      return kind === "text-is" ? shown === wanted : shown.toLowerCase().includes(wanted.toLowerCase());
    });
}
