// Frameworks put a message or a dialog in the page clear, and start its fade some frames later. Until then nothing else shows that it is coming.

const longestDelay = 120;
const mostArrivals = 20;

let arrivals: [element: Element, at: number][] = [];
let dialogsBefore: Set<Element> | undefined;

function dialogs(): Element[] {
  return [...document.querySelectorAll("dialog, [role=dialog], [role=alertdialog]")].filter((e) => e.checkVisibility());
}

export function expectFades(): void {
  arrivals = [];
  dialogsBefore = new Set(dialogs());
}

export function noteArrivals(nodes: NodeList): void {
  const last = nodes[nodes.length - 1];
  if (last instanceof Element) arrivals.push([last, performance.now()]);
  if (arrivals.length > mostArrivals) arrivals.shift();
}

function isClear(element: Element): boolean {
  return element.checkVisibility() && !element.checkVisibility({ opacityProperty: true });
}

export function isAboutToFadeIn(): boolean {
  const since = performance.now() - longestDelay;
  return (
    arrivals.some(([element, at]) => at > since && isClear(element) && element.textContent?.trim() !== "") ||
    dialogs().some((dialog) => dialogsBefore?.has(dialog) === false && isClear(dialog))
  );
}
