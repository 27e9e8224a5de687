export type Child = Node | string | false | null | undefined | Child[];
export type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => unknown)>;

type TagOf<Selector> = Selector extends `${infer Tag}.${string}` ? Tag : Selector;
type ElementOf<Selector> = HTMLElementTagNameMap[TagOf<Selector> & keyof HTMLElementTagNameMap];

function nodes(children: Child[]): Node[] {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    if (!child) return [];
    return typeof child === "string" ? document.createTextNode(child) : child;
  });
}

/** Makes an element from "tag.class.class". Strings become text nodes, so nothing from a task or a page is ever markup. */
export function h<Selector extends string>(
  selector: Selector,
  attributes: Attributes = {},
  ...children: Child[]
): ElementOf<Selector> {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length > 0) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(element, { [name]: value });
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else if (value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...nodes(children));
  return element as ElementOf<Selector>;
}

/**
 * Gives a parent these children, and changes only what differs, so that focus, selection and scrolling outlast
 * a refresh. Of the handlers it carries over onclick alone: it is not for forms.
 */
export function update(parent: Element, ...children: Child[]): void {
  const wanted = nodes(children);
  const keys = new Set(wanted.map(keyOf));
  for (const old of [...parent.childNodes]) if (keyOf(old) && !keys.has(keyOf(old))) old.remove();
  for (const [i, next] of wanted.entries()) {
    const old = parent.childNodes[i] ?? null;
    if (old?.nodeName !== next.nodeName || keyOf(old) !== keyOf(next)) parent.insertBefore(next, old);
    else if (old instanceof Element && next instanceof Element) imitate(old, next);
    else if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
  }
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

const keyOf = (node: Node): string => (node instanceof Element ? node.id : "");

function imitate(old: Element, next: Element): void {
  for (const name of old.getAttributeNames()) if (!next.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of next.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (old instanceof HTMLElement && next instanceof HTMLElement) old.onclick = next.onclick;
  update(old, ...next.childNodes);
}

/** Resolves after a while, or as soon as the signal aborts. */
export function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", done);
      resolve();
    };
    const timer = setTimeout(done, signal.aborted ? 0 : milliseconds);
    signal.addEventListener("abort", done);
  });
}

/** Repeats some work while the tab is in view, until the signal aborts. A failure waits for the next round. */
export async function every(milliseconds: number, signal: AbortSignal, work: () => unknown): Promise<void> {
  for (await pause(milliseconds, signal); !signal.aborted; await pause(milliseconds, signal)) {
    try {
      if (!document.hidden) await work();
    } catch {
      // What is on the screen stays, and the connection has a notice of its own.
    }
  }
}
