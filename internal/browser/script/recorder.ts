// Runs rrweb's recorder in the page's own world, the only one that sees styles and values set by script.
// Each document records itself, and its events leave through a binding that the page never sees.
// rrweb's own way with cross-origin frames would post their content to the page around them.

interface Recorder {
  /** Returns the function that stops it. */
  (options: object): (() => void) | undefined;
  takeFullSnapshot(): void;
  mirror: { getIds(): number[]; getNode(id: number): Node | null };
}

/** Loads rrweb, with these in place of the globals of the same names. */
type Loader = (globals: {
  setTimeout(callback: () => void, delay?: number): object;
  clearTimeout(timer: object): void;
  console: Pick<Console, "debug" | "warn" | "error">;
  globalThis: object;
}) => Recorder;

interface Host {
  errandRecord?: (event: string) => void;
  navigation?: EventTarget;
  scheduler: { postTask(callback: () => void, options: { delay: number }): Promise<void> };
}

const fullSnapshot = 2;
const meta = 4;
const custom = 5;
/** A page of more elements would hold the run up for seconds. */
const mostElements = 30_000;
/** A frame names itself to the documents around it with this, and they ask it for a new snapshot with `again`. */
const hello = "errand:frame ";
const again = "errand:record";
/** rrweb stands in for these methods, and what they throw is the page's to catch. */
const pagesError = /^Failed to execute '(insertRule|deleteRule|replace|replaceSync|setProperty|removeProperty)'/;

const isOurs = (data: unknown): data is string =>
  typeof data === "string" && (data === again || data.startsWith(hello));

/** What stands in a recording for a page that is too large. */
function placeholder(): object {
  const text = { type: 3, id: 4, textContent: "This page was too large to record." };
  const style = "margin: 40vh 0 0; color: #666; font: 24px system-ui; text-align: center";
  const body = { type: 2, id: 3, tagName: "body", attributes: { style }, childNodes: [text] };
  const html = { type: 2, id: 2, tagName: "html", attributes: {}, childNodes: [body] };
  return { node: { type: 0, id: 1, childNodes: [html] }, initialOffset: { left: 0, top: 0 } };
}

function quietly(work: () => void): void {
  try {
    work();
  } catch {
    // An error of the recorder's would count against the action.
  }
}

/** Timers that the probe does not see, so that settling never waits for the recorder. */
function hiddenTimers({ scheduler }: Host) {
  const post = scheduler.postTask.bind(scheduler);
  const cleared = new WeakSet<object>();
  return {
    setTimeout(callback: () => void, delay = 0): object {
      const timer = {};
      post(() => cleared.has(timer) || quietly(callback), { delay });
      return timer;
    },
    clearTimeout: (timer: object): void => void cleared.add(timer),
  };
}

/** Masks passwords and hidden fields. "Show password" may put a text field in the place of one, which is known by its value. */
function fieldMasker(): (value: string, field: HTMLElement) => string {
  const passwords = new Set<string>();
  const shown = new WeakSet<HTMLElement>();
  return (value, field) => {
    const type = field.getAttribute("type")?.toLowerCase();
    const isPassword = type === "password" || field.hasAttribute("data-rr-is-password");
    if (isPassword) passwords.add(value);
    // A password's first keys could be any field's whole text.
    if (passwords.has(value) && value.length >= 6) shown.add(field);
    return isPassword || type === "hidden" || shown.has(field) ? "*".repeat(value.length) : value;
  };
}

function record(load: Loader, host: Host, binding: (event: string) => void): void {
  const { stringify } = JSON;
  const name = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  const ancestors: Window[] = [];
  for (let inner: Window = window; inner !== inner.parent; inner = inner.parent) ancestors.push(inner.parent);
  const framed = ancestors.length > 0;
  const frames = new Map<Window, string>();
  const maskField = fieldMasker();
  let tooLarge = false;
  const Observer = MutationObserver;
  const nothing = (): void => {};
  const rrweb = load({
    ...hiddenTimers(host),
    console: { debug: nothing, warn: nothing, error: nothing },
    // Taken before the page can replace them, or rrweb adds a frame to the page to get clean ones.
    globalThis: { Node, Element, ShadowRoot, MutationObserver },
  });

  const send = (type: number, data: object): void => binding(stringify({ type, data, document: name, framed }));

  function place(wanted: Map<Window, string>): void {
    for (const node of wanted.size > 0 ? rrweb.mirror.getIds() : []) {
      const inner = (rrweb.mirror.getNode(node) as HTMLIFrameElement | null)?.contentWindow;
      const document = inner && wanted.get(inner);
      if (document) send(custom, { tag: "frame", payload: { document, node } });
    }
  }

  function emit({ type, data }: { type: number; data: object }): void {
    send(type, data);
    if (type !== fullSnapshot) return;
    place(frames);
    for (const ancestor of ancestors) ancestor.postMessage(hello + name, "*");
  }

  function restart(): void {
    quietly(tooLarge ? standIn : rrweb.takeFullSnapshot);
    for (const inner of frames.keys()) {
      if (inner.closed) frames.delete(inner);
      else inner.postMessage(again, "*");
    }
  }

  function hear(event: MessageEvent<unknown>): void {
    const { data } = event;
    if (!isOurs(data)) return;
    // This listener is the first, so the page's own hear nothing.
    event.stopImmediatePropagation();
    if (data === again) restart();
    else if (event.source) {
      const frame: [Window, string] = [event.source as Window, data.slice(hello.length)];
      frames.set(...frame);
      place(new Map([frame]));
    }
  }

  const run = (): (() => void) | undefined =>
    rrweb({
      emit: (event: { type: number; data: object }) => quietly(() => emit(event)),
      errorHandler: (error?: Error) => !pagesError.test(error?.message ?? ""),
      // Style sheets are kept once each, from the network, and not again with every page.
      inlineStylesheet: false,
      maskInputOptions: { password: true, hidden: true, text: true },
      maskInputFn: maskField,
      slimDOMOptions: true,
      sampling: { mousemove: 0, mousemoveCallback: 0, scroll: 20 },
    });

  function standIn(): void {
    emit({ type: meta, data: { href: location.href, width: innerWidth, height: innerHeight } });
    emit({ type: fullSnapshot, data: placeholder() });
  }

  function begin(): void {
    const elements = document.getElementsByTagName("*");
    let stop: (() => void) | undefined;
    const adapt = (): void => {
      if (!tooLarge && elements.length > mostElements) {
        tooLarge = true;
        stop?.();
        standIn();
      } else if (tooLarge ? elements.length < mostElements / 2 : !stop) {
        [tooLarge, stop] = [false, nothing];
        stop = run() ?? nothing;
      }
    };
    // Observers are called in the order of their making, so this one can stop rrweb's before it sets to work.
    new Observer(() => quietly(adapt)).observe(document, { childList: true, subtree: true });
    adapt();
  }

  addEventListener("message", (event) => quietly(() => hear(event)), true);
  addEventListener(again, restart);
  addEventListener("pageshow", (event) => event.persisted && restart());
  host.navigation?.addEventListener("currententrychange", () =>
    quietly(() => send(custom, { tag: "address", payload: { href: location.href } })),
  );
  addEventListener("DOMContentLoaded", () => quietly(begin), { capture: true, once: true });
}

export function start(load: Loader): void {
  const host = window as unknown as Host;
  const binding = host.errandRecord;
  // rrweb adds a frame to the page, which crashes the browser's own error page.
  if (!binding || location.protocol === "chrome-error:") return;
  if (frameElement) {
    // A frame of its parent's origin is part of the parent's recording, and need only keep our messages from the page.
    delete host.errandRecord;
    addEventListener("message", (event) => isOurs(event.data) && event.stopImmediatePropagation(), true);
  } else if (location.href !== "about:blank") {
    // A blank tab keeps the binding, as it may keep its window for the page that it goes on to.
    delete host.errandRecord;
    quietly(() => record(load, host, binding));
  }
}
