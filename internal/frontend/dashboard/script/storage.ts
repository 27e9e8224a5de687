// What the runs take of the disk, and their limit.

import { get, send } from "./api";
import { field, form, notice } from "./components";
import { type Child, every, h, update } from "./dom";
import { confirm, toast } from "./overlays";
import { entitle, type Visit } from "./router";
import { count } from "./words";

export interface Storage {
  used_bytes: number;
  limit_bytes: number;
  default: boolean;
  counted_bytes: number;
  excess_runs: number;
}

const [megabyte, gigabyte] = [1e6, 1e9];
const defaultLimit = 5 * gigabyte;

function size(bytes: number): string {
  const [unit, name] = bytes >= gigabyte ? [gigabyte, "GB"] : [megabyte, "MB"];
  return `${(bytes / unit).toLocaleString("en", { maximumFractionDigits: 1 })} ${name}`;
}

export function usage({ used_bytes, limit_bytes, counted_bytes, default: usual }: Storage): string {
  const all = `The runs take ${size(used_bytes)}`;
  if (usual) return `${all}. Scheduled ones take ${size(counted_bytes)} of their limit of ${size(limit_bytes)}.`;
  return limit_bytes > 0 ? `${all} of the limit of ${size(limit_bytes)}.` : `${all}, and have no limit.`;
}

function standing(storage: Storage): Child {
  const { limit_bytes, counted_bytes, excess_runs } = storage;
  const meter = { max: limit_bytes, value: counted_bytes, "aria-label": "The part of the limit that is used" };
  const over = limit_bytes > 0 && counted_bytes > limit_bytes;
  const outlook = excess_runs
    ? `errand removes ${count(excess_runs, "old run")} within a minute.`
    : "Those that are left are still needed, so errand keeps them.";
  return [
    h("p", {}, usage(storage)),
    limit_bytes > 0 && h("meter", meter),
    over && notice("warn", "warning", "The runs are over the limit", h("p", {}, outlook)),
  ];
}

const kinds = [
  [
    "default",
    `${size(defaultLimit)} for scheduled runs`,
    "Other runs, and those that downloaded a file, are never removed.",
  ],
  [
    "own",
    "A limit for all runs",
    "Runs that no schedule made can be removed too, and so can the files that runs downloaded.",
  ],
  ["none", "No limit", "No run is removed, so the disk can fill up."],
];

export async function storageScreen({ signal }: Visit): Promise<Child> {
  entitle("Storage");
  const state = h("div.group");
  const load = async (): Promise<Storage> => {
    const storage = await get<Storage>("/api/storage", signal);
    update(state, standing(storage));
    return storage;
  };
  const first = await load();
  void every(5000, signal, load);

  const chosen = first.default ? "default" : first.limit_bytes > 0 ? "own" : "none";
  const radios = kinds.map(([value]) => h("input", { type: "radio", name: "kind", value, checked: value === chosen }));
  const kind = (): string | undefined => radios.find(({ checked }) => checked)?.value;
  const bytes = first.limit_bytes || defaultLimit;
  const scale = bytes >= gigabyte ? gigabyte : megabyte;
  const amount = h("input", { type: "number", required: true, step: "any", max: 1e6, value: bytes / scale });
  const option = (value: number, name: string): Child => h("option", { value, selected: value === scale }, name);
  const unit = h("select", {}, option(megabyte, "MB"), option(gigabyte, "GB"));
  const own = h("div.fields", {}, field("Limit", amount), field("Unit", unit));
  const changed = (): void => {
    own.hidden = amount.disabled = kind() !== "own";
    // To the server 0 is no limit, which is not what someone who types it means.
    amount.min = String(megabyte / Number(unit.value));
  };
  changed();

  const save = async (): Promise<void> => {
    const usual = kind() === "default";
    const limit = usual ? defaultLimit : kind() === "own" ? Math.round(amount.valueAsNumber * Number(unit.value)) : 0;
    const act = async (): Promise<void> => {
      await send(usual ? "DELETE" : "PUT", "/api/storage/limit", { limit_bytes: limit });
      await load();
      toast("The limit was saved.");
    };
    const now = await load();
    if (limit === 0 || now.used_bytes <= limit || (usual && now.default)) return act();
    const which = usual ? "scheduled runs" : "runs, with their screenshots and downloads,";
    const text = `The runs take ${size(now.used_bytes)}. errand will remove the oldest ${which} until the rest fit in ${size(limit)}. That cannot be undone.`;
    confirm({ title: "Remove the oldest runs?", body: h("p", {}, text), verb: "Set the limit", grave: true, act });
  };
  const choices = kinds.map(([value, name, meaning], i) => [
    h("label.tick", {}, radios[i], h("span", {}, name, " ", h("small", {}, meaning))),
    value === "own" && own,
  ]);
  const kept =
    "Over the limit, errand removes the oldest runs, but never a schedule's last. Flows, sign-ins and datasets do not count, and stay.";
  const limits = h("fieldset.group", {}, h("legend", {}, "How much to keep"), h("p.aside", {}, kept), choices);
  const buttons = h("div.buttons", {}, h("button.button.primary", {}, "Save"));
  return h("div.page.sheet", {}, h("h1", {}, "Storage"), state, form({ oninput: changed }, save, limits, buttons));
}
