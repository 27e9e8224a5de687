// The saved flows, as the REST API has them.

import { send } from "./api";
import type { Row } from "./types";
import { Variables } from "./variables";

export interface Variable {
  name: string;
  value?: string;
  secret?: boolean;
}

export interface Flow {
  id: string;
  name: string;
  task: string;
  url: string;
  variables: Variable[];
  written: string;
  revision: number;
  last_run?: Row;
  secrets_removed?: boolean;
}

export const flowPath = (id: string, rest = ""): string => `/api/flows/${encodeURIComponent(id)}${rest}`;

export const addFlow = async (from: { run?: string; file?: string; name?: string }): Promise<Flow> =>
  (await send("POST", "/api/flows", from)).json();

export const savedNote = ({ secrets_removed }: Flow): string =>
  secrets_removed ? "Saved without its password. Each run asks for that." : "The flow was saved.";

export const savedValues = ({ variables }: Flow): Record<string, string> =>
  Object.fromEntries(variables.map(({ name, value }) => [name, value ?? ""]));

/** A field for each of a flow's variables. */
export function variablesOf(flow: Flow, values = savedValues(flow)): Variables {
  const secrets = flow.variables.filter(({ secret }) => secret).map(({ name }) => name);
  const variables = new Variables(values, secrets);
  variables.show(flow.variables.map(({ name }) => name));
  return variables;
}

/** The same for a run. A field that was emptied is not sent, and the run would quietly have the saved value. */
export function runVariablesOf(flow: Flow): Variables {
  const variables = variablesOf(flow);
  for (const [i, input] of variables.element.querySelectorAll("input").entries())
    input.required = Boolean(flow.variables[i].value);
  return variables;
}

/** The most that fits into a request as base64. */
const mostBytes = 750_000;

export async function base64(file: File): Promise<string> {
  if (file.size === 0) throw new Error(`The file ${file.name} is empty. Choose another.`);
  if (file.size > mostBytes) throw new Error(`The file ${file.name} is over 750 kB. Split it, or choose another.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
