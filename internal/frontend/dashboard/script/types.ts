// The parts of the REST API's JSON that the dashboard reads. /openapi.json has the rest.

export type Status = "queued" | "running" | "succeeded" | "failed" | "needs_input" | "cancelled";

export interface RunRequest {
  task?: string;
  flow?: string;
  savedFlow?: string;
  url?: string;
  app?: string;
  vars?: Record<string, string>;
  maxRetries?: number;
  maxSteps?: number;
  timeout?: number;
  evidence?: "full" | "none";
  profile?: string;
  allow?: string[];
  allowOwn?: boolean;
  rehearse?: boolean;
  judge?: boolean;
  once?: boolean;
  clearCache?: boolean;
  yes?: boolean;
  respectRobots?: boolean;
}

/** A run's request, and the secrets that were not kept with it. */
export interface Repeat {
  request: RunRequest;
  missing: string[] | null;
}

export interface Brief {
  id: string;
  task: string;
  title: string;
  app: string;
  status: Status;
  started: string;
  duration_ms: number;
  uncertain: boolean;
  rehearsal: boolean;
  model_calls: number;
  tokens: { input: number; output: number };
  recorded: boolean;
}

export interface Row extends Brief {
  summary: string;
  score: number | null;
  reasoning: string;
  judge: string;
  error: string;
  vars: Record<string, string>;
  waiting: boolean;
}

export interface Run extends Brief {
  url: string;
  error: string | null;
  answer: string | null;
  data: unknown;
  downloads: string[] | null;
  stopped_before?: string;
  judgement: { summary: string; score: number; reasoning: string; by: string } | null;
  steps: { text: string; depth?: number }[];
  cancellable: boolean;
  cancelling: boolean;
  position?: number;
  question: Question | null;
}

export interface Question {
  seq: number;
  text: string;
  secret?: boolean;
  approval?: boolean;
  deadline: string;
}

export interface RunList {
  runs: Row[];
  total: number;
  totalPages: number;
  currentPage: number;
}

export interface Action {
  action: string;
  target?: string;
  phrase?: string;
  value?: string;
  description?: string;
  paging?: boolean;
}

export interface Verdict {
  success: boolean;
  outcome?: "confirmed" | "refused" | "unconfirmed";
  evidence?: string;
  confidence: number;
  checks?: { check: string; passed: boolean; weight: number; detail?: string }[];
  error?: string;
}

export interface JournalEvent {
  seq: number;
  time: string;
  kind: string;
  step?: number;
  text?: string;
  url?: string;
  status?: Status | "skipped";
  source?: string;
  drops?: number;
  task?: { steps: string[] | null; depths?: number[] };
  iteration?: number[];
  loop?: { items: { name?: string }[] };
  holds?: boolean;
  wrote?: boolean;
  columns?: string[];
  action?: Action;
  verdict?: Verdict;
  /** Where the action's target is on the latest screenshot. */
  spot?: object;
  screenshot?: true;
  snapshot?: true;
}

export interface DatasetTask {
  name: string;
  task: string;
  title: string;
  run: string;
  status: Status;
  uncertain: boolean;
  rehearsal: boolean;
  started: string;
  cover: string;
  download: string;
}

export interface DatasetApp {
  name: string;
  title: string;
  download: string;
  tasks: DatasetTask[];
}

export interface Dataset {
  pictures: { name: string; url: string; marks: boolean }[];
  files: { name: string; url: string }[];
}

export interface Info {
  version: string;
  model: string;
  token: boolean;
  apps: { name: string; url: string }[];
  examples: { title: string; task: string; url: string; app: string }[];
  limits: { maxRetries: number; defaultRetries: number; defaultSteps: number; defaultTimeout: number };
}
