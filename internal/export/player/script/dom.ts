export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** Strings become text nodes, so nothing from a task or a page is ever markup. */
export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: (Node | string | undefined | false)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

/** Leaves a text that is right alone, so that it stays selected and is not announced again. */
export function write(id: string, text: string): void {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
}

export function clock(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** An address, a file's name, a name from a program, or errand's own. */
const keepsItsCase = /^(\S*[.:/@_][^\s.]|localhost\b|errand\b)/;

export const sentence = (text: string): string =>
  keepsItsCase.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
