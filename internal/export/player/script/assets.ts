// Points a recorded page at the styles, images and fonts that were kept with it, and at nothing else.

import { type Fields, isFields, type Json, payloadOf, type Recorded } from "./recording";

const reference = /url\(\s*(?:"([^"]*)"|'([^']*)'|([^"')\s]*))\s*\)|(@import\s*)(?:"([^"]*)"|'([^']*)')/gi;
const addresses = new Set(["src", "href", "xlink:href", "poster", "background", "data"]);
/** The content security policy does not stop all that these can do, such as opening a connection. */
const dropped = new Set(["srcdoc", "http-equiv", "integrity", "imagesrcset", "ping", "action", "formaction"]);

export class Assets {
  private readonly kept = new Map<string, Fields>();
  private readonly made = new Map<Fields, string>();
  private readonly sheets = new Map<Fields, string>();

  constructor(events: Recorded[]) {
    for (const event of events) {
      const asset = payloadOf(event, "asset");
      if (asset) this.kept.set(String(asset.url), asset);
    }
  }

  /** Rewrites the references in some CSS. Those to what was not kept stay, for the policy to block. */
  css(text: string, base: string): string {
    return text.replace(reference, (whole, a, b, c, imports, d, e) => {
      const local = this.local(a ?? b ?? c ?? d ?? e, base);
      return local ? `${imports ?? ""}url("${local}")` : whole;
    });
  }

  attributes(original: Fields, tag: Json | undefined, base: string): Fields {
    const sheet = tag === "link" && original.rel === "stylesheet" && this.find(String(original.href), base)?.asset;
    // Inline, it is there at once, and rrweb can make its :hover rules follow the recorded pointer.
    if (sheet && !("disabled" in original)) return { _cssText: this.sheet(sheet), media: original.media ?? "" };
    const rewritten: Fields = {};
    for (const [name, value] of Object.entries(original)) {
      if (!dropped.has(name.toLowerCase())) rewritten[name] = this.attribute(name.toLowerCase(), value, base);
    }
    return rewritten;
  }

  private attribute(name: string, value: Json, base: string): Json {
    if (value === null) return null;
    if (name === "style" || name === "_csstext") return this.style(value, base);
    if (name === "srcset") {
      const candidates = String(value)
        .split(/,\s+/)
        .map((candidate) => candidate.trim().split(/\s+/));
      return candidates.flatMap(([url, size = ""]) => this.local(url, base)?.concat(" ", size) ?? []).join(", ");
    }
    if (!addresses.has(name)) return value;
    const url = String(value);
    if (/^(#|data:)/.test(url)) return url;
    // A link must keep some address to look like one.
    return this.local(url, base) ?? (name === "href" ? "#" : null);
  }

  /** A change of style comes as text, or as its properties, each perhaps with a priority. */
  private style(value: Json, base: string): Json {
    if (typeof value === "string") return this.css(value, base);
    if (Array.isArray(value)) return value.map((part) => this.style(part, base));
    if (!isFields(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, this.style(part, base)]));
  }

  private find(address: string, base: string): { asset: Fields; hash: string } | undefined {
    if (address.startsWith("data:") || !URL.canParse(address, base)) return;
    const url = new URL(address, base);
    const { hash } = url;
    url.hash = "";
    const asset = this.kept.get(url.href) ?? this.kept.get(address);
    return asset && { asset, hash };
  }

  private local(address: string, base: string): string | undefined {
    const found = this.find(address, base);
    if (!found) return;
    const { asset, hash } = found;
    const url = this.made.get(asset) ?? URL.createObjectURL(this.blob(asset));
    this.made.set(asset, url);
    return url + hash;
  }

  private blob(asset: Fields): Blob {
    const type = String(asset.type);
    if (type === "text/css") return new Blob([this.sheet(asset)], { type: "text/css;charset=utf-8" });
    if (typeof asset.base64 !== "string") return new Blob([String(asset.text)], { type });
    try {
      return new Blob([Uint8Array.from(atob(asset.base64), (byte) => byte.charCodeAt(0))], { type });
    } catch {
      return new Blob(); // one damaged image does not spoil the rest
    }
  }

  private sheet(asset: Fields): string {
    if (!this.sheets.has(asset)) {
      this.sheets.set(asset, ""); // for sheets that import each other
      this.sheets.set(asset, this.css(String(asset.text ?? ""), String(asset.base ?? asset.url)));
    }
    return this.sheets.get(asset) ?? "";
  }
}
