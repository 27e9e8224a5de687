import { RequestError } from "./api";
import { FieldError, field } from "./components";
import { h } from "./dom";

const braces = /(\{{2,})([^{}="“”]*)(\}{2,})/gu;
const secret = /pass(word|phrase|code)|secret|token|(^|[_.-])(pass|pwd|pin|key|cvv|cvc)($|[_.-])/i;

const builtIn = /^(today|tomorrow|yesterday|now|unique)$/i;
const ofItem = /^(row|item|round)$|^(?!secret\.)[^.]+\./i;
const loop = /\b(each|every|repeat|times|twice)\b/i;

/** Doubled braces stand for themselves, and a loop gives the values of its item. */
export const variablesIn = (task: string): string[] =>
  [...task.matchAll(braces)]
    .filter(([, open, name, close]) => /[\p{L}_]/u.test(name) && Math.min(open.length, close.length) < 4)
    .map(([, , name]) => name.trim().replace(/\s+/g, " "))
    .filter((name) => !ofItem.test(name) || !loop.test(task));

/** A field for each variable. One that is left empty is not sent: a step may read it, or the server may keep it. */
export class Variables {
  readonly element = h("div.fields.variables");
  private readonly inputs = new Map<string, HTMLInputElement>();
  private names: string[] = [];

  constructor(
    private readonly given: Record<string, string> = {},
    private readonly secrets: string[] = [],
  ) {}

  show(names: string[]): void {
    const unique = [...new Set(names)];
    if (unique.join() === this.names.join()) return;
    this.names = unique;
    this.element.replaceChildren(...unique.map((name) => field(name, this.input(name))));
  }

  read(): Record<string, string> {
    return Object.fromEntries(this.names.map((name) => [name, this.input(name).value]).filter(([, value]) => value));
  }

  fill(values: Record<string, string> = {}): void {
    for (const [name, value] of Object.entries(values)) this.input(name).value = value;
  }

  /** Turns the server's refusal of one of these variables into one of its field. Any other stays as it is. */
  blame(error: unknown): unknown {
    const name = this.names.find((name) => error instanceof RequestError && error.field === `vars.${name}`);
    if (name === undefined || !(error instanceof Error)) return error;
    const input = this.input(name);
    return new FieldError(/ has no value;/.test(error.message) ? `Enter a value for ${name}.` : error.message, input);
  }

  private input(name: string): HTMLInputElement {
    const input =
      this.inputs.get(name) ??
      h("input", {
        type: secret.test(name) || this.secrets.includes(name) ? "password" : "text",
        value: Object.hasOwn(this.given, name) ? this.given[name] : undefined,
        placeholder: name.startsWith("secret.") || builtIn.test(name) ? "Empty for the server's own" : undefined,
        autocomplete: "off",
      });
    this.inputs.set(name, input);
    return input;
  }
}
