// How the isolated world asks the probe, which runs in the page's world. Events
// cross between worlds at once, and leave nothing on window for the page to trip over.

export const question = "errand:question";
export const answer = "errand:answer";
/** Later than any timer can be due. */
export const never = 2 ** 31 - 1;

/** Pending timers, each as the milliseconds until it fires. */
export interface Timers {
  /** One-off timers that started since the action began. */
  started: number[];
  /** One-off timers that came straight from any input: debounces, autosaves, time to undo. */
  deferred: number[];
  /** Clocks and polls, and those of them that have not ticked since the last input. */
  repeating: number[];
  overdue: number[];
  /** Whether the page wrote to the clipboard since the action began. */
  copied: boolean;
  /** Whether a frame that input asked for is still to come. */
  drawing: boolean;
  /** When the first timer or frame of any kind is due. It is 0 if the probe is not there to say. */
  next: number;
}

export function ask(what: "begin" | "saved" | "timers"): Timers {
  let lists: number[][] = [];
  const hear = (event: Event): void => {
    const text = String((event as CustomEvent<string>).detail);
    lists = text.split(";").map((list) => (list.match(/\d+/g) ?? []).map(Number));
  };
  addEventListener(answer, hear);
  dispatchEvent(new CustomEvent(question, { detail: what }));
  removeEventListener(answer, hear);
  const [started = [], deferred = [], repeating = [], overdue = [], copies = [], frames = [], [next = 0] = []] = lists;
  return { started, deferred, repeating, overdue, copied: copies.length > 0, drawing: frames.length > 0, next };
}
