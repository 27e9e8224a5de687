// Every schedule, with its next time and what came of its last.

import { get } from "./api";
import { empty, link, nameOf, sign, stateOf, when } from "./components";
import { type Child, every, h, update } from "./dom";
import { entitle, type Visit } from "./router";
import { countChanges, hindrance, moment, type Schedule, timetable } from "./scheduling";
import { type Storage, usage } from "./storage";
import { count, message } from "./words";

function result({ last, last_run }: Schedule): Child {
  if (!last) return last_run ? "Its last run has been deleted." : "It has not run yet.";
  const changes = countChanges(last);
  const found = last.compared && (changes > 0 ? `${count(changes, "change")}.` : "No change.");
  const cause = last.status !== "cancelled" && message(last.error);
  return [h("b", {}, nameOf(stateOf(last, last.waiting))), " ", when(last.started), ". ", found || cause];
}

function item(schedule: Schedule): HTMLElement {
  const { id, name, last, next, zone, paused, problem, obstacle, undelivered } = schedule;
  const words = h(
    "div.words",
    {},
    h("a", { href: `/schedules/${id}`, "data-row": true }, name),
    h("p.values", {}, timetable(schedule)),
    h("p", {}, result(schedule)),
    obstacle && h("p.trouble", {}, `It cannot run. ${hindrance(obstacle)}`),
    problem && !obstacle && h("p.trouble", {}, `It did not run at its latest time. ${hindrance(problem)}`),
    undelivered ? h("p.trouble", {}, `${count(undelivered, "message")} did not arrive.`) : null,
  );
  const coming = h("div.coming", {}, paused ? "Paused" : next && ["Next: ", moment(next, zone)]);
  return h("li", { id: `schedule-${id}` }, sign(last ? stateOf(last, last.waiting) : "pending"), words, coming);
}

export async function schedulesScreen({ signal }: Visit): Promise<Child> {
  entitle("Schedules");
  const [total, results, room] = [h("span.total"), h("div"), h("p.aside")];
  const load = async (): Promise<void> => {
    const { schedules } = await get<{ schedules: Schedule[] }>("/api/schedules", signal);
    const text = "A schedule runs a saved flow by itself, every morning for example, and shows what has changed.";
    update(total, count(schedules.length, "schedule"));
    update(
      results,
      schedules.length > 0
        ? h("ol.runs", {}, schedules.map(item))
        : empty("calendar", h("h2", {}, "No schedules yet"), text),
    );
  };
  await load();
  void every(3000, signal, load);
  // The first measuring of many runs is slow, so the list does not wait for it.
  get<Storage>("/api/storage", signal).then(
    (storage) => update(room, `${usage(storage)} `, h("a", { href: "/storage" }, "Change the limit")),
    () => {},
  );

  const add = link("/schedules/new", "plus", "New schedule");
  add.classList.add("primary");
  const heading = h("div.heading", {}, h("div.title", {}, h("h1", {}, "Schedules"), total), add);
  return h("div.page", {}, heading, results, room);
}
