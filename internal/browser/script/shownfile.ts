// Saving a file that is on show, as "Save as" in the browser's own menu would.

import { targetOf } from "./item";

const viewers = "img, embed, object, iframe, video, audio";

/** Saves what an element shows, or for id 0 the document. It reports whether that is a file. */
export function saveShownFile(id: number, name: string): boolean {
  const place = targetOf(id)?.element;
  const href = place ? addressIn(place, name) : document.contentType.includes("html") ? "" : location.href;
  if (!/^(https?|blob|data):/.test(href)) return false;
  // A server names its own file.
  Object.assign(document.createElement("a"), { href, download: href.startsWith("http") ? "" : name }).click();
  return true;
}

function addressIn(place: Element, name: string): string {
  if (place.matches(viewers)) return addressOf(place);
  const area = (viewer: Element): number => viewer.clientWidth * viewer.clientHeight;
  const shown = [...place.querySelectorAll(viewers)].filter((viewer) => isPreview(viewer, place, name));
  const [largest] = shown.sort((a, b) => area(b) - area(a));
  return largest ? addressOf(largest) : "";
}

function addressOf(viewer: Element): string {
  if (viewer instanceof HTMLImageElement || viewer instanceof HTMLMediaElement) return viewer.currentSrc;
  return viewer instanceof HTMLObjectElement ? viewer.data : (viewer as HTMLEmbedElement).src;
}

/** A dialog's own illustration is no preview, nor is a web page in a frame. */
function isPreview(viewer: Element, place: Element, name: string): boolean {
  const address = addressOf(viewer);
  if (!viewer.checkVisibility() || viewer.closest("button")) return false;
  if (viewer instanceof HTMLIFrameElement) {
    return /^(blob|data):/.test(address) && !viewer.contentDocument?.contentType.includes("html");
  }
  if (!(viewer instanceof HTMLImageElement)) return true;
  const isNamed =
    name !== "" && [address, viewer.alt].some((text) => text.includes(name) || text.includes(encodeURI(name)));
  const otherWords = (place.textContent ?? "").replace(name, "").match(/\p{L}{2,}/gu) ?? [];
  const mayBePicture = name === "" || /\.(png|jpe?g|gif|webp|svg|avif)$/i.test(name);
  return mayBePicture && (isNamed || (viewer.clientWidth >= 100 && otherWords.length <= 3));
}
