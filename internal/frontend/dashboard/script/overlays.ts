// What lies over a screen: toasts, dialogs and menus.

import { RequestError, server } from "./api";
import { form, iconButton } from "./components";
import { type Child, h } from "./dom";
import { icon } from "./icons";
import { explain } from "./words";

export const toasts = h("div.toasts", { role: "status" });

export function toast(text: string, tone: "good" | "bad" = "good"): HTMLElement {
  const close = iconButton("cross", "Dismiss", { onclick: () => note.remove() });
  const note = h(
    "div.toast",
    { "data-tone": tone },
    icon(tone === "good" ? "succeeded" : "failed"),
    h("p", {}, text),
    close,
  );
  toasts.replaceChildren(note);
  if (tone === "good") setTimeout(() => note.remove(), 4000);
  return note;
}

function complain(error: unknown): void {
  const note = toast(explain(error), "bad");
  if (error instanceof RequestError && error.status === 0)
    server.addEventListener("online", () => note.remove(), { once: true });
}

addEventListener("navigated", () => {
  toasts.querySelector("[data-tone=bad]")?.remove();
  for (const open of document.querySelectorAll("dialog")) open.close();
});

/** Makes the handler of a control: it runs once at a time, and a failure becomes a toast. */
export function attempt(work: () => Promise<unknown>): (event?: Event) => Promise<void> {
  return async (event) => {
    event?.preventDefault();
    const control = event?.currentTarget as HTMLElement | undefined;
    if (control?.ariaBusy) return;
    control?.setAttribute("aria-busy", "true");
    await work().catch(complain);
    control?.removeAttribute("aria-busy");
  };
}

export function dialog(title: string, ...body: Child[]): HTMLDialogElement {
  const close = iconButton("cross", "Close", { onclick: () => element.close() });
  const heading = h("div.heading", {}, h("h2", { id: "dialog-title" }, title), close);
  const element = h("dialog", { "aria-labelledby": "dialog-title", closedby: "any" }, heading, body);
  element.onclose = () => element.remove();
  document.body.append(element);
  element.showModal();
  return element;
}

interface Confirmation {
  title: string;
  body: Child;
  verb: string;
  /** A grave one starts with the focus on the way out. */
  grave: boolean;
  act: () => Promise<unknown>;
}

export function confirm({ title, body, verb, grave, act }: Confirmation): void {
  const buttons = h(
    "div.buttons",
    {},
    h("button.button", { type: "button", autofocus: grave, onclick: () => element.close() }, "Cancel"),
    h("button.button.primary", { "data-tone": grave ? "bad" : undefined }, verb),
  );
  const done = (): Promise<void> => act().then(() => element.close());
  const element = dialog(title, form({}, done, body, h("div", { "data-problem": true }), buttons));
}

/** A button, and the list of links and buttons that it opens. */
export function menu(label: string, ...items: Child[]): HTMLElement[] {
  const opener = h("button.button.square", { popovertarget: "menu", "aria-label": label, title: label }, icon("more"));
  const list: HTMLElement = h("div.menu", { id: "menu", popover: "auto", onclick: () => list.hidePopover() }, items);
  list.addEventListener("beforetoggle", () => {
    const { bottom, right } = opener.getBoundingClientRect();
    list.style.top = `${bottom + scrollY + 6}px`;
    list.style.right = `${Math.max(8, Math.min(document.documentElement.clientWidth - right, innerWidth - 248))}px`;
  });
  list.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget instanceof Node && relatedTarget !== opener && !list.contains(relatedTarget)) list.hidePopover();
  });
  opener.onkeydown = list.onkeydown = (event) => {
    const way = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!way || !list.matches(":popover-open")) return;
    event.preventDefault();
    const controls = [...list.querySelectorAll<HTMLElement>("a, button")];
    const now = controls.indexOf(document.activeElement as HTMLElement);
    controls.at(now < 0 && way < 0 ? -1 : (now + way) % controls.length)?.focus();
  };
  return [opener, list];
}
