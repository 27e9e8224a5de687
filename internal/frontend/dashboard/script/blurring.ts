// Choosing a part of a guide's picture to blur, with a mouse, a finger or the keyboard.

import { runPath } from "./api";
import { form } from "./components";
import { h } from "./dom";
import type { Box, Draft, Picture } from "./guideedits";
import { dialog } from "./overlays";

/** In the page's pixels: the shortest side of a box, and how far a key moves it. */
const stride = 10;
const mostOffered = 6;

const arrows: Record<string, [number, number]> = {
  ArrowLeft: [-stride, 0],
  ArrowRight: [stride, 0],
  ArrowUp: [0, -stride],
  ArrowDown: [0, stride],
};

function place(element: HTMLElement, box: Box, page: Box): HTMLElement {
  element.style.left = `${(100 * box.x) / page.width}%`;
  element.style.top = `${(100 * box.y) / page.height}%`;
  element.style.width = `${(100 * box.width) / page.width}%`;
  element.style.height = `${(100 * box.height) / page.height}%`;
  return element;
}

/** A screenshot, with bars where the guide paints over it. */
export function sheet(run: string, { screenshot, page, ring, blurred = [] }: Picture, alt: string): HTMLElement {
  const src = runPath(run, `/screenshots/${screenshot}`);
  const size = { width: Math.round(page.width), height: Math.round(page.height) };
  return h(
    "span.guide-sheet",
    {},
    h("img", { src, alt, ...size, loading: "lazy", draggable: "false" }),
    blurred.map((box) => place(h("i.guide-bar"), box, page)),
    ring && place(h("i.guide-ring"), ring, page),
  );
}

const between = (least: number, value: number, most: number): number =>
  Math.round(Math.max(least, Math.min(value, most)));

function inside(box: Box, page: Box): Box {
  const [width, height] = [between(stride, box.width, page.width), between(stride, box.height, page.height)];
  return { x: between(0, box.x, page.width - width), y: between(0, box.y, page.height - height), width, height };
}

const moved = (box: Box, dx: number, dy: number): Box => ({ ...box, x: box.x + dx, y: box.y + dy });

const resized = (box: Box, dx: number, dy: number): Box => ({ ...box, width: box.width + dx, height: box.height + dy });

/** Says whether most of the smaller box is in the larger. */
function meet(a: Box, b: Box): boolean {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return width > 0 && height > 0 && 2 * width * height > Math.min(a.width * a.height, b.width * b.height);
}

const tick = (box: HTMLInputElement, label: string): HTMLElement => h("label.tick", {}, box, label);

class Selection {
  readonly frame = h("span.guide-frame", {
    role: "application",
    tabindex: 0,
    autofocus: true,
    "aria-label": "The part to blur",
    "aria-describedby": "blur-help",
  });
  /** Offers to blur the words in the box in captions and other pictures too. */
  readonly offers = h("div.guide-offers", { "aria-live": "polite" });
  readonly corner = h("i");
  box: Box;
  private offered = "";
  private readonly texts: (Box & { words: string })[];

  constructor(
    private readonly surface: HTMLElement,
    private readonly picture: Picture,
  ) {
    this.frame.append(this.corner);
    surface.append(this.frame);
    this.texts = (picture.texts ?? []).map(({ t, b: [x, y, width, height] }) => ({ words: t, x, y, width, height }));
    this.box = picture.ring ?? { x: 40, y: 40, width: 160, height: 40 };
    this.set(this.box);
    this.frame.onkeydown = (event) => this.press(event);
    surface.onpointerdown = (event) => this.drag(event);
  }

  get words(): string[] {
    return [...this.offers.querySelectorAll<HTMLInputElement>(":checked")].map(({ value }) => value);
  }

  private set(box: Box, meant?: string): void {
    this.box = inside(box, this.picture.page);
    place(this.frame, this.box, this.picture.page);
    const met = meant ? [meant] : this.texts.filter((text) => meet(text, this.box)).map(({ words }) => words);
    // A text of a letter or two is part of too many others.
    const covered = [...new Set(met)].filter((words) => words.length > 2).slice(0, mostOffered);
    if (covered.join("\n") === this.offered) return;
    this.offered = covered.join("\n");
    const offer = (value: string): HTMLElement =>
      tick(
        h("input", { type: "checkbox", value, checked: covered.length === 1 }),
        `Blur “${value}” wherever it appears`,
      );
    this.offers.replaceChildren(...covered.map(offer));
  }

  private press(event: KeyboardEvent): void {
    const way = arrows[event.key];
    if (way) this.set((event.shiftKey ? resized : moved)(this.box, ...way));
    else if (event.key === "Enter") this.frame.closest("form")?.requestSubmit();
    else return;
    event.preventDefault();
    this.frame.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  private point({ clientX, clientY }: PointerEvent): [number, number] {
    const { left, top, width } = this.surface.getBoundingClientRect();
    const scale = this.picture.page.width / width;
    return [(clientX - left) * scale, (clientY - top) * scale];
  }

  /** Outside the box, a mouse draws another, while a finger scrolls the picture. */
  private drag(start: PointerEvent): void {
    if (start.button !== 0 || !start.isPrimary) return;
    const { surface, corner, box } = this;
    const [x, y] = this.point(start);
    let dragged = false;
    surface.setPointerCapture(start.pointerId);
    surface.onpointermove = (event) => {
      dragged ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > 4;
      if (!dragged) return;
      const [toX, toY] = this.point(event);
      const [dx, dy] = [toX - x, toY - y];
      if (start.target === corner) this.set(resized(box, dx, dy));
      else if (start.target === this.frame) this.set(moved(box, dx, dy));
      else if (start.pointerType === "mouse")
        this.set({ x: Math.min(x, toX), y: Math.min(y, toY), width: Math.abs(dx), height: Math.abs(dy) });
    };
    surface.onpointerup = surface.onpointercancel = ({ type }) => {
      surface.onpointermove = surface.onpointerup = surface.onpointercancel = null;
      if (type === "pointerup" && !dragged && start.target !== corner) this.tap(x, y);
    };
    surface.onclick = () => this.frame.focus({ preventScroll: true });
  }

  private tap(x: number, y: number): void {
    // A dialog's texts come after those that it lies over.
    const text = this.texts.filter((text) => meet(text, { x, y, width: 1, height: 1 })).at(-1);
    if (text) this.set(text, text.words);
    else this.set({ x: x - 40, y: y - 20, width: 80, height: 40 });
  }
}

export function blurDialog(draft: Draft, picture: Picture, name: string): void {
  const surface = sheet(draft.run, { ...picture, ring: undefined }, `The picture of ${name}`);
  const selection = new Selection(surface, picture);
  const everywhere = h("input", { type: "checkbox" });
  const blur = async (): Promise<void> => {
    draft.edits.areas.push({ ...selection.box, screenshot: everywhere.checked ? undefined : picture.screenshot });
    draft.edits.blur = [...new Set([...draft.edits.blur, ...selection.words])];
    element.close();
    await draft.save();
  };
  const help =
    "Tap or click what to blur, and drag the box or its corner. The arrow keys move it, and with Shift resize it.";
  const element = dialog(
    `Blur part of ${name}`,
    form(
      {},
      blur,
      h("p", { id: "blur-help" }, help),
      h("div.guide-surface", {}, surface),
      tick(everywhere, "Blur this place in every picture"),
      selection.offers,
      h(
        "div.buttons",
        {},
        h("button.button", { type: "button", onclick: () => element.close() }, "Cancel"),
        h("button.button.primary", {}, "Blur"),
      ),
    ),
  );
  element.classList.add("guide-blurring");
  selection.frame.scrollIntoView({ block: "center", inline: "center" });
  selection.corner.scrollIntoView({ block: "nearest", inline: "nearest" });
}
