// How a block's content becomes sentences, and when text is one with the element around it.

import { type Box, boxOf, type Item, register, State, targetOf } from "./item";
import { namedByContent } from "./roles";
import { isMatched } from "./selectors";
import { tidy } from "./tree";

const unmeasured: Box = [0, 0, 0, 0];
const cells = /^(cell|gridcell|columnheader|rowheader|listitem)$/;

/** Whether text is marked as what a search found. It is then no name by itself, as "Desk Lamp" is not in "Desk Lamp XL". */
function isHighlight(node: Text): boolean {
  const around = node.parentElement;
  if (around?.matches("mark, [class*=highlight i], [class*=match i], [class*=searchword i]")) return true;
  const typed = document.activeElement instanceof HTMLInputElement ? document.activeElement.value : "";
  const runsOn = [around?.previousSibling, around?.nextSibling].some(
    (next) => next instanceof Text && next.data.trim(),
  );
  return runsOn && node.data.trim().toLowerCase() === typed.trim().toLowerCase();
}

/** Gathers the content of a block, joining inline text and links into sentences. */
export class Block {
  private readonly items: Item[] = [];
  private runs = 0;
  private text = "";
  /** The text without its visually hidden parts. */
  private legible = "";
  private nodes: Text[] = [];
  private links: Item[] = [];
  private state = 0;

  constructor(readonly element: Element) {}

  addText(node: Text, text: string, state: number): void {
    this.text += text;
    const blank = text.trim() === "";
    if (blank || !(state & State.VisuallyHidden)) this.legible += text;
    if (blank) return;
    // A sentence is hidden only if all of it is, and styled as an error if any of it is.
    const visuallyHidden = (this.nodes.length === 0 ? state : state & this.state) & State.VisuallyHidden;
    this.state = ((this.state | state) & ~State.VisuallyHidden) | visuallyHidden;
    this.nodes.push(node);
  }

  addLink(link: Item): void {
    this.text += link.text ?? link.name ?? "";
    if (!(link.state & State.VisuallyHidden)) this.legible += link.text ?? link.name ?? "";
    this.links.push(link);
  }

  add(items: Item[]): void {
    this.endSentence();
    for (const item of items) this.items.push(item);
  }

  finish(): Item[] {
    this.endSentence();
    return this.items;
  }

  private endSentence(): void {
    const { nodes, links } = this;
    if (nodes.length + links.length === 0) {
      this.text = this.legible = "";
      return;
    }
    const name = tidy(this.legible) || tidy(this.text);
    const parts = nodes
      .map((node) => tidy(node.data))
      .filter((part) => this.legible === this.text || name.includes(part));
    const words = links.length === 0 ? /./ : /[\p{L}\p{N}]/u;
    if (parts.some((part) => words.test(part))) {
      const item: Item = {
        id: register({ element: this.element, nodes }, ++this.runs),
        role: "text",
        name,
        state: this.state,
        box: unmeasured,
      };
      if (parts.length + links.length > 1 && !nodes.some(isHighlight))
        item.aliases = parts.filter((p) => p.length > 1 && p.length < 60).slice(0, 8);
      if (links.length > 0) item.children = links;
      this.items.push(item);
    } else {
      for (const link of links) this.items.push(link);
    }
    this.text = this.legible = "";
    this.state = 0;
    this.nodes = [];
    this.links = [];
  }
}

/** Gives an item its children, or takes their text into it where it is all one thing to a person. */
export function fold(item: Item, children: Item[], aliases: string[]): void {
  const only = children.length === 1 && children[0]?.role === "text" ? children[0] : undefined;
  const control = (item.state & State.Control) !== 0;
  const whole = namedByContent.has(item.role) || (only && (cells.test(item.role) || control));
  if (whole && item.type !== "rich") {
    const texts: Item[] = [];
    const kept: Item[] = [];
    const sort = (child: Item): void => {
      if (
        child.role === "group" ||
        (child.role !== "text" && isMatched(targetOf(child.id)?.element)) ||
        (child.state & (State.Floating | State.Control) && (child.children || child.role !== "generic"))
      ) {
        kept.push(child);
      } else if (child.role === "text" || child.role === "heading" || child.text) {
        texts.push(child);
        for (const inner of child.children ?? []) kept.push(inner);
      } else {
        child.children?.forEach(sort);
      }
    };
    children.forEach(sort);
    const legible = texts.filter((text) => !(text.state & State.VisuallyHidden));
    const unseen = !control || item.box[2] * item.box[3] <= 1;
    if (unseen && texts.length > 0 && legible.length === 0) item.state |= State.VisuallyHidden;
    const shown = (legible.length > 0 ? legible : texts).map((text) => text.text ?? text.name ?? "");
    // The name of a cell is a title or a label, and is not taken for what it shows.
    const apart = cells.test(item.role) || item.role === "generic";
    if (shown.length > 0 && (apart || shown.join(" ") !== item.name)) item.text = shown.join(" ");
    for (const text of texts) {
      item.state |= text.state & (State.Volatile | State.LiveRegion | State.ErrorStyled | State.Warning);
      aliases.push(...(text.aliases ?? []));
    }
    if (shown.length > 1) aliases.push(...shown.slice(0, 8));
    if (kept.length > 0) item.children = kept;
  } else if (children.length > 0) {
    item.children = children;
  }
  const others = [...new Set(aliases)].filter((alias) => alias && alias !== item.name && alias !== item.text);
  if (others.length > 0) item.aliases = others;
}

/** Measures the sentences. It comes last since it is slow, and most text has been folded away by then. */
export function measureText(items: Item[], range = new Range()): void {
  for (const item of items) {
    const nodes = item.box === unmeasured ? targetOf(item.id)?.nodes : undefined;
    const [first, last] = [nodes?.[0], nodes?.at(-1)];
    if (first && last) {
      range.setStart(first, 0);
      range.setEnd(last, last.length);
      item.box = boxOf(range.getBoundingClientRect());
    }
    if (item.children) measureText(item.children, range);
  }
}
