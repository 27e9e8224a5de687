// Each page and cross-origin frame recorded itself. This makes one stream of them for
// rrweb's replayer: the tab in front, with its frames in their places.

import { Assets } from "./assets";
import { type Change, type Fields, isFields, type Json, payloadOf, type Recorded, Source, Type } from "./recording";

interface Page {
  /** Added to its numbers for nodes and style sheets, which each document counts from 1. */
  offset: number;
  href: string;
  meta?: Change;
  root?: number;
  /** Its latest snapshot, and all that followed. */
  changes: Change[];
  /** The pages in its frames, by the numbers of their elements. */
  frames: Map<number, Page>;
  host?: { page: Page; node: number };
}

const numbers = new Set(["id", "parentId", "nextId", "previousId", "rootId", "styleId", "styleIds", "start", "end"]);
const styles = new Set(["textContent", "value", "rule", "replace", "replaceSync"]);
const documentNode = 0;

class Composer {
  readonly stream: Change[] = [];
  private readonly pages = new Map<string, Page>();
  private readonly tabs = new Map<string | undefined, Page>();
  private tab: string | undefined;
  private now = 0;

  constructor(private readonly assets: Assets) {}

  take(event: Recorded): void {
    this.now = Math.max(this.now, event.timestamp);
    if (payloadOf(event, "show")) {
      this.tab = event.tab;
      this.reveal(this.tabs.get(event.tab));
    } else if (event.document) {
      this.change(this.page(event.document), event);
    }
  }

  private change(page: Page, event: Recorded): void {
    const [frame, address] = [payloadOf(event, "frame"), payloadOf(event, "address")];
    if (frame) {
      this.place(this.page(String(frame.document)), page, Number(frame.node));
    } else if (event.type === Type.meta) {
      [page.meta, page.href] = [event, String(event.data.href)];
    } else if (event.type === Type.snapshot && isFields(event.data.node)) {
      page.root = Number(event.data.node.id);
      page.changes = [this.translate(event, page)];
      if (!event.framed) this.tabs.set(event.tab, page);
      this.reveal(page);
    } else if (page.changes.length > 0 && (address || event.type === Type.increment)) {
      if (event.framed && (address || event.data.source === Source.resize)) return;
      if (address) page.href = String(address.href);
      const change = this.translate(event, page);
      page.changes.push(change);
      if (this.isShown(page)) this.emit(change);
    }
  }

  private page(name: string): Page {
    const page = this.pages.get(name) ?? { offset: this.pages.size * 1e8, href: "", changes: [], frames: new Map() };
    this.pages.set(name, page);
    return page;
  }

  private place(frame: Page, page: Page, node: number): void {
    if (page.frames.get(node) === frame) return;
    for (let outer: Page | undefined = page; outer; outer = outer.host?.page) if (outer === frame) return;
    frame.host?.page.frames.delete(frame.host.node);
    frame.host = { page, node };
    page.frames.set(node, frame);
    this.reveal(frame);
  }

  private isShown(page: Page): boolean {
    const { host } = page;
    return host
      ? host.page.frames.get(host.node) === page && this.isShown(host.page)
      : this.tabs.get(this.tab) === page;
  }

  /** Brings a page that has come into view up to date, all at once. */
  private reveal(page: Page | undefined): void {
    if (!page?.meta || page.changes.length === 0 || !this.isShown(page)) return;
    const [snapshot, ...rest] = page.changes;
    if (page.host) {
      const adds = [{ parentId: page.host.node + page.host.page.offset, nextId: null, node: snapshot.data.node }];
      const data = { source: Source.mutation, adds, removes: [], texts: [], attributes: [], isAttachIframe: true };
      this.emit({ ...snapshot, type: Type.increment, data });
    } else {
      this.emit(page.meta);
      this.emit(snapshot);
    }
    for (const change of rest) this.emit(change, true);
    for (const frame of page.frames.values()) this.reveal(frame);
  }

  private emit({ type, data }: Change, past = false): void {
    this.stream.push({ type, data: past ? { ...data, past } : data, timestamp: this.now });
  }

  private translate({ type, timestamp, data, framed }: Recorded, page: Page): Change {
    const value = (key: string, json: Json): Json => {
      if (Array.isArray(json)) return json.map((item) => value(key, item));
      if (isFields(json)) return fields(json);
      if (typeof json === "string") return styles.has(key) ? this.assets.css(json, page.href) : json;
      // The pointer moves when the player's own pace says.
      if (key === "timeOffset") return 0;
      return typeof json === "number" && json > 0 && numbers.has(key) ? json + page.offset : json;
    };
    const fields = (original: Fields): Fields => {
      const copy: Fields = {};
      for (const [key, json] of Object.entries(original)) {
        const attributes = key === "attributes" && isFields(json);
        copy[key] = attributes ? this.assets.attributes(json, original.tagName, page.href) : value(key, json);
      }
      const isNode = "id" in original && "type" in original && original.type !== documentNode;
      if (framed && isNode) copy.rootId ??= (page.root ?? 0) + page.offset;
      return copy;
    };
    return { type, timestamp, data: fields(data) };
  }
}

/** The changes that only bring a page up to date are marked `past`. */
export function compose(events: Recorded[]): Change[] {
  const composer = new Composer(new Assets(events));
  for (const event of events) composer.take(event);
  return composer.stream;
}
