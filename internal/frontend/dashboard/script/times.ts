// The fields that say when a schedule runs, with the next times that they give.

import { get } from "./api";
import { FieldError, field } from "./components";
import { h, pause, update } from "./dom";
import { moment, placeOf, weekdays } from "./scheduling";
import { explain } from "./words";

const repeats = {
  daily: "Every day",
  weekdays: "Monday to Friday",
  weekly: "Once a week",
  monthly: "Once a month",
  hourly: "Every hour",
  cron: "Other times (cron)",
};

/** Every month has so many days. */
const shortestMonth = 28;

const select = (choices: string[][], chosen?: string): HTMLSelectElement =>
  h(
    "select",
    {},
    choices.map(([value, name]) => h("option", { value, selected: value === chosen }, name)),
  );

/** The city comes first, so that typing it finds it. */
function zoneSelect(): HTMLSelectElement {
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = [...new Set([own, "UTC", ...Intl.supportedValuesOf("timeZone")])];
  const named = zones.map((zone) => [zone, placeOf(zone) + (zone.includes("/") ? ` (${zone.split("/")[0]})` : "")]);
  return select(
    named.sort(([, a], [, b]) => a.localeCompare(b)),
    own,
  );
}

export class Times {
  readonly element = h("div.group");
  private readonly repeat = select(Object.entries(repeats));
  private readonly weekday = select(
    weekdays.map((name) => [name.slice(0, 3).toUpperCase(), name]),
    "MON",
  );
  private readonly day = select(Array.from({ length: shortestMonth }, (_, i) => [`${i + 1}`, `${i + 1}`]));
  private readonly time = h("input", { type: "time", value: "08:00", required: true });
  private readonly cron = h("input", { required: true, maxlength: 1000, autocapitalize: "off", spellcheck: "false" });
  private readonly zone = zoneSelect();
  private readonly hint = h(
    "small",
    {},
    "Give the minute, hour, day, month and weekday. “30 9 * * MON,THU” is 9:30 on Mondays and Thursdays.",
  );
  private readonly preview = h("div.preview", { role: "status" });
  private asking = new AbortController();

  constructor(private readonly signal: AbortSignal) {
    const fields = h(
      "div.fields",
      {},
      field("Repeat", this.repeat),
      field("Weekday", this.weekday),
      field("Day of the month", this.day),
      field("Time", this.time),
      field("Cron expression", this.cron),
      field("Time zone", this.zone),
    );
    this.element.append(fields, this.hint, this.preview);
    this.element.oninput = () => this.changed();
    this.changed();
  }

  read(): { cron: string; zone: string } {
    const [hour, minute] = this.time.value.split(":").map(Number);
    const at = (days: string): string => (this.time.value ? `${minute} ${hour} ${days}` : "");
    const cron = {
      daily: at("* * *"),
      weekdays: at("* * MON-FRI"),
      weekly: at(`* * ${this.weekday.value}`),
      monthly: at(`${this.day.value} * *`),
      hourly: "0 * * * *",
      cron: this.cron.value.trim(),
    }[this.repeat.value as keyof typeof repeats];
    return { cron, zone: this.zone.value };
  }

  /** Points at the expression, if the user wrote it. */
  blame(error: Error): Error {
    return this.cron.disabled ? error : new FieldError(error.message, this.cron);
  }

  private changed(): void {
    const repeat = this.repeat.value;
    const offer = (input: HTMLInputElement | HTMLSelectElement, wanted: boolean): void => {
      // A field that is only hidden would still be required.
      input.disabled = !wanted;
      input.parentElement?.toggleAttribute("hidden", !wanted);
    };
    offer(this.weekday, repeat === "weekly");
    offer(this.day, repeat === "monthly");
    offer(this.time, repeat !== "hourly" && repeat !== "cron");
    offer(this.cron, repeat === "cron");
    this.hint.hidden = repeat !== "cron";
    // An expression starts as the last choice, which shows how one is written.
    if (repeat !== "cron") this.cron.value = this.read().cron;
    void this.showTimes();
  }

  private async showTimes(): Promise<void> {
    this.asking.abort();
    this.asking = new AbortController();
    const wanted = AbortSignal.any([this.signal, this.asking.signal]);
    const asked = this.read();
    if (!asked.cron) return update(this.preview);
    try {
      await pause(this.cron.disabled ? 0 : 300, wanted);
      const { times } = await get<{ times: string[] }>(`/api/cron?${new URLSearchParams(asked)}`, wanted);
      const items = times.map((time) => h("li", {}, moment(time, asked.zone)));
      update(this.preview, h("h2", {}, "Next runs"), h("ol", {}, items));
    } catch (error) {
      if (!wanted.aborted) update(this.preview, h("p.trouble", {}, explain(error)));
    }
  }
}
