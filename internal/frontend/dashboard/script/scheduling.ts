// What the screens of schedules share: their part of the REST API's JSON, and their words for times.

import { get } from "./api";
import { type Child, h } from "./dom";
import type { Row } from "./types";
import { count, message } from "./words";

export interface Change {
  kind: "changed" | "added" | "removed" | "reordered";
  path: string[];
  before: string;
  after: string;
}

export interface Differences {
  changes?: Change[];
  more_changes?: number;
}

export interface ScheduledRun extends Row, Differences {
  compared: boolean;
}

export interface Schedule {
  id: string;
  name: string;
  cron: string;
  zone: string;
  task: string;
  next: string | null;
  paused?: boolean;
  flow?: string;
  last?: ScheduledRun;
  last_run?: string;
  problem?: string;
  obstacle?: string;
  webhook?: string;
  webhook_secret?: string;
  undelivered?: number;
}

export const schedulePath = (id: string, rest = ""): string => `/api/schedules/${encodeURIComponent(id)}${rest}`;

export async function schedulesOf(flow: string, signal: AbortSignal): Promise<Schedule[]> {
  const { schedules } = await get<{ schedules: Schedule[] }>("/api/schedules", signal);
  return schedules.filter((schedule) => schedule.flow === flow);
}

/** A line that leads from a flow to its schedules, if it has any. */
export function scheduledAs(schedules: Schedule[], more = ""): Child {
  const links = schedules.map(({ id, name }, i) => [i > 0 && ", ", h("a", { href: `/schedules/${id}` }, name)]);
  return links.length > 0 && h("p.aside", {}, "Scheduled as ", links, ".", more);
}

/** In the order of cron's numbers for them. */
export const weekdays = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

/** Europe/Paris as "Paris", and America/New_York as "New York". */
export const placeOf = (zone: string): string => zone.replace(/^(?!Etc\/).*\//, "").replaceAll("_", " ");

const units: Record<string, string> = { h: "hour", m: "minute", s: "second" };

function interval(cron: string): string | undefined {
  if (cron === "@hourly" || cron === "0 * * * *") return "Every hour";
  const [, length, unit] = /^@every (\d+)([hms])$/.exec(cron) ?? [];
  return unit && `Every ${count(Number(length), units[unit]).replace(/^1 /, "")}`;
}

function days(day: string, weekday: string): string | undefined {
  if (day !== "*") return weekday === "*" && /^\d+$/.test(day) ? `On day ${day} of each month` : undefined;
  if (weekday === "*") return "Every day";
  if (/^(1-5|MON-FRI)$/i.test(weekday)) return "Every weekday";
  const name = weekdays.find((name, i) => [`${i}`, name.slice(0, 3).toUpperCase()].includes(weekday.toUpperCase()));
  return name && `Every ${name}`;
}

/** Says the usual timetables in words, and any other as it was written. */
export function timetable({ cron, zone }: Schedule): string {
  const place = zone === "UTC" ? zone : `${placeOf(zone)} time`;
  const [, minute, hour, day, weekday] = /^(\d+) (\d+) (\S+) \* (\S+)$/.exec(cron.replace("@daily", "0 0 * * *")) ?? [];
  const on = day && days(day, weekday);
  if (on) return `${on} at ${hour.padStart(2, "0")}:${minute.padStart(2, "0")}, ${place}`;
  return interval(cron) || `At the cron times ${cron}, ${place}`;
}

/** A moment as the clocks of a zone show it. */
export function moment(time: string, zone: string): HTMLElement {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const say = (timeZone: string): string =>
    date.toLocaleString(undefined, {
      timeZone,
      year,
      weekday: "short",
      day: "numeric",
      month: "short",
      hour: "2-digit",
      minute: "2-digit",
      hourCycle: "h23",
      timeZoneName: "short",
    });
  try {
    return h("time", { datetime: time }, say(zone));
  } catch {
    // The server may know of a newer zone than the browser does.
    return h("time", { datetime: time }, say("UTC"));
  }
}

/** Why a schedule cannot run. Its values are set once, so it is the flow that must change. */
export const hindrance = (text: string): string =>
  message(
    text
      .replace(
        / has no value; give it one with .*/s,
        " has no value; give it one in the flow, or add the schedule again",
      )
      .replace(
        /(the flow has no variable "[^"]*");.*/s,
        "$1, which this schedule has a value for; put it back, or add the schedule again",
      ),
  );

export const countChanges = ({ changes = [], more_changes = 0 }: Differences): number => changes.length + more_changes;
