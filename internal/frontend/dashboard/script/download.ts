import { ask } from "./api";
import { link } from "./components";
import { type Attributes, h } from "./dom";
import { editsSent } from "./guideedits";
import type { Icon } from "./icons";
import { attempt, toast } from "./overlays";

function nameIn(response: Response): string {
  const disposition = response.headers.get("Content-Disposition") ?? "";
  const encoded = /filename\*=utf-8''([^;]+)/i.exec(disposition)?.[1];
  const plain = /filename="?([^";]+)/.exec(disposition)?.[1];
  return encoded ? decodeURIComponent(encoded) : (plain ?? decodeURIComponent(response.url.replace(/.*\//, "")));
}

/** The file is fetched first, since a browser that follows a link keeps the reason for a refusal to itself. */
export async function save(address: string): Promise<void> {
  await editsSent();
  const response = await ask(address);
  const [href, name] = [URL.createObjectURL(await response.blob()), nameIn(response)];
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  toast(`Downloaded ${name}`);
}

export function download(address: string, label: string, sign: Icon = "download", more: Attributes = {}): HTMLElement {
  const onclick = attempt(() => {
    // A menu has closed by now, and with it the control that looks busy.
    toast("Preparing the file…");
    return save(address);
  });
  return link(address, sign, label, { download: true, onclick, ...more });
}
