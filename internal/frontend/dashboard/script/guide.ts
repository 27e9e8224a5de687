// The editor of a run's guide.

import { get, RequestError, runPath, server } from "./api";
import { blurDialog, sheet } from "./blurring";
import { button, crumbs, field, form, iconButton } from "./components";
import { type Child, h, update } from "./dom";
import { save } from "./download";
import { type Area, Draft, editsSent, type GuideStep, type Outline, type Wording } from "./guideedits";
import { attempt, toast } from "./overlays";
import { entitle, go, type Visit } from "./router";
import { explain } from "./words";

/** A piece of the screen. Its fields are made once, so that an answer of the server never disturbs typing. */
interface Part {
  element: HTMLElement;
  draw: () => void;
}

/** A field for a title or a caption. Emptied, it goes back to errand's own words. */
function wordsField(
  draft: Draft,
  label: string,
  wording: () => Wording,
  edited: string | undefined,
  set: (words: string) => void,
): Part {
  const { own } = wording();
  const input = h("textarea", { rows: 1, dir: "auto", placeholder: own }, edited || own);
  const note = h("small");
  input.oninput = () => set(input.value.trim() === own ? "" : input.value.trim());
  input.onchange = () => draft.save();
  input.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    void draft.save();
  };
  const draw = (): void => {
    const { shown } = wording();
    if (draft.saved) update(note, shown !== input.value.trim() && `In the guide: ${shown.replaceAll("**", "")}`);
  };
  return { element: h("div.guide-words", {}, field(label, input), note), draw };
}

function checkbox(draft: Draft, label: Child, checked: boolean | undefined, set: (on: boolean) => void): HTMLElement {
  const box = h("input", { type: "checkbox", checked });
  box.onchange = () => {
    set(box.checked);
    void draft.save();
  };
  return h("label.tick", {}, box, h("span", {}, label));
}

/** Something that is blurred, with the button that undoes that. The focus then goes to a control that stays. */
function blurred<T>(draft: Draft, list: T[], item: T, name: string, next: HTMLElement): HTMLElement {
  const onclick = (): void => {
    list.splice(list.indexOf(item), 1);
    next.focus();
    void draft.save();
  };
  return h("li", {}, h("span", {}, name), iconButton("cross", `Stop blurring ${name}`, { onclick }));
}

function textsPart(draft: Draft): Part {
  const { edits } = draft;
  const [input, list] = [h("input", { autocomplete: "off", dir: "auto" }), h("ul.guide-blurred")];
  const submit = h("button.button", {}, "Blur");
  const add = async (): Promise<void> => {
    const text = input.value.trim();
    if (!text) throw new Error("Type the text to blur first, such as a name.");
    if (!edits.blur.includes(text)) edits.blur.push(text);
    input.value = "";
    void draft.save();
  };
  const emails = checkbox(draft, "Blur email addresses", edits.blur_emails, (on) => {
    edits.blur_emails = on;
  });
  return {
    element: h("div.guide-texts", {}, form({}, add, field("Text to blur everywhere", input), submit), list, emails),
    draw: () =>
      update(
        list,
        edits.blur.map((text) => blurred(draft, edits.blur, text, text, submit)),
      ),
  };
}

function picturePart(draft: Draft, step: () => GuideStep, name: string): Part {
  const open = (): void => {
    const { picture } = step();
    if (picture) blurDialog(draft, picture, name);
  };
  // The button under it does the same for the keyboard.
  const view = h("div.guide-picture", { onclick: open });
  const opener = button("pictures", "Blur part", open, { "aria-label": `Blur part of ${name}` });
  const list = h("ul.guide-blurred");
  let drawn = "";
  const draw = (): void => {
    const { picture } = step();
    if (!picture) return;
    const bars = JSON.stringify(picture.blurred ?? []);
    if (bars !== drawn) view.replaceChildren(sheet(draft.run, picture, `The picture of ${name}`));
    drawn = bars;
    const { areas } = draft.edits;
    const label = (area: Area): string =>
      `area ${areas.indexOf(area) + 1}${area.screenshot ? "" : ", in every picture"}`;
    const own = areas.filter(({ screenshot }) => !screenshot || screenshot === picture.screenshot);
    update(
      list,
      own.map((area) => blurred(draft, areas, area, label(area), opener)),
    );
  };
  return { element: h("div.guide-shot", { hidden: !step().picture }, view, h("div.buttons", {}, opener, list)), draw };
}

function stepPart(draft: Draft, index: number): Part {
  const step = (): GuideStep => draft.outline.steps[index];
  const { id } = step();
  const { steps } = draft.edits;
  const name = id === "result" ? "the result" : `step ${index + 1}`;
  const caption =
    id === "result"
      ? undefined
      : wordsField(
          draft,
          `Caption of ${name}`,
          () => step().caption,
          steps[id]?.caption,
          (caption) => {
            steps[id] = { ...steps[id], caption };
          },
        );
  const hide = checkbox(draft, ["Hide", h("span.unseen", {}, ` ${name}`)], steps[id]?.hidden, (hidden) => {
    steps[id] = { ...steps[id], hidden };
  });
  const [detail, picture] = [h("p.guide-detail", { dir: "auto" }), picturePart(draft, step, name)];
  const element = h(
    "li.guide-step",
    {},
    h("div.guide-caption", {}, caption?.element ?? h("h2", {}, step().caption.own), hide),
    detail,
    picture.element,
  );
  const draw = (): void => {
    element.toggleAttribute("data-hidden", Boolean(steps[id]?.hidden));
    update(detail, step().detail);
    caption?.draw();
    picture.draw();
  };
  return { element, draw };
}

/** Saves what is still being typed when the user leaves, and again when a server that was away is back. */
function keepSaved(draft: Draft, signal: AbortSignal): void {
  addEventListener("beforeunload", (event) => draft.saved || event.preventDefault(), { signal });
  signal.addEventListener("abort", async () => {
    await draft.save();
    if (draft.error) toast(`The last edits to the guide were not saved. ${explain(draft.error)}`, "bad");
  });
  const wasAway = (): boolean => draft.error instanceof RequestError && draft.error.passing;
  server.addEventListener("online", () => wasAway() && draft.save(), { signal });
}

export async function guideScreen({ parts: [id], signal }: Visit): Promise<Child> {
  await editsSent();
  const draft = new Draft(id, await get<Outline>(runPath(id, "/guide/edits"), signal));
  const title = wordsField(
    draft,
    "Title",
    () => draft.outline.title,
    draft.edits.title,
    (words) => {
      draft.edits.title = words;
    },
  );
  const [texts, steps] = [textsPart(draft), draft.outline.steps.map((_, index) => stepPart(draft, index))];
  const [state, problem] = [h("p.facts", { role: "status" }), h("p.problem", { role: "alert" })];
  draft.onchange = () => {
    update(state, draft.saved ? "All edits are saved" : draft.error ? "Not saved" : "Saving…");
    update(problem, Boolean(draft.error) && explain(draft.error));
    for (const part of [title, texts, ...steps]) part.draw();
  };
  draft.onchange();
  keepSaved(draft, signal);
  entitle("Edit the guide");

  // A file must never lack a blur that the screen shows.
  const whenSaved = (act: () => unknown) =>
    attempt(async () => {
      await draft.save();
      if (draft.error) throw draft.error;
      await act();
    });
  const buttons = h(
    "div.buttons",
    {},
    button(
      "download",
      "Download HTML",
      whenSaved(() => save(runPath(id, "/export/html"))),
    ),
    button(
      "check",
      "Done",
      whenSaved(() => go(`/runs/${id}/guide`)),
      { class: "button primary" },
    ),
  );
  const advice =
    "Words between ** are bold. Every format of the guide has your edits. The dataset's pictures, the recording and so the ZIP still show everything.";
  return h(
    "div.page.run",
    {},
    crumbs(["/runs", "History"], [`/runs/${id}/guide`, id], ["", "Guide"]),
    h("div.heading", {}, h("div", {}, h("h1", {}, "Edit the guide"), state, problem), buttons),
    h(
      "div.guide-editor",
      {},
      h("div.guide-settings", {}, title.element, texts.element, h("small", {}, advice)),
      h(
        "ol",
        { "aria-label": "Steps" },
        steps.map(({ element }) => element),
      ),
    ),
  );
}
