// The content of a .vbrec, as internal/export/recording writes it.

export type Json = string | number | boolean | null | Json[] | Fields;
export interface Fields {
  [key: string]: Json;
}

export const isFields = (value: Json | undefined): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** An event of rrweb's. */
export interface Change {
  type: number;
  timestamp: number;
  data: Fields;
}

export interface Recorded extends Change {
  tab?: string;
  document?: string;
  framed?: boolean;
}

/** rrweb's numbers for the types of event, and for the sources of an incremental one. */
export const Type = { snapshot: 2, increment: 3, meta: 4, custom: 5 } as const;
export const Source = { mutation: 0, mouseMove: 1, mouse: 2, resize: 4, input: 5, drag: 12 } as const;

/** The payload of one of errand's own events, if it has this tag. */
export function payloadOf({ type, data }: Change, tag: string): Fields | undefined {
  if (type === Type.custom && data.tag === tag) return isFields(data.payload) ? data.payload : {};
}

export interface Action {
  text: string;
  reason?: string;
  start: number;
  end?: number;
  success: boolean;
  confidence: number;
  error?: string;
  checks?: { check: string; passed: boolean; weight: number; detail?: string }[];
}

export interface Step {
  text: string;
  status: string;
  source?: string;
  error?: string;
  start?: number;
  actions: Action[] | null;
}

export interface Metadata {
  run: string;
  task: string;
  app: string;
  status: string;
  error?: string;
  answer?: string;
  rehearsal?: boolean;
  start: number;
  end: number;
  steps: Step[];
}

export interface Recording {
  metadata: Metadata;
  events: Recorded[];
}
