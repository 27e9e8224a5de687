// Tells the widget of a CAPTCHA by its markup. Package challenge does the rest, from the snapshot.

import { State } from "./item";
import { attribute } from "./tree";

const marked = /captcha|turnstile|geetest|altcha|arkose/i;
const providers = /challenges\.cloudflare\.com|cdn-cgi\/challenge-platform|security challenge|verification challenge/i;
const settings = /setting|config|option|enable|admin/i;
const unseen = '.grecaptcha-badge, [data-size="invisible"], iframe[src*="size=invisible"]';
const proofs =
  '[name*="captcha" i]:is([name*="response" i], [name*="token" i], [name*="solution" i]), [name*="turnstile"], [name="altcha"], [name="geetest_validate"]';

/** The states that the element, if it is such a widget, hands down to all that is in it. */
export function captchaStateOf(element: Element): number {
  if (!isWidget(element)) return 0;
  let around: Element | null = element;
  for (let up = 0; up < 4 && around; up++, around = around.parentElement) {
    const proof = around.querySelector<HTMLInputElement>(proofs);
    // While it waits, a widget may keep a word such as ".UNSTARTED" there.
    if (proof) return State.Captcha | (/^[^.]/.test(proof.value ?? "") ? State.Passed : 0);
  }
  return State.Captcha;
}

function isWidget(element: Element): boolean {
  const tag = element.localName;
  if (tag === "iframe") {
    const source = attribute(element, "src") ?? "";
    const words = `${source.split("?")[0]} ${attribute(element, "title") ?? ""}`;
    // A badge asks for nothing, though its provider may later show a challenge in another frame.
    const badge = /size=invisible/.test(source) && !/bframe|frame=challenge/.test(source);
    return (marked.test(words) || providers.test(words)) && !badge;
  }
  if (tag !== "div" && tag !== "span" && tag !== "fieldset" && !tag.includes("-")) return false;
  const words = `${tag} ${attribute(element, "id") ?? ""} ${attribute(element, "class") ?? ""}`;
  if (!marked.test(words) || settings.test(words) || element.matches(unseen) || element.querySelector(unseen)) {
    return false;
  }
  if (element.hasAttribute("data-sitekey") || tag.includes("-")) return true;
  const fields = element.querySelectorAll("input:not([type=hidden]), form button:not([type=button])").length;
  return fields < 2 && element.querySelector(`img, canvas, iframe, ${proofs}`) !== null;
}
