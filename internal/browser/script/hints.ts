// The words that developers gave an element and its icon.

import { shapeOf } from "./shapes";
import { attribute, parentOf } from "./tree";

const icons = "svg, i, img, [class*=icon], [class*=symbols], [icon], [data-icon], [fonticon], [svgicon]";
const iconNames = ["data-testid", "data-test", "data-icon", "data-lucide", "icon", "fonticon", "svgicon", "name"];

const of = (source: Element | null | undefined, names: string[]): string =>
  names.map((name) => (source && attribute(source, name)) ?? "").join(" ");

/** With withIcon, the words include those of the element's icon. */
export function hintsOf(element: Element, withIcon: boolean): string {
  if (!element.hasAttributes() && !withIcon) return "";
  let words = of(element, ["id", "name", "autocomplete", "data-testid"]);
  if (element instanceof HTMLAnchorElement && element.hasAttribute("download")) words += " download";
  if (withIcon && isWordless(element)) words += ` ${picturesOf(element)}`;
  if (withIcon && element.firstElementChild) {
    const icon = element.querySelector(icons);
    words += ` ${of(icon, ["class", ...iconNames])} ${of(icon?.querySelector("use"), ["href"])}`;
  }
  words += ` ${of(element, ["class"])}`;
  if (words.trim() === "") return "";
  const split = words
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .match(/[a-z]{3,}|(?<=[-_ ])up(?![a-z])|(?<=(?:icon|fa|bi|ti|ph|lucide|feather)[-_ ])x(?![a-z])/g);
  return [...new Set(split)].slice(0, 20).join(" ");
}

/** An icon font draws a word such as "more_vert" as one picture. */
function ligatureOf(icon: Element): string {
  const text = icon.childElementCount === 0 ? (icon.textContent ?? "").trim() : "";
  const drawn =
    /^[a-z][a-z0-9_]+$/.test(text) && /icon|symbol/i.test(getComputedStyle(icon).fontFamily + of(icon, ["class"]));
  return drawn ? text : "";
}

function isWordless(control: Element): boolean {
  if (control.matches("input:not([type=image]), textarea, select") || control.childElementCount > 3) return false;
  const text = (control.textContent ?? "").trim();
  if (text.length <= 1) return true;
  const icon = control.firstElementChild ? control.querySelector(icons) : control;
  return (
    text.length < 40 && icon?.textContent?.trim() === text && (icon.localName === "svg" || ligatureOf(icon) !== "")
  );
}

/** What says which pictures a control draws, ahead of the classes that only lay it out. */
function picturesOf(control: Element): string {
  const drawn = [control, ...[...control.querySelectorAll(`${icons}, span:empty`)].slice(0, 3)];
  const isNamed = control.matches("[aria-label], [title]");
  return drawn
    .map((icon) => {
      const { backgroundImage, maskImage } = getComputedStyle(icon);
      const drawing = icon instanceof SVGSVGElement ? icon : null;
      const addresses = [
        icon.matches("img, input") ? of(icon, ["src"]) : of(drawing?.querySelector("use"), ["href", "xlink:href"]),
        /url\("(.*?)"\)/.exec(backgroundImage + maskImage)?.[1] ?? "",
      ];
      const classes =
        of(icon, ["class"]).match(/\S*icon\S*|\b(?:fa|bi|ri|mdi|ti|pi|ph|bx|la|i|lucide|feather)-\S+/gi) ?? [];
      const title = drawing?.querySelector("title")?.textContent ?? (isNamed ? "" : shapeOf(drawing));
      return [of(icon, iconNames), ligatureOf(icon), title, ...addresses.map(fileNameOf), ...classes].join(" ");
    })
    .join(" ");
}

/** The name of a picture's file, or of its symbol in a sheet of them. */
function fileNameOf(address: string): string {
  if (/^\s*(data|blob):/.test(address)) return "";
  const [path = "", symbol] = address.trim().split("#");
  return symbol ?? /([^/.]*)[^/]*$/.exec(path.replace(/\?.*/, ""))?.[1] ?? "";
}

const tagBoxClass =
  /(^|[\s_-])(tags?|chips?|tagify|token(?=field|izer))(input|box|field|izer|$|[\s_-])|(Tags?|Chips?|Pills)(Input|Box|Field|Grid)/;

/** A tag box draws one border around its chips and a field that has none. A plain field for tags has its own. */
export function isInTagBox(field: Element, style: CSSStyleDeclaration): boolean {
  if (style.borderBottomWidth !== "0px" || field.localName === "textarea") return false;
  const frame = parentOf(field);
  return [field, frame, frame && parentOf(frame)].some((part) => tagBoxClass.test(of(part, ["class"])));
}
