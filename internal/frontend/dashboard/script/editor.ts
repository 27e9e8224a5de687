// Edits a flow, and marks the lines that errand cannot read as they are typed.

import { ask, RequestError, send } from "./api";
import { button, FieldError, field, form } from "./components";
import { type Child, h, pause, update } from "./dom";
import { keepIndentation } from "./indent";
import { type Flow, flowPath, savedNote, savedValues, type Variable } from "./library";
import { type Literal, makeVariable } from "./literals";
import { toast } from "./overlays";
import { go, type Visit } from "./router";
import { Variables } from "./variables";
import { explain, message } from "./words";

interface Edit {
  name: string;
  task: string;
  url: string;
  vars: Record<string, string>;
  revision: number;
}

interface Report {
  mistakes: { line: number; message: string }[];
  variables: Variable[];
  literals: Literal[];
}

// By the flow's id. Steps can hold a password, so they are kept in memory alone.
const drafts = new Map<string, Edit>();

const typingPause = 300;

const plainNames = (variables: Variable[]): string[] => variables.filter((v) => !v.secret).map(({ name }) => name);

/** A text box over a copy of its lines, which has their numbers and marks. */
function stepBox(text: string) {
  const attributes = { "aria-label": "Steps", "aria-describedby": "mistakes", required: true, spellcheck: "false" };
  const task = h("textarea", attributes, text);
  keepIndentation(task);
  const behind = h("div", { "aria-hidden": true });
  // A mark goes with the words that were checked, wherever their line has moved since.
  let wrong = new Set<string>();
  const draw = (): void =>
    update(
      behind,
      task.value.split("\n").map((line) => h("div", { "data-wrong": wrong.has(line) }, line || " ")),
    );
  task.addEventListener("input", draw);
  draw();
  const mark = (lines: string[]): void => {
    wrong = new Set(lines);
    task.ariaInvalid = String(lines.length > 0);
    draw();
  };
  const select = (line: number): void => {
    const lines = task.value.split("\n").slice(0, line);
    const end = lines.join("\n").length;
    task.focus();
    task.setSelectionRange(end - (lines.at(-1) ?? "").length, end);
  };
  return { element: h("div.editor", {}, behind, task), task, mark, select };
}

export function editTab(flow: Flow, { signal }: Visit): Child {
  const { revision } = flow;
  const saved: Edit = { name: flow.name, task: flow.task, url: flow.url, vars: savedValues(flow), revision };
  const draft = drafts.get(flow.id) ?? saved;
  const name = h("input", { value: draft.name, required: true, maxlength: 100, autocomplete: "off" });
  const url = h("input", { value: draft.url, inputmode: "url", autocapitalize: "off", spellcheck: "false" });
  const steps = stepBox(draft.task);
  const variables = new Variables(draft.vars);
  let shown = [...new Set([...plainNames(flow.variables), ...Object.keys(drafts.get(flow.id)?.vars ?? {})])];
  variables.show(shown);
  const [mistakes, offers] = [h("div.mistakes", { id: "mistakes", role: "status" }), h("div.buttons")];
  const heading = h("h2", { hidden: shown.length === 0 }, "Saved values");
  const read = (): Edit => ({
    ...draft,
    name: name.value,
    task: steps.task.value,
    url: url.value,
    vars: variables.read(),
  });

  const replace = (literal: Literal): void =>
    makeVariable(steps.task, literal, (variable) => {
      shown = [...shown, variable];
      variables.show(shown);
      variables.fill({ [variable]: literal.text });
      steps.task.dispatchEvent(new Event("input", { bubbles: true }));
    });
  const fromSelection = (): void => {
    const { value, selectionStart, selectionEnd } = steps.task;
    const text = value.slice(selectionStart, selectionEnd).trim();
    if (!text || /\n|\{\{|\}\}/.test(text)) toast("First select a value within one line of the steps.", "bad");
    else replace({ text: text.replace(/^["“](.+)["”]$/, "$1"), name: "" });
  };
  const show = (report: Report, lines: string[]): void => {
    const items = report.mistakes.map(({ line, message: text }) => {
      const jump = h("button", { type: "button", onclick: () => steps.select(line) }, `Line ${line}`);
      return h("li", {}, line > 0 && [jump, " "], message(text));
    });
    update(mistakes, items.length > 0 ? h("ul", {}, items) : h("p", {}, "errand found no mistake in the steps."));
    steps.mark(report.mistakes.flatMap(({ line }) => lines[line - 1] ?? []));
    shown = plainNames(report.variables);
    variables.show(shown);
    heading.hidden = shown.length === 0;
    update(
      offers,
      report.literals.map((literal) => button("plus", literal.text, () => replace(literal))),
      button("plus", "Selected text", fromSelection),
    );
  };
  let checking = new AbortController();
  const check = async (delay: number): Promise<void> => {
    checking.abort();
    checking = new AbortController();
    const wanted = AbortSignal.any([signal, checking.signal]);
    await pause(delay, wanted);
    const edit = read();
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(edit) };
    try {
      show(
        await (await ask(flowPath(flow.id, "/check"), { ...request, signal: wanted })).json(),
        edit.task.split("\n"),
      );
    } catch (error) {
      if (!wanted.aborted) update(mistakes, h("p.problem", {}, explain(error)));
    }
  };
  const changed = (): void => {
    drafts.set(flow.id, read());
    void check(typingPause);
  };
  void check(0);

  const leave = (): void => {
    drafts.delete(flow.id);
    go(`/flows/${flow.id}`);
  };
  const save = async (): Promise<void> => {
    const response = await send("PATCH", flowPath(flow.id), read()).catch((error) => {
      const input = error instanceof RequestError && { name, url }[error.field];
      throw input ? new FieldError(error.message, input) : error;
    });
    const note = savedNote(await response.json());
    leave();
    toast(note);
  };
  return form(
    { oninput: changed },
    save,
    h("div.fields.about", {}, field("Name", name), field("Start address", url)),
    h("div", {}, steps.element, mistakes),
    h("section", {}, h("h2", {}, "Turn a value into a variable"), offers),
    h("section", {}, heading, variables.element),
    h("div.buttons", {}, h("button.button.primary", {}, "Save"), button("cross", "Discard changes", leave)),
  );
}
