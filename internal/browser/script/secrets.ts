// Fields whose content must not be shown: those that were given a secret, and passwords that the page has made readable.

import { targetOf } from "./item";
import { focused } from "./tree";

const passwords = new WeakSet<Element>();
/** Each password's field by what it last held, since "Show password" may put another in its place. */
const holders = new Map<string, HTMLInputElement | HTMLTextAreaElement>();
const givenSecret = new WeakSet<Element>();

/** Whether the field is a password's, even if "Show password" has made it an ordinary one. */
export function isPassword(field: HTMLInputElement | HTMLTextAreaElement): boolean {
  const security = field.value && getComputedStyle(field).getPropertyValue("-webkit-text-security");
  if (field.type === "password" || (security && security !== "none")) passwords.add(field);
  const holder = holders.get(field.value);
  if (holder && !holder.checkVisibility() && (field.value.length >= 8 || holder.name === field.name))
    passwords.add(field);
  if (field.value && passwords.has(field)) holders.set(field.value, field);
  return (
    passwords.has(field) ||
    (/(current|new)-password/.test(field.autocomplete) && /^(pass(word|wd)?|pwd)$/i.test(field.name))
  );
}

export function isMasked(field: HTMLInputElement | HTMLTextAreaElement): boolean {
  return field.value !== "" && field.type !== "password" && (givenSecret.has(field) || isPassword(field));
}

/** Whether keys go to the frame of this id or, with 0, stay in this document. The field that has them is masked from now on. */
export function takesSecret(frame: number): boolean {
  const active = focused();
  if (frame !== 0) return active === targetOf(frame)?.element;
  if (active instanceof HTMLInputElement) givenSecret.add(active);
  return !active?.matches("iframe, frame, object, embed");
}

export function origin(): string {
  return self.origin;
}
