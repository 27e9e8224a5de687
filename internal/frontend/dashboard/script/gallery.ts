// The dataset of one task: its pictures in order, and its other files.

import { get, runPath } from "./api";
import { badge, crumbs, empty, iconButton, link, segments, stateOf, when } from "./components";
import { addressOf, listApps, noDataset } from "./datasets";
import { type Child, h, update } from "./dom";
import { download } from "./download";
import { dialog } from "./overlays";
import { entitle, remember, type Visit } from "./router";
import type { Dataset } from "./types";
import { oneLine, spaced } from "./words";

type Pictures = Dataset["pictures"];

function enlarge(pictures: Pictures, first: number): void {
  const [figure, controls] = [h("div.picture"), h("div.controls")];
  const element = dialog("Picture", figure, controls);
  element.classList.add("wide");
  const show = (i: number): void => {
    if (!pictures[i]) return;
    const { name, url } = pictures[i];
    update(figure, h("img", { src: url, alt: name }));
    update(element.querySelector("h2") as Element, name);
    const turn = (way: number) => ({ onclick: () => show(i + way), "aria-disabled": !pictures[i + way] });
    update(
      controls,
      iconButton("left", "Previous picture", { ...turn(-1), "aria-keyshortcuts": "K" }),
      h("span", { role: "status" }, `${i + 1} of ${pictures.length}`),
      iconButton("right", "Next picture", { ...turn(1), "aria-keyshortcuts": "J" }),
    );
    element.onkeydown = ({ key }) => show(i + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? Number.NaN));
  };
  show(first);
}

export async function galleryScreen({ parts: [appName, name], query, signal }: Visit): Promise<Child> {
  const app = (await listApps(signal)).find((app) => app.name === appName);
  const task = app?.tasks.find((task) => task.name === name);
  if (!app || !task) throw noDataset();
  const dataset = await get<Partial<Dataset>>(runPath(task.run, "/dataset"), signal);
  entitle(`${spaced(name)} · ${app.title}`);

  const gallery = h("section.app");
  const draw = (view: string): void => {
    remember({ view });
    const pictures = (dataset.pictures ?? []).filter(({ marks }) => marks === (view === "marks"));
    const cards = pictures.map(({ name, url }, i) => {
      const cover = h("span.cover", {}, h("img", { loading: "lazy", src: url, alt: "" }));
      const attributes = {
        type: "button",
        title: name,
        "aria-label": name,
        "data-row": true,
        onclick: () => enlarge(pictures, i),
      };
      return h(
        "li",
        {},
        h(
          "button.card",
          attributes,
          cover,
          h(
            "code",
            {},
            name.split(/(?<=_)/).map((part) => h("span", {}, part)),
          ),
        ),
      );
    });
    const choice = segments(
      "View",
      [
        ["", "Screenshots"],
        ["marks", "Marks"],
      ],
      view,
      draw,
    );
    choice.children[view ? 0 : 1].setAttribute("aria-keyshortcuts", "M");
    update(
      gallery,
      h("div.heading", {}, h("h2", {}, "Pictures"), choice),
      cards.length > 0
        ? h("ul.cards", {}, cards)
        : empty("pictures", h("h3", {}, "No pictures"), "This run took none."),
    );
  };
  draw(query.get("view") === "marks" ? "marks" : "");

  const zip = download(task.download, "Download");
  zip.classList.add("primary");
  const files = (dataset.files ?? []).map(({ name, url }) => h("li", {}, download(url, name, "file")));
  return h(
    "div.page.run",
    {},
    crumbs(["/datasets", "Datasets"], [addressOf(app.name), app.title]),
    h(
      "div.heading",
      {},
      h(
        "div",
        {},
        h("h1", {}, spaced(name)),
        h("p.facts", {}, badge(stateOf(task)), h("span", {}, when(task.started))),
      ),
      h("div.buttons", {}, zip, link(`/runs/${task.run}`, "history", "Open the run")),
    ),
    h("p.query", {}, oneLine(task.title)),
    gallery,
    h("section.app", {}, h("div.heading", {}, h("h2", {}, "Files")), h("ul.buttons", {}, files)),
  );
}
