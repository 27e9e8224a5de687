// The tree as it is drawn: through shadow roots and slots.

const { getAttribute } = Element.prototype;
const closedRoots = new WeakMap<Element, ShadowRoot>();

/** Takes in a closed shadow root, which only the debugger can find. */
export function adopt(root: ShadowRoot): void {
  closedRoots.set(root.host, root);
}

export function shadowOf(element: Element): ShadowRoot | undefined {
  const open = element.shadowRoot;
  return open && open instanceof ShadowRoot ? open : closedRoots.get(element);
}

/** All of them, also those within shadow roots. */
export function elementsIn(root: Document | ShadowRoot): Element[] {
  return [...root.querySelectorAll("*")].flatMap((element) => {
    const inner = shadowOf(element);
    return inner ? [element, ...elementsIn(inner)] : [element];
  });
}

/** A form's fields hide its properties of the same name, in every world. */
export function attribute(element: Element, name: string): string | null {
  return getAttribute.call(element, name);
}

export function childrenOf(element: Element): Node[] {
  const tag = element.localName; // quicker than asking every element for its class
  if (tag === "slot" && element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  if (tag === "details" && element instanceof HTMLDetailsElement && !element.open) {
    return [...element.children].filter((child) => child.localName === "summary");
  }
  const children: Node[] = [];
  for (let child = (shadowOf(element) ?? element).firstChild; child; child = child.nextSibling) {
    children.push(child);
  }
  return children;
}

export function parentOf(node: Node): Element | null {
  const slot = node instanceof Element || node instanceof Text ? node.assignedSlot : null;
  const parent = slot ?? node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

export function closest(start: Element | null, test: (element: Element) => boolean): Element | null {
  for (let element = start; element; element = parentOf(element)) {
    if (test(element)) return element;
  }
  return null;
}

export function holds(outer: Element, inner: Element | null): boolean {
  return closest(inner, (element) => element === outer) !== null;
}

export function focused(): Element | null {
  let element = document.activeElement;
  while (element) {
    const inner = shadowOf(element)?.activeElement;
    if (!inner) break;
    element = inner;
  }
  return element;
}

/** The innermost element that a click at this point would reach. */
export function elementAt(x: number, y: number): Element | null {
  let element = document.elementFromPoint(x, y);
  while (element) {
    const root = shadowOf(element);
    if (!root) break;
    // Over slotted text the host is reported first, and what draws the text after it.
    const inner = root.elementFromPoint(x, y);
    const drawn = inner === element ? root.elementsFromPoint(x, y).find((e) => e.getRootNode() === root) : inner;
    if (!drawn) break;
    element = drawn;
  }
  return element;
}

export function textNodesOf(element: Element): Text[] {
  return childrenOf(element).flatMap((child) => {
    if (child instanceof Text) return [child];
    return child instanceof Element && getComputedStyle(child).display !== "none" ? textNodesOf(child) : [];
  });
}

const untidy = /^\s|\s$|\s\s|[^\S ]|[\u200b\u00ad\udb40]/;

/** Also drops tag characters, which only a model can read, unless they make a flag. */
export function tidy(text: string): string {
  if (!untidy.test(text)) return text;
  return text
    .replace(/[\u200b\ufeff\u00ad]|(?<!\u{1f3f4}[\u{e0000}-\u{e007f}]{0,6})[\u{e0000}-\u{e007f}]/gu, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** Waits for the next frame. Frames that are out of sight draw none, hence the timer. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => resolve());
    setTimeout(resolve, 50);
  });
}
