// The script that reads a frame, from an isolated world. Go calls these exports.

import { targetOf } from "./item";
import { listening } from "./look";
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
export {
  dateParts,
  focus,
  isOpen,
  leaveField,
  needsModifier,
  optionPosition,
  reveal,
  scroll,
  typedValue,
  value,
} from "./controls";
export { isUnchanged } from "./renderversion";
export { origin, takesSecret } from "./secrets";
export { clearSuspects, snapshot, suspects } from "./snapshot";
export { storage } from "./storage";
export { select } from "./text";
export { nextFrame } from "./tree";
export { activity, begin, end, resume, saved } from "./watch";

export function element(id: number): Element | undefined {
  return targetOf(id)?.element;
}

/** Takes in a node that the debugger found: a closed shadow root, or an element that listens for clicks. */
export function learn(node: Node): void {
  forgetSubtrees();
  if (node instanceof ShadowRoot) adopt(node);
  // A listener on a large container serves what is in it, and does not make it a control.
  else if (
    node instanceof Element &&
    node.querySelectorAll("*").length < 12 &&
    !node.querySelector("a, button, input")
  ) {
    listening.add(node);
  }
}
