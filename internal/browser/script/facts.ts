// What one element says about itself: its state, value and other names.

import { type Item, State } from "./item";
import { drawnText, referred } from "./names";
import { checkableRoles } from "./roles";
import { isMasked, isPassword } from "./secrets";
import { readoutOf } from "./sliders";
import { attribute, closest, tidy } from "./tree";

const notTyped = /^(button|checkbox|color|file|hidden|image|radio|range|reset|submit)$/;

export function isField(element: Element): element is HTMLInputElement | HTMLTextAreaElement {
  return (
    element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && !notTyped.test(element.type))
  );
}

/** Whether the element is the root of an editable region. */
export function isEditor(element: Element): element is HTMLElement {
  if (!(element instanceof HTMLElement)) return false;
  if ("editContext" in element && element.editContext) return true;
  return element.hasAttribute("contenteditable") && element.isContentEditable;
}

export function isDisabled(element: Element): boolean {
  return element.matches(":disabled, .disabled") || element.closest("[aria-disabled=true]") !== null;
}

export function describeControl(element: Element, item: Item): void {
  const says = (name: string): boolean => (attribute(element, `aria-${name}`) ?? "false") !== "false";
  const note = (state: number, holds: boolean): void => {
    if (holds) item.state |= state;
  };
  const native = element instanceof HTMLInputElement ? element : undefined;
  const toggle = native?.type === "checkbox" || native?.type === "radio";

  note(State.Disabled, isDisabled(element));
  note(State.Required, says("required") || element.hasAttribute("required"));
  note(State.ReadOnly, says("readonly") || element.hasAttribute("readonly"));
  note(State.Invalid, says("invalid") || element.matches(".is-invalid, .invalid, .error, .input-error"));
  note(State.Checkable, checkableRoles.has(item.role) || element.matches("[aria-pressed], [aria-checked]"));
  note(State.Checked, toggle ? native.checked : element.ariaChecked === "true" || says("pressed"));
  note(State.Selected, says("selected") || says("current") || element.matches("option:checked"));
  note(State.Expanded, says("expanded") || element.matches("details[open] > summary"));
  note(State.HasPopup, says("haspopup") || item.role === "combobox" || element.matches("summary, [aria-expanded]"));
  note(State.Submits, element.matches("button, input") && submits(element as HTMLButtonElement));

  if (isField(element)) {
    item.type = isPassword(element) ? "password" : element.type;
    note(State.Masked, isMasked(element));
    note(State.Editable, true);
    note(State.Multiline, element instanceof HTMLTextAreaElement);
    if (native) item.notation = [native.inputMode, native.step, decimalMarkOf(native)];
    const suggested = native?.list ? [...native.list.options] : undefined;
    item.options = suggested?.map((option) => option.value);
    if (suggested?.some(({ label, value }) => label && label !== value))
      item.optionLabels = suggested.map(({ label }) => tidy(label));
  } else if (isEditor(element)) {
    item.type = "rich";
    note(State.Editable, true);
    note(State.Multiline, element.ariaMultiLine !== "false" && item.role !== "spinbutton");
  } else if (element instanceof HTMLSelectElement && item.role === "combobox") {
    item.type = "select";
    item.options = [...element.options].map((option) => tidy(option.label));
    if ([...element.options].some(({ label, value }) => label !== value))
      item.optionValues = [...element.options].map((option) => option.value);
  } else if (native) {
    item.type = native.type;
    if (/^(button|submit|reset)$/.test(native.type) && tidy(native.value) !== item.name)
      item.text = tidy(native.value) || undefined;
  } else if (element instanceof HTMLAnchorElement && element.href) {
    item.href = element.href.slice(0, 500);
  }
  item.value = valueIn(element) || undefined;
  item.testID = testIDOf(element);
}

const decimalMarks = new Map([["", ""]]);

/** The decimal mark of the language that is stated for an element, or "". */
export function decimalMarkOf(element: Element): string {
  const language = attribute(closest(element, (around) => around.hasAttribute("lang")) ?? element, "lang") ?? "";
  if (!decimalMarks.has(language)) {
    try {
      const [known] = Intl.NumberFormat.supportedLocalesOf(language.replace("_", "-"));
      decimalMarks.set(language, known ? (0.5).toLocaleString(known, { numberingSystem: "latn" }).charAt(1) : "");
    } catch {
      decimalMarks.set(language, ""); // it is no language tag
    }
  }
  return decimalMarks.get(language) ?? "";
}

export const testAttributes = ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"];

function testIDOf(element: Element): string | undefined {
  if (!element.hasAttributes()) return undefined;
  for (const name of testAttributes) {
    const id = attribute(element, name);
    if (id) return id.slice(0, 100);
  }
  return undefined;
}

function submits(button: HTMLButtonElement): boolean {
  return button.form !== null && ["submit", "image"].includes(button.type);
}

export function valueIn(element: Element): string {
  if (element instanceof HTMLInputElement) {
    if (isPassword(element)) return "•".repeat([...element.value].length);
    if (element.type === "file") return [...(element.files ?? [])].map((file) => file.name).join(", ");
    if (element.type === "range" || element.type === "color") return element.value;
  }
  if (isField(element)) return element.value;
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map((o) => tidy(o.label)).join(", ");
  // biome-ignore lint/performance/useDomNodeTextContent: the breaks between lines are part of the value
  if (isEditor(element)) return element.innerText.replace(/[\u200b\ufeff]/g, "").trim();
  return element.ariaValueNow ?? element.ariaSort ?? readoutOf(element);
}

const otherNames = [
  "placeholder",
  "aria-placeholder",
  "data-placeholder",
  "title",
  "data-tooltip",
  "data-tooltip-content",
  "data-original-title",
];

export function aliasesOf(element: Element): string[] {
  const icon = element.childElementCount === 1 && !element.textContent?.trim() ? element.firstElementChild : null;
  const aliases = [icon?.getAttribute("title") ?? ""];
  if (!element.hasAttributes()) return aliases;
  aliases.push(...otherNames.map((name) => attribute(element, name) ?? ""));
  if (isEditor(element)) aliases.push(drawnText(element, "::before"), drawnText(element, "::after"));
  for (const tip of referred(element, "aria-describedby")) {
    if (tip.role === "tooltip") aliases.push(tip.textContent ?? "");
  }
  return aliases.map(tidy);
}

const noticeClass = /toast|snackbar|flash|(^|[\s_-])(alert|notification|notice)($|[\s_-])/i;
const errorClass = /(^|[\s_-])(errors?|danger|invalid|negative|fail(ed|ure)?)($|[\s_-])|[a-z]Error/;

const warningClass = /(^|[\s_-])warn(ing)?($|[\s_-])/i;

function hasWarningSign(box: Element): boolean {
  const signs = box.querySelectorAll(":is(i, svg, span):is([class*=error], [class*=warning])");
  return [...signs].some((sign) => sign.textContent?.trim() === "" && sign.checkVisibility());
}

/** Servers' templates run the words together, or put them in the id. An app's "errorBoundary" holds far more. */
function isErrorBox(element: Element, classes: string): boolean {
  return (
    /(^|[\s_-])error/i.test(`${classes.replace(/\S*:\S*/g, "")} ${attribute(element, "id") ?? ""}`) &&
    (element.textContent ?? "").length < 1000 &&
    !element.querySelector("input, select, textarea")
  );
}

/** The states that an element hands down to all that is in it. */
export function inheritedStatesOf(element: Element, role: string): number {
  const classes = attribute(element, "class") ?? "";
  const live = (attribute(element, "aria-live") ?? "off") !== "off";
  if (element === document.body || element === document.documentElement) return 0;
  const notice = live || role === "alert" || role === "status" || noticeClass.test(classes);
  // A utility class such as "aria-invalid:border-danger" names a style that may never apply.
  const errorStyled = errorClass.test(classes.replace(/\S*:\S*/g, "")) || isErrorBox(element, classes);
  const box = role === "alert" || role === "dialog" || role === "alertdialog";
  const warning = warningClass.test(classes) || (box && hasWarningSign(element));
  return (notice ? State.LiveRegion : 0) | (errorStyled ? State.ErrorStyled : 0) | (warning ? State.Warning : 0);
}

export function isRed(color: string): boolean {
  const [red = 0, green = 0, blue = 0] = color.match(/[\d.]+/g)?.map(Number) ?? [];
  if (color.startsWith("oklch")) return green > 0.15 && blue > 15 && blue < 35;
  // The text of an error box is often so dark that only its purity tells it from brown.
  return color.startsWith("rgb") && red > 90 && green < red * (red > 140 ? 0.45 : 0.3) && blue < red * 0.5;
}
