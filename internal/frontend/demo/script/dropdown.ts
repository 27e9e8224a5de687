import { find } from "./dom";

/** A select-only combobox. It keeps its value in a hidden input, which reports changes as any field does. */
export function setUpDropdown(root: HTMLElement): void {
  const button = find(root, "[role=combobox]");
  const list = find(root, "[role=listbox]");
  const input = find<HTMLInputElement>(root, "input");
  const options = [...list.children];
  let active = 0;

  function highlight(index: number): void {
    const option = options[index];
    if (!option) return;
    options[active]?.classList.remove("active");
    option.classList.add("active");
    button.setAttribute("aria-activedescendant", option.id);
    active = index;
  }

  function setOpen(open: boolean): void {
    list.hidden = !open;
    button.ariaExpanded = String(open);
    if (open) highlight(options.findIndex((option) => option.ariaSelected === "true"));
    else button.removeAttribute("aria-activedescendant");
  }

  function choose(index: number): void {
    const chosen = options[index];
    setOpen(false);
    if (!chosen || chosen.ariaSelected === "true") return;
    for (const option of options) option.ariaSelected = String(option === chosen);
    button.replaceChildren(...[...chosen.childNodes].map((node) => node.cloneNode(true)));
    input.value = chosen.textContent ?? "";
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }

  const keysWhenOpen: Record<string, () => void> = {
    ArrowDown: () => highlight(active + 1),
    ArrowUp: () => highlight(active - 1),
    Home: () => highlight(0),
    End: () => highlight(options.length - 1),
    Enter: () => choose(active),
    " ": () => choose(active),
    Escape: () => setOpen(false),
  };
  const keysWhenClosed: Record<string, () => void> = {
    ArrowDown: () => setOpen(true),
    ArrowUp: () => setOpen(true),
  };

  button.addEventListener("click", () => setOpen(button.ariaExpanded !== "true"));
  button.addEventListener("blur", () => setOpen(false));
  button.addEventListener("keydown", (event) => {
    const handle = (list.hidden ? keysWhenClosed : keysWhenOpen)[event.key];
    if (!handle) return;
    event.preventDefault();
    handle();
  });
  // The button keeps the focus, or the list would close before the click landed.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  options.forEach((option, index) => {
    option.addEventListener("mousemove", () => highlight(index));
    option.addEventListener("click", () => choose(index));
  });
}
