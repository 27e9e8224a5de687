// Text that is drawn, and that no one can read: the usual place for words that are meant for a model alone.

import { parentOf } from "./tree";

type Colour = [red: number, green: number, blue: number, alpha: number];

const faint = 0.06;
/** The nearest element around some text that has a colour of its own. It is null where none has, and the page is white. */
interface Background {
  element: Element | null;
  colour: Colour;
}

const white: Background = { element: null, colour: [255, 255, 255, 1] };
/** Those of the walk under way. */
let backgrounds = new Map<Element, Background>();

export function forgetBackgrounds(): void {
  backgrounds = new Map();
  colours.clear();
}

export function isFaint(opacity: string): boolean {
  return opacity !== "1" && Number(opacity) < faint;
}

const colours = new Map<string, Colour>();
let palette: OffscreenCanvasRenderingContext2D | null | undefined;

function colourOf(text: string): Colour {
  let colour = colours.get(text);
  if (!colour) {
    const [red = 0, green = 0, blue = 0, alpha = 1] = text.startsWith("rgb")
      ? (text.match(/[\d.]+/g)?.map(Number) ?? [])
      : painted(text);
    colour = [red, green, blue, alpha];
    colours.set(text, colour);
  }
  return colour;
}

/** A computed colour stays in the space that it was written in, such as oklch. A canvas converts any. */
function painted(text: string): number[] {
  palette ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!palette) return [];
  palette.clearRect(0, 0, 1, 1);
  palette.fillStyle = text;
  palette.fillRect(0, 0, 1, 1);
  return [...palette.getImageData(0, 0, 1, 1).data].map((part, index) => (index === 3 ? part / 255 : part));
}

function backgroundOf(element: Element | null, style?: CSSStyleDeclaration): Background {
  if (!element) return white;
  let background = backgrounds.get(element);
  if (!background) {
    const { backgroundColor } = style ?? getComputedStyle(element);
    const clear = backgroundColor === "rgba(0, 0, 0, 0)";
    background = clear ? backgroundOf(parentOf(element)) : { element, colour: colourOf(backgroundColor) };
    backgrounds.set(element, background);
  }
  return background;
}

/** Whether anything but a plain colour may lie under the text, as a picture does under a banner's. */
function hasBackdrop(element: Element, background: Element | null): boolean {
  const box = element.getBoundingClientRect();
  const under = (other: Element): boolean => {
    const { left, right, top, bottom } = other.getBoundingClientRect();
    return left < box.right - 2 && right > box.left + 2 && top < box.bottom - 2 && bottom > box.top + 2;
  };
  for (let inner: Element | null = element; inner; inner = parentOf(inner)) {
    const drawn = ["::before", "::after"].some((part) => getComputedStyle(inner, part).position === "absolute");
    if (drawn || getComputedStyle(inner).backgroundImage !== "none") return true;
    if (inner === background) break;
    const flows = getComputedStyle(inner).display === "inline";
    if (!flows && [...(parentOf(inner)?.children ?? [])].some((other) => other !== inner && under(other))) return true;
  }
  return false;
}

function blendsIn(element: Element, style: CSSStyleDeclaration): boolean {
  const ink = colourOf(style.webkitTextFillColor);
  if (element instanceof SVGElement) return false;
  const { element: background, colour: paper } = backgroundOf(element, style);
  const same = paper[3] === 1 && [0, 1, 2].every((part) => Math.abs(ink[part] - paper[part]) < 12);
  if (ink[3] >= faint && !same) return false;
  const outlined = style.textShadow !== "none" || style.getPropertyValue("-webkit-text-stroke-width") !== "0px";
  const dark = !background && style.colorScheme.includes("dark");
  return !outlined && !dark && !hasBackdrop(element, background);
}

export function isIllegible(element: Element, style: CSSStyleDeclaration): boolean {
  // An editor may draw its own letters over clear ones.
  if (element instanceof HTMLElement && element.isContentEditable) return false;
  return (
    Number.parseFloat(style.fontSize) < 4 || Number.parseFloat(style.textIndent) < -500 || blendsIn(element, style)
  );
}

/** Whether a box is cut away to nothing, or shrunk so. */
export function isCutAway(style: CSSStyleDeclaration, rect: DOMRect): boolean {
  if (rect.width === 0 && rect.height === 0) return style.transform.startsWith("matrix(0, 0, 0, 0");
  return (
    /^(inset\((50|100)%|circle\(0(px|%))/.test(style.clipPath) ||
    /^rect\((0px,? ?){4}|^rect\((1px,? ?){4}/.test(style.clip)
  );
}
