// Where a schedule's messages go, and the key that signs them.

import { RequestError, send } from "./api";
import { button, FieldError, field, notice } from "./components";
import { type Child, h } from "./dom";
import { attempt, confirm, toast } from "./overlays";
import { go, main } from "./router";
import { type Schedule, schedulePath } from "./scheduling";

export const aboutWebhooks =
  "errand can post a message when a run fails, needs a person, or reads something other than last time. " +
  "Paste the address of a Slack incoming webhook, or of any other receiver.";

/** The server gives a key once, so it is kept, by schedule and in memory alone, until the user has seen to it. */
const newKeys = new Map<string, string>();

const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

export class WebhookFields {
  private readonly url = h("input", { ...plain, inputmode: "url", placeholder: "https://…" });
  private readonly secret = h("input", plain);
  readonly element = h("div.fields.long", {}, field("Webhook address", this.url), field("Signing key", this.secret));

  constructor(hasKey = false) {
    this.secret.placeholder = hasKey ? "Empty to keep it" : "Empty for a new one";
  }

  read(): { url: string; secret: string } {
    return { url: this.url.value.trim(), secret: this.secret.value.trim() };
  }

  /** Turns the server's refusal of one of these fields into one that points at it. Any other stays as it is. */
  blame(error: unknown): unknown {
    if (!(error instanceof RequestError)) return error;
    if (error.field === "webhook.url") return new FieldError(error.message, this.url);
    const advice = "A signing key is whsec_ and then at least 24 bytes in base64. You can also leave it empty.";
    return error.field === "webhook.secret" ? new FieldError(advice, this.secret) : error;
  }

  /** Notes a key that the server has made, for the schedule's screen to show. */
  keepKey({ id, webhook_secret }: Schedule): void {
    if (this.read().secret) newKeys.delete(id);
    else if (webhook_secret) newKeys.set(id, webhook_secret);
  }
}

export function changeWebhook({ id, webhook }: Schedule): void {
  const fields = new WebhookFields(Boolean(webhook));
  fields.element.querySelector("input")?.toggleAttribute("autofocus", true);
  const act = async (): Promise<void> => {
    const sending = send("PUT", schedulePath(id, "/webhook"), fields.read());
    fields.keepKey(await (await sending.catch((error) => Promise.reject(fields.blame(error)))).json());
    go(`/schedules/${id}/messages`);
    toast("The webhook was saved.");
  };
  const text = webhook
    ? "The messages that have not arrived go to the new address when they are sent again."
    : aboutWebhooks;
  const title = webhook ? "Change the webhook" : "Add a webhook";
  confirm({ title, body: [h("p", {}, text), fields.element], verb: "Save", grave: false, act });
}

export function keyNotice(schedule: string): Child {
  const key = newKeys.get(schedule);
  if (!key) return null;
  const input: HTMLInputElement = h("input", { value: key, readonly: true, onfocus: () => input.select() });
  const copy = attempt(() => navigator.clipboard.writeText(key).then(() => toast("The key was copied.")));
  const dismiss = (): void => {
    newKeys.delete(schedule);
    card.remove();
    main.focus({ preventScroll: true });
  };
  const text = "A receiver can check with it that a message came from errand. Slack does not need it.";
  // A page that came over plain HTTP from another machine has no clipboard.
  const buttons = h(
    "div.buttons",
    {},
    isSecureContext && button("file", "Copy", copy),
    button("check", "Done", dismiss),
  );
  const title = "Keep this key, as it is not shown again";
  const card = h(
    "div.stack",
    {},
    notice("accent", "lock", title, h("p", {}, text), field("Signing key", input), buttons),
  );
  return card;
}
