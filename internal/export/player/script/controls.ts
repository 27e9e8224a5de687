// The buttons, the slider and the keys.

import { Chapters } from "./chapters";
import { byId, clock, write } from "./dom";
import type { Timeline } from "./pace";
import type { Step } from "./recording";
import { Screen } from "./screen";

export function control(timeline: Timeline, steps: Step[]): void {
  const screen = new Screen(byId("screen"), timeline, () =>
    write("notice", "Part of this recording cannot be shown, so its pages may look wrong."),
  );
  const chapters = new Chapters(steps, timeline, seek);
  const [slider, speed] = [byId<HTMLInputElement>("time"), byId<HTMLSelectElement>("speed")];
  const { length } = timeline;
  let frame = 0;

  function draw(): void {
    if (screen.playing && screen.time >= length) screen.pause();
    const { time, playing } = screen;
    slider.valueAsNumber = time;
    slider.ariaValueText = `${clock(time)} of ${clock(length)}`;
    slider.style.setProperty("--played", `${(time / length) * 100}%`);
    write("clock", `${clock(time)} / ${clock(length)}`);
    write("address", screen.address);
    chapters.show(time);
    byId("play").ariaLabel = playing ? "Pause" : time < length ? "Play" : "Play again";
    document.body.dataset.state = playing ? "playing" : time < length ? "paused" : "ended";
    cancelAnimationFrame(frame);
    if (playing) frame = requestAnimationFrame(draw);
  }

  function seek(time: number): void {
    screen.seek(time);
    draw();
  }

  function toggle(): void {
    if (screen.playing) screen.pause();
    else screen.play();
    draw();
  }

  function changeSpeed(by: number): void {
    speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + by, 0), speed.length - 1);
    screen.speed = Number(speed.value);
    document.body.style.setProperty("--speed", speed.value);
  }

  const previous = (): void => seek(chapters.before(screen.time));
  const next = (): void => seek(chapters.after(screen.time));
  const fullScreen = (): void =>
    void (document.fullscreenElement ? document.exitFullscreen() : byId("theatre").requestFullscreen());

  slider.max = String(Math.floor(length));
  slider.addEventListener("input", () => seek(slider.value === slider.max ? length : slider.valueAsNumber));
  speed.addEventListener("change", () => changeSpeed(0));
  for (const [id, act] of Object.entries({ play: toggle, window: toggle, previous, next, full: fullScreen }))
    byId(id).addEventListener("click", act);
  byId("full").hidden = !document.fullscreenEnabled;

  const keys: Record<string, (() => void) | undefined> = {
    " ": toggle,
    k: toggle,
    ArrowLeft: previous,
    ArrowRight: next,
    j: () => seek(screen.time - 2000),
    l: () => seek(screen.time + 2000),
    Home: () => seek(0),
    End: () => seek(length),
    "<": () => changeSpeed(-1),
    ">": () => changeSpeed(1),
    f: fullScreen,
  };
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const act = keys[key.length === 1 ? key.toLowerCase() : key];
    const taken = key === " " && target instanceof Element && target.matches("button, select, summary");
    if (!act || taken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  });

  changeSpeed(0);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) draw();
  else toggle();
}
