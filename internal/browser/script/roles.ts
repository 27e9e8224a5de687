// ARIA roles, after https://www.w3.org/TR/html-aam-1.0/ and, where they differ, Chromium.

import { attribute, parentOf } from "./tree";

const set = (words: string): Set<string> => new Set(words.split(" "));
const table = (pairs: string): Map<string, string> =>
  new Map(pairs.split(" ").map((pair) => pair.split(":") as [string, string]));

const byTag = table(
  "article:article aside:complementary button:button dialog:dialog details:group fieldset:group " +
    "figure:figure form:form h1:heading h2:heading h3:heading h4:heading h5:heading h6:heading " +
    "iframe:iframe frame:iframe li:listitem main:main menu:list meter:meter nav:navigation ol:list " +
    "option:option output:status progress:progressbar search:search summary:button table:table " +
    "td:cell textarea:textbox tr:row ul:list canvas:canvas",
);

const byInputType = table(
  "button:button checkbox:checkbox color:button file:button image:button number:spinbutton " +
    "radio:radio range:slider reset:button search:searchbox submit:button",
);

export const controlRoles = set(
  "button checkbox combobox link menuitem menuitemcheckbox menuitemradio option radio searchbox " +
    "slider spinbutton switch tab textbox treeitem",
);

export const checkableRoles = set("checkbox menuitemcheckbox menuitemradio radio switch");

export const cellRoles = set("cell columnheader gridcell rowheader");

export const namedByContent = set(
  "button checkbox heading link menuitem menuitemcheckbox menuitemradio option radio switch tab treeitem",
);

/** Roles that tell a person nothing about where they are. */
const silent = set("none presentation paragraph rowgroup document application text strong emphasis code time");

export function roleOf(element: Element): string {
  // A list of roles is one that browsers may not know, with a control to fall back on.
  const listed = attribute(element, "role")?.trim().toLowerCase().split(/\s+/);
  const stated = listed?.find((role) => controlRoles.has(role)) ?? listed?.[0];
  const native = nativeRole(element);
  if (!stated || native === "iframe") return native;
  if (silent.has(stated)) return controlRoles.has(native) ? native : "generic";
  return stated === "img" ? "image" : stated;
}

function nativeRole(element: Element): string {
  switch (element.localName) {
    case "a":
    case "area":
      return element.hasAttribute("href") || element.hasAttribute("xlink:href") ? "link" : "generic";
    case "input":
      if (element.hasAttribute("list")) return "combobox";
      return byInputType.get((element as HTMLInputElement).type) ?? "textbox";
    case "select": {
      const select = element as HTMLSelectElement;
      return select.multiple || select.size > 1 ? "listbox" : "combobox";
    }
    case "img":
      return attribute(element, "alt") === "" ? "generic" : "image";
    case "header":
    case "footer":
      if (parentOf(element)?.closest("article, aside, main, nav, section")) return "generic";
      return element.localName === "header" ? "banner" : "contentinfo";
    case "section":
      return element.hasAttribute("aria-label") || element.hasAttribute("aria-labelledby") ? "region" : "generic";
    case "th":
      return attribute(element, "scope") === "row" ||
        (attribute(element, "scope") !== "col" && element.nextElementSibling?.localName === "td")
        ? "rowheader"
        : "columnheader";
    default:
      return byTag.get(element.localName) ?? "generic";
  }
}
