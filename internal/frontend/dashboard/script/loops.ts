// A loop shows one item at a time: that of the chosen action, or else the latest.

import { iconButton } from "./components";
import { type Child, h } from "./dom";
import type { Icon } from "./icons";
import { type Loop, type Moment, type Step, startsWith } from "./story";

/** A loop as it is shown. The iteration is that of the loops around it, with its own item last. */
export interface Shown {
  loop: Loop;
  iteration: number[];
}

/** One sentence can hold a loop within a loop. Chosen is a moment within the step, if there is one. */
export function shownLoops(step: Step, outer: number[], chosen: Moment | undefined): Shown[] {
  const loop = step.loops.get(outer.join());
  if (!loop?.items.length) return [];
  const picked = chosen && startsWith(chosen.iteration, outer) ? chosen.iteration[outer.length] : undefined;
  const iteration = [...outer, picked ?? loop.items.length];
  return [{ loop, iteration }, ...shownLoops(step, iteration, chosen)];
}

export function progress({ loop, iteration }: Shown, choose: (moment: Moment) => void): Child {
  const at = iteration[iteration.length - 1];
  const { name, state } = loop.items[at - 1];
  const turn = (sign: Icon, label: string, others: Loop["items"]): HTMLElement => {
    const next = others.find(({ first }) => first)?.first;
    return iconButton(sign, label, { onclick: () => next && choose(next), "aria-disabled": !next });
  };
  const isRound = name === String(at);
  const place = `${isRound ? "Round" : "Item"} ${at}${loop.total ? ` of ${loop.total}` : ""}`;
  const done = loop.items.filter((item) => item.state !== "running").length;
  return h(
    "div.loop",
    {},
    h("p", {}, h("b", {}, place), !isRound && ` · ${name}`, state === "skipped" && " · skipped"),
    turn("left", "Previous item", loop.items.slice(0, at - 1).reverse()),
    turn("right", "Next item", loop.items.slice(at)),
    done < loop.total && h("progress", { max: loop.total, value: done, "aria-label": "Items done" }),
  );
}
