// Runs in the page's own world, and tells on the console what the page copies and which permissions it asks for.
// It also notes the calls that may be answered much later, with no timer or request to show for it.

import { noteUnseenWork } from "./timers";
import { focused } from "./tree";

const { apply } = Reflect;
const tell = console.debug.bind(console);

/** Hears of each call of a method, which goes on as it would. An insecure page lacks most of these. */
function overhear<Args extends unknown[], Result>(
  owner: object | undefined,
  name: string,
  hear: (args: Args, result: Result) => void,
): void {
  const method: unknown = owner && Reflect.get(owner, name);
  if (!owner || typeof method !== "function") return;
  const heard = new Proxy(method, {
    apply(target, self, args: Args): Result {
      const result: Result = apply(target, self, args);
      hear(args, result);
      return result;
    },
  });
  Reflect.set(owner, name, heard);
}

const asks = (permission: string) => (): void => tell("errand:asks", permission);

overhear(globalThis.Notification, "requestPermission", asks("notifications"));
overhear(globalThis.PushManager?.prototype, "subscribe", asks("notifications"));
overhear(globalThis.Geolocation?.prototype, "getCurrentPosition", asks("location"));
overhear(globalThis.Geolocation?.prototype, "watchPosition", asks("location"));
overhear(globalThis.Clipboard?.prototype, "read", asks("clipboard"));
overhear(globalThis.Clipboard?.prototype, "readText", asks("clipboard"));
overhear(globalThis.MediaDevices?.prototype, "getUserMedia", ([wanted]: [MediaStreamConstraints?]) => {
  if (wanted?.video) asks("camera")();
  if (wanted?.audio) asks("microphone")();
});

overhear(globalThis.IDBFactory?.prototype, "open", noteUnseenWork);
overhear(globalThis.Geolocation?.prototype, "getCurrentPosition", noteUnseenWork);
overhear(globalThis.Geolocation?.prototype, "watchPosition", noteUnseenWork);
for (const name of ["deriveBits", "deriveKey", "generateKey"])
  overhear(globalThis.SubtleCrypto?.prototype, name, noteUnseenWork);

const copied = (text: string): void => tell("errand:copied", text);

overhear(globalThis.Clipboard?.prototype, "writeText", ([text]: [string], written: Promise<void>) => {
  written.then(() => copied(String(text))).catch(() => {});
});
overhear(globalThis.Clipboard?.prototype, "write", ([items]: [ClipboardItem[]], written: Promise<void>) => {
  const text = async (item?: ClipboardItem): Promise<string> =>
    item?.types.includes("text/plain") ? (await item.getType("text/plain")).text() : "";
  written
    .then(() => text(items[0]))
    .then(copied)
    .catch(() => {});
});

// A copy takes the selection, unless a handler gives it other text.
let copying: DataTransfer | null = null;
for (const kind of ["copy", "cut"] as const) {
  addEventListener(
    kind,
    (event) => {
      if (!event.isTrusted) return;
      copying = event.clipboardData;
      const field = focused();
      const typedIn = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
      if (typedIn && field.type === "password") return;
      const inField = typedIn ? field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0) : "";
      const selected = inField || String(getSelection() ?? "");
      if (selected) copied(selected);
    },
    true,
  );
}
overhear(DataTransfer.prototype, "setData", ([format]: [string]) => {
  if (/^text(\/plain)?$/i.test(format) && copying?.types.includes("text/plain")) copied(copying.getData("text/plain"));
});
