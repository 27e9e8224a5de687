// The recorded page, in rrweb's replayer, scaled to fit.

import type { Timeline } from "./pace";
import { type Change, payloadOf, Type } from "./recording";

interface Replayer {
  wrapper: HTMLElement;
  iframe: HTMLIFrameElement;
  play(time: number): void;
  pause(time?: number): void;
  applyIncremental(change: Change, seeking: boolean): void;
  rebuildFullSnapshot(change: Change, seeking: boolean): void;
  getCurrentTime(): number;
  setConfig(config: { speed: number }): void;
  on(event: "resize", handler: (size: Size) => void): void;
}

interface Size {
  width: number;
  height: number;
}

declare const rrwebReplay: { Replayer: new (events: Change[], config: object) => Replayer };

/** The replayer shows what comes before a time, and not what comes at it. */
const lead = 1;

/** A recorded dialog takes the focus as it opens, and with it the player's keys. This returns the means to take it back. */
function noteFocus(recorded: HTMLIFrameElement): () => void {
  const owner = document.hasFocus() ? document : (frameElement?.ownerDocument ?? document);
  const focused = owner.activeElement as HTMLElement | null;
  return () => {
    if (document.activeElement !== recorded) return;
    recorded.blur();
    owner.defaultView?.focus();
    focused?.focus({ preventScroll: true });
  };
}

/** The replayer stops for good at an event that it cannot apply. This one goes on to the next. */
function tolerantReplayer(events: Change[], config: object, onDamage: () => void): Replayer {
  const replayer = new rrwebReplay.Replayer(events, config);
  for (const method of ["applyIncremental", "rebuildFullSnapshot"] as const) {
    const apply = replayer[method].bind(replayer);
    replayer[method] = (change, seeking) => {
      const restoreFocus = noteFocus(replayer.iframe);
      try {
        apply(change, seeking);
      } catch {
        onDamage();
      }
      restoreFocus();
    };
  }
  return replayer;
}

export class Screen {
  playing = false;
  private stoppedAt = 0;
  private readonly replayer: Replayer;
  private readonly addresses: { at: number; href: string }[] = [];

  constructor(
    root: HTMLElement,
    private readonly timeline: Timeline,
    onDamage: () => void,
  ) {
    for (const change of timeline.changes) {
      const href = change.type === Type.meta ? change.data.href : payloadOf(change, "address")?.href;
      if (typeof href === "string") this.addresses.push({ at: change.timestamp, href });
    }
    // The replayer's clock stops at its last event, so it gets one that is never reached.
    const never = { type: Type.custom, timestamp: timeline.length * 2 + 1e9, data: {} };
    const config = {
      root,
      mouseTail: false,
      showWarning: false,
      // The keyboard is the player's; and a dialog that fades in must not stay unseen after a seek.
      triggerFocus: false,
      pauseAnimation: false,
      useVirtualDom: false,
    };
    this.replayer = tolerantReplayer([...timeline.changes, never], config, onDamage);
    this.replayer.iframe.title = "The recorded page";
    this.keepFitted(root);
    this.seek(0);
  }

  private keepFitted(root: HTMLElement): void {
    let width = 1;
    const fit = (): void => this.replayer.wrapper.style.setProperty("scale", String(root.clientWidth / width));
    this.replayer.on("resize", (size) => {
      width = Math.max(size.width, 1);
      document.body.style.setProperty("--ratio", String(width / Math.max(size.height, 1)));
      fit();
    });
    new ResizeObserver(fit).observe(root);
  }

  get time(): number {
    const time = this.playing ? this.replayer.getCurrentTime() - lead : this.stoppedAt;
    return Math.min(Math.max(time, this.stoppedAt), this.timeline.length);
  }

  get address(): string {
    const { time } = this;
    return this.addresses.filter(({ at }) => at < time + lead).at(-1)?.href ?? "";
  }

  set speed(speed: number) {
    this.replayer.setConfig({ speed });
  }

  seek(time: number): void {
    this.stoppedAt = Math.min(Math.max(time, 0), this.timeline.length);
    if (this.playing) this.replayer.play(this.stoppedAt + lead);
    else this.replayer.pause(this.stoppedAt + lead);
  }

  play(): void {
    const from = this.time < this.timeline.length ? this.time : 0;
    this.playing = true;
    this.seek(from);
  }

  pause(): void {
    this.stoppedAt = this.time;
    this.playing = false;
    this.replayer.pause();
  }
}
