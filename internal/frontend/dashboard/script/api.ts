import { pause } from "./dom";
import type { Run, RunRequest } from "./types";

/** Tells of "online", "offline", "locked" (the token is wanted) and "changed" (the list of runs has). */
export const server = new EventTarget();

export const tell = (news: "online" | "offline" | "locked" | "changed"): void =>
  void server.dispatchEvent(new Event(news));

export class RequestError extends Error {
  constructor(
    message: string,
    /** 0 if there was no answer. */
    readonly status: number,
    /** The member of the request that is at fault, as in "url" or "vars.name". */
    readonly field = "",
  ) {
    super(message);
  }

  get passing(): boolean {
    return [0, 502, 503, 504].includes(this.status);
  }
}

export const runPath = (id: string, rest = ""): string => `/api/runs/${encodeURIComponent(id)}${rest}`;

export async function ask(path: string, options: RequestInit = {}): Promise<Response> {
  const response = await fetch(path, options).catch(() => {
    options.signal?.throwIfAborted();
    tell("offline");
    throw new RequestError("errand did not answer. Check that errand serve is running, and try again.", 0);
  });
  if (response.ok) {
    tell("online");
    return response;
  }
  if (response.status === 401 && path !== "/api/session") tell("locked");
  const body: { error?: string; field?: string } = await response.json().catch(() => ({}));
  throw new RequestError(
    body.error ?? `The server answered ${response.status}. Try again in a moment.`,
    response.status,
    body.field,
  );
}

/** Reads a route, and waits out a server that is away. */
export async function get<T>(path: string, signal: AbortSignal): Promise<T> {
  for (let wait = 250; ; wait = Math.min(wait * 2, 2000)) {
    try {
      return await (await ask(path, { signal })).json();
    } catch (error) {
      // A TypeError is a reply that broke off.
      if (!(error instanceof TypeError || (error instanceof RequestError && error.passing))) throw error;
    }
    tell("offline");
    await pause(wait, signal);
  }
}

export async function send(method: string, path: string, body = {}, headers = {}): Promise<Response> {
  const response = await ask(path, {
    method,
    headers: { "Content-Type": "application/json", ...headers },
    body: method === "DELETE" ? undefined : JSON.stringify(body),
  });
  tell("changed");
  return response;
}

// A request whose reply was lost keeps its key, so that sending it again cannot start a second run.
let unanswered: { body: string; key: string } | undefined;

export async function submit(request: RunRequest): Promise<Run> {
  const body = JSON.stringify(request);
  if (unanswered?.body !== body) unanswered = { body, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  const run: Run = await (await send("POST", "/api/runs", request, { "Idempotency-Key": unanswered.key })).json();
  unanswered = undefined;
  return run;
}
