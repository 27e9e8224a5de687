// What only a check asks of a page.

import { targetOf } from "./item";
import { elementsIn } from "./tree";

/** One with no source is a placeholder, and one of a single pixel counts visitors. */
function isMeantToShow(image: HTMLImageElement): boolean {
  const isPixel = ["width", "height"].every((side) => /^[01](px)?$/.test(image.getAttribute(side) ?? ""));
  const hasSource = Boolean(image.currentSrc || image.getAttribute("src") || image.srcset);
  return hasSource && !isPixel && image.checkVisibility({ visibilityProperty: true });
}

/** The browser loads a lazy image only when it comes near the view, so a copy outside the page is loaded in its place. */
function eager(image: HTMLImageElement): HTMLImageElement {
  if (image.complete || image.loading !== "lazy") return image;
  const copy = new Image();
  for (const name of ["crossorigin", "referrerpolicy", "sizes", "srcset", "src"]) {
    const value = image.getAttribute(name);
    if (value) copy.setAttribute(name, value);
  }
  return copy;
}

function loaded(image: HTMLImageElement): Promise<unknown> {
  return new Promise((resolve) => {
    if (image.complete) resolve(undefined);
    for (const type of ["load", "error"]) image.addEventListener(type, resolve, { once: true });
  });
}

/** Lists the addresses of the images that cannot be drawn, after waiting so many milliseconds for those that are loading. */
export async function brokenImages(patience: number): Promise<string[]> {
  const images = elementsIn(document)
    .filter((element) => element instanceof HTMLImageElement)
    .filter(isMeantToShow)
    .map(eager);
  await Promise.race([Promise.all(images.map(loaded)), new Promise((resolve) => setTimeout(resolve, patience))]);
  return images
    .filter((image) => image.naturalWidth === 0)
    .map((image) => (image.currentSrc || image.src).slice(0, 500) + (image.complete ? "" : ", which is still loading"));
}

export function validationMessage(id: number): string {
  const field = targetOf(id)?.element;
  return field && "validationMessage" in field ? String(field.validationMessage) : "";
}
