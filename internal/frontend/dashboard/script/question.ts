import { runPath, send } from "./api";
import { form, notice } from "./components";
import { h } from "./dom";
import type { Question } from "./types";
import { sentence } from "./words";

/** What a run waits for. The answer names the question, so that it cannot settle a later one. */
export function questionCard(id: string, { seq, text, secret, approval, deadline }: Question): HTMLElement {
  const input = h("input", {
    type: secret ? "password" : "text",
    "aria-label": "Your answer",
    "aria-describedby": "question",
    autocomplete: "off",
    required: true,
  });
  const approve = h("button.button.primary", {}, "Approve");
  const controls = approval
    ? [approve, h("button.button", {}, "Refuse")]
    : [input, h("button.button.primary", {}, "Send")];
  const answer = async (by: HTMLElement | null): Promise<void> => {
    await send(
      "POST",
      runPath(id, "/answer"),
      approval ? { seq, approve: by === approve } : { seq, answer: input.value },
    );
    input.value = "";
  };
  const until = new Date(deadline).toLocaleTimeString(undefined, { timeStyle: "short" });
  const card = notice(
    "warn",
    secret ? "lock" : "attention",
    approval ? "This needs your approval" : "errand has a question",
    h("p", { id: "question", role: "alert" }, sentence(text)),
    form({}, answer, h("div.buttons", {}, controls, h("small", {}, `The run waits until ${until}.`))),
  );
  card.tabIndex = -1;
  return card;
}
