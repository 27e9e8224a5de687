// Accessible names, after https://www.w3.org/TR/accname-1.2/.

import { namedByContent } from "./roles";
import { dependOn } from "./subtrees";
import { attribute, childrenOf, tidy } from "./tree";

type Root = Document | ShadowRoot;

// Asking each control for its labels is quadratic, so each root is indexed once a snapshot.
let labelIndex = new Map<Root, Map<Element, HTMLLabelElement[]>>();

export function forgetLabels(): void {
  labelIndex = new Map();
}

export function labelsOf(element: Element): HTMLLabelElement[] {
  const root = element.getRootNode();
  if (!(root instanceof Document || root instanceof ShadowRoot)) return [];
  let index = labelIndex.get(root);
  if (!index) {
    index = new Map();
    for (const label of root.querySelectorAll("label")) {
      if (label.control) index.set(label.control, [...(index.get(label.control) ?? []), label]);
    }
    labelIndex.set(root, index);
  }
  const labels = index.get(element) ?? [];
  labels.forEach(dependOn);
  return labels;
}

export function referred(element: Element, name: string): Element[] {
  const ids = attribute(element, name);
  if (!ids) return [];
  const root = element.getRootNode() as Root;
  const sources = ids.split(/\s+/).map((id) => root.getElementById(id));
  sources.forEach(dependOn);
  return sources.filter((source) => source !== null);
}

export function nameOf(element: Element, role: string): string {
  const sources = referred(element, "aria-labelledby");
  return (
    tidy(sources.map((source) => textOf(source, element, !source.checkVisibility(), true)).join(" ")) ||
    tidy(statedName(element)) ||
    (namedByContent.has(role) ? tidy(contentOf(element, element, false)) : "") ||
    tidy(attribute(element, "title") || placeholderOf(element))
  );
}

function placeholderOf(element: Element): string {
  const native = element.matches("input, textarea") ? attribute(element, "placeholder") : null;
  return native ?? attribute(element, "aria-placeholder") ?? "";
}

const captions = new Map([
  ["fieldset", "legend"],
  ["table", "caption"],
  ["svg", "title"],
  ["a", "title"],
]);

function statedName(element: Element): string {
  const label = attribute(element, "aria-label");
  if (label?.trim()) return label;
  const labels = labelsOf(element);
  if (labels.length > 0) return labels.map((source) => textOf(source, element, false, true)).join(" ");
  if (element instanceof HTMLInputElement) {
    if (element.type === "image") return element.alt;
    if (element.type === "submit") return element.value || "Submit";
    if (element.type === "reset") return element.value || "Reset";
    return element.type === "button" ? element.value : "";
  }
  if (element instanceof HTMLOptionElement) return element.label;
  if (element.localName === "img" || element.localName === "area") return attribute(element, "alt") ?? "";
  const caption = captions.get(element.localName);
  const source = caption ? element.querySelector(`:scope > ${caption}`) : null;
  // A legend may hold a script.
  return (source instanceof HTMLElement ? contentOf(source, element, false) : source?.textContent) ?? "";
}

/** What a node adds to the name of owner. */
function textOf(node: Node, owner: Element, withHidden: boolean, start = false): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || (node === owner && !start) || node.matches("script, style")) return "";
  const style = getComputedStyle(node);
  const hidden = style.display === "none" || style.visibility !== "visible" || node.ariaHidden === "true";
  if (hidden && !withHidden && !start) return "";
  if (node instanceof HTMLSelectElement) return node === owner ? "" : ` ${node.selectedOptions[0]?.label ?? ""} `;
  if (node.matches("textarea, input:not([type=button], [type=submit])")) {
    const field = node as HTMLInputElement;
    return node === owner || ["checkbox", "radio", "password", "file"].includes(field.type) ? "" : ` ${field.value} `;
  }
  if (node.role === "group" && owner.role === "treeitem") return "";
  const sources = start ? [] : referred(node, "aria-labelledby").map((source) => source.textContent);
  const picture = node.matches("img, svg, input") ? statedName(node) || attribute(node, "title") : "";
  const stated = sources.join(" ") || node.ariaLabel || picture;
  if (stated) return ` ${stated} `;
  const text = contentOf(node, owner, withHidden);
  const inline = (style.display === "inline" || style.display === "contents") && node.localName !== "br";
  return inline ? text : ` ${text} `;
}

function contentOf(element: Element, owner: Element, withHidden: boolean): string {
  const children = childrenOf(element).map((child) => textOf(child, owner, withHidden));
  return drawnText(element, "::before") + children.join("") + drawnText(element, "::after");
}

/** Text that a style sheet adds. Icon fonts use private characters, which say nothing. */
export function drawnText(element: Element, pseudo: string): string {
  const style = getComputedStyle(element, pseudo);
  const { content } = style;
  if (content === "none" || style.visibility !== "visible" || style.display === "none") return "";
  const text = /"((?:[^"\\]|\\.)*)"$/.exec(content)?.[1] ?? "";
  return text.replace(/\\a |[\ue000-\uf8ff]/g, " ").replace(/\\(.)/g, "$1");
}
