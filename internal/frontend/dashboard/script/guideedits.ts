// The edits to a run's guide, which are sent to the server as they are made.

import { runPath, send } from "./api";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** One without a screenshot is in every picture. */
export type Area = Box & { screenshot?: number };

export interface Edits {
  title: string;
  blur: string[];
  blur_emails: boolean;
  steps: Record<string, { caption?: string; hidden?: boolean }>;
  areas: Area[];
}

export interface Wording {
  own: string;
  shown: string;
}

export interface Picture {
  screenshot: number;
  page: Box;
  ring?: Box;
  texts?: { t: string; b: [x: number, y: number, width: number, height: number] }[];
  blurred?: Box[];
}

export interface GuideStep {
  id: string;
  caption: Wording;
  detail?: string;
  picture?: Picture;
}

export interface Outline {
  title: Wording;
  steps: GuideStep[];
  edits: Partial<Edits>;
}

// One request goes at a time, so that an earlier one cannot undo a later.
let queue = Promise.resolve();

/** Waits for the edits that are on their way, which may be from a screen that has been left. */
export const editsSent = (): Promise<void> => queue;

export class Draft {
  readonly edits: Edits;
  /** Why the last attempt to save failed, if it did. */
  error: unknown;
  /** Hears of each attempt to save, at its start and at its end. */
  onchange = (): void => {};
  private kept: string;

  constructor(
    readonly run: string,
    public outline: Outline,
  ) {
    this.edits = { title: "", blur: [], blur_emails: false, steps: {}, areas: [], ...outline.edits };
    this.kept = JSON.stringify(this.edits);
  }

  get saved(): boolean {
    return !this.error && this.kept === JSON.stringify(this.edits);
  }

  save(): Promise<void> {
    this.onchange();
    queue = queue.then(() => this.send());
    return queue;
  }

  private async send(): Promise<void> {
    if (this.saved) return;
    const sent = JSON.stringify(this.edits);
    try {
      this.outline = await (await send("PUT", runPath(this.run, "/guide/edits"), this.edits)).json();
      [this.kept, this.error] = [sent, undefined];
    } catch (error) {
      this.error = error;
    }
    this.onchange();
  }
}
