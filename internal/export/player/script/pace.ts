// A run is over in a second or two, or waits long for a model. This gives it a clock that people can follow.

import { type Action, type Change, Source, type Step, Type } from "./recording";

/** Milliseconds of playing. */
const pause = { opening: 500, step: 400, action: 350, glide: 500, click: 220, key: 55, outcome: 700, closing: 500 };
/** The most that the run's own time between two marks may take, and the most that one action's pauses may add. */
const longestWait = 1500;
const longestAction = 2500;
const click = 2;

export interface Timeline {
  /** The stream, with timestamps from 0 that all differ. */
  changes: Change[];
  /** When each step and action begins. Those that the recording does not reach are absent. */
  starts: Map<Step | Action, number>;
  length: number;
}

interface Mark {
  at: number;
  begins?: Step | Action;
  pause: number;
}

function marksOf(steps: Step[]): Mark[] {
  const marks: Mark[] = [];
  for (const step of steps) {
    if (step.start) marks.push({ at: step.start, begins: step, pause: pause.step });
    for (const action of step.actions ?? []) {
      marks.push({ at: action.start, begins: action, pause: pause.action });
      if (action.end) marks.push({ at: action.end, pause: pause.outcome });
    }
  }
  return marks.sort((a, b) => a.at - b.at);
}

function pauseAfter({ type, data }: Change, moved: boolean): number {
  if (type !== Type.increment || data.past) return 0;
  if (data.source === Source.mouseMove || data.source === Source.drag) return moved ? pause.key : pause.glide;
  if (data.source === Source.mouse) return data.type === click ? pause.click : 0;
  return data.source === Source.input ? pause.key : 0;
}

/** `until` is when the recording stops, if that is before the run did. */
export function pace(stream: Change[], steps: Step[], until: number): Timeline {
  const timeline: Timeline = { changes: [], starts: new Map(), length: 0 };
  const marks = marksOf(steps).filter(({ at }) => at <= until);
  marks.push({ at: Math.max(stream[stream.length - 1].timestamp, marks.at(-1)?.at ?? 0) + 1, pause: pause.closing });
  let [real, next] = [stream[0].timestamp, 0];
  for (const mark of marks) {
    // Before the first step the page is only loading.
    const opening = mark === marks[0];
    const rate = opening && mark.begins ? 0 : Math.min(1, longestWait / Math.max(mark.at - real, 1));
    const reach = (at: number): void => {
      timeline.length += Math.max(at - real, 0) * rate + 1e-5;
      real = Math.max(at, real);
    };
    // What comes in the millisecond of a mark belongs to the action that it begins or ends.
    const due = ({ timestamp }: Change): boolean => timestamp < mark.at || (timestamp === mark.at && !mark.begins);
    let [added, moved] = [0, false];
    for (; next < stream.length && (next < 2 || due(stream[next])); next++) {
      const change = stream[next];
      reach(change.timestamp);
      timeline.changes.push({ ...change, timestamp: timeline.length });
      const wait = opening || added > longestAction ? 0 : pauseAfter(change, moved);
      moved ||= wait === pause.glide;
      added += wait;
      timeline.length += wait;
    }
    reach(mark.at);
    if (mark.begins) timeline.starts.set(mark.begins, opening ? 0 : timeline.length);
    timeline.length += mark.pause + (opening ? pause.opening : 0);
  }
  return timeline;
}
