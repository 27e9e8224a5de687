// The script that reads a frame, from an isolated world. Go calls these exports.

import { targetOf } from "./item";
import { listening } from "./look";
import { cellRoles, roleOf } from "./roles";
import { forgetSubtrees } from "./subtrees";
import { adopt } from "./tree";

export {
  dropPoint,
  frameOrigin,
  guardClick,
  hitPoint,
  releaseClick,
  scrollToHitPoint,
  throughFrame,
} from "./actionability";
export { dateParts, focus, leaveField, needsModifier, reveal, scroll, typedValue, value } from "./controls";
export { acceptsDrop } from "./drops";
export { brokenImages, validationMessage } from "./health";
export { holdMenu, isOpen, optionPosition, releaseMenu } from "./menu";
export { isUnchanged } from "./renderversion";
export { origin, takesSecret } from "./secrets";
export { setSelectors } from "./selectors";
export { saveShownFile } from "./shownfile";
export { clearSuspects, snapshot, suspects } from "./snapshot";
export { storage } from "./storage";
export { styles } from "./styles";
export { select } from "./text";
export { nextFrame } from "./tree";
export { activity, begin, end, isIdle, resume, saved } from "./watch";

export function element(id: number): Element | undefined {
  return targetOf(id)?.element;
}

/** Takes in a node that the debugger found: a closed shadow root, or an element that listens for clicks. */
export function learn(node: Node): void {
  forgetSubtrees();
  if (node instanceof ShadowRoot) adopt(node);
  else if (node instanceof Element && isOneThing(node)) listening.add(node);
}

/** A listener on a large container serves what is in it, and does not make it a control. A row is one record, whatever it holds. */
function isOneThing(element: Element): boolean {
  const role = roleOf(element);
  if (role === "row") return !element.querySelector("table, [role=row], th[scope=col], [role=columnheader]");
  const largest = cellRoles.has(role) ? 40 : 12;
  return element.querySelectorAll("*").length < largest && !element.querySelector("a, button, input");
}
