// Tells a developer how an element is drawn.

import { targetOf } from "./item";

const usual =
  `display position inset z-index box-sizing width height min-width max-width margin padding border border-radius
  overflow flex-direction flex-wrap justify-content align-items gap grid-template-columns color background-color background-image
  font-family font-size font-weight line-height text-align text-decoration-line white-space opacity visibility transform
  box-shadow cursor pointer-events`.split(/\s+/);

/** Lists an element's selector, its box and the computed values of some properties, or else of the usual ones that are set. */
export function styles(id: number, properties: string[] | null): string[] {
  const element = targetOf(id)?.element;
  if (!element) return [];
  const style = getComputedStyle(element);
  const isSet = (name: string): boolean => !/^(|auto|none|normal|0px|0px none .*)$/.test(style.getPropertyValue(name));
  const { x, y, width, height } = element.getBoundingClientRect();
  return [
    [element.localName + (element.id ? `#${element.id}` : ""), ...element.classList].join("."),
    `box: ${Math.round(width)}x${Math.round(height)} at ${Math.round(x)},${Math.round(y)} in a viewport of ${innerWidth}x${innerHeight}`,
    ...(properties?.length ? properties : usual.filter(isSet)).map(
      (name) => `${name}: ${style.getPropertyValue(name).slice(0, 500) || "(no value)"}`,
    ),
  ];
}
