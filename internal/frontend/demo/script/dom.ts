/** Returns the element that the page's template is known to hold. */
export function find<T extends Element = HTMLElement>(root: ParentNode, selector: string): T {
  const element = root.querySelector<T>(selector);
  if (!element) throw new Error(`The page has no ${selector}; its template and its script disagree.`);
  return element;
}
