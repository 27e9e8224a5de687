// The script of main.ts, with what it takes to follow a person. It is in each document before the page's own scripts.

import { guardBar } from "./bar";
import { followKeys } from "./keys";
import { followPointer } from "./pointer";
import { followChanges, send } from "./report";

export * from "../main";
export { pointFor, showBar, veilBar } from "./bar";
export { awaitFiles, filesNamed } from "./files";

function follow(): void {
  // The bar's listeners come first, so that no others hear of a click on it.
  guardBar();
  followPointer();
  followKeys();
  followChanges();
}

follow();
// document.open drops every listener.
new MutationObserver(follow).observe(document, { childList: true });

interface Traversal extends Event {
  navigationType: string;
  userInitiated: boolean;
  destination: { url: string };
}

// The debugger does not say whether it was the page or the person who went back.
(globalThis as { navigation?: EventTarget }).navigation?.addEventListener("navigate", (event) => {
  const { navigationType, userInitiated, destination } = event as Traversal;
  if (navigationType === "traverse" && !userInitiated) send({ kind: "traversed", text: destination.url });
});
