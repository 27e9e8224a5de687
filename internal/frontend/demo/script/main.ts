import { find } from "./dom";
import { setUpDropdown } from "./dropdown";
import { refresh, save } from "./server";

const searchDelayMs = 150;

function setUpNewProject(dialog: HTMLDialogElement): void {
  const form = find<HTMLFormElement>(dialog, "form");
  const submit = find<HTMLButtonElement>(form, "[type=submit]");
  find(document, "#new-project").addEventListener("click", () => dialog.showModal());
  for (const button of dialog.querySelectorAll("[data-closes]")) {
    button.addEventListener("click", () => dialog.close());
  }
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    submit.disabled = true;
    const project = await save(form, "POST", "/api/projects");
    if (project) location.assign(`/projects/${project.id}`);
    else submit.disabled = false;
  });
  // The back button may restore this page as it was left, with the dialog open and its button off.
  addEventListener("pageshow", (event) => {
    if (event.persisted) location.reload();
  });
}

function setUpSearch(form: HTMLFormElement): void {
  let pending = new AbortController();
  let timer: number | undefined;

  function search(): void {
    const query = new URLSearchParams();
    for (const [name, value] of new FormData(form)) if (value) query.set(name, String(value));
    const url = query.size ? `/?${query}` : "/";
    const { signal } = pending;
    history.replaceState(null, "", url);
    refresh("#results", url, signal).catch(() => {
      // Loading the page in full lets the browser say what is wrong.
      if (!signal.aborted) form.submit();
    });
  }

  form.addEventListener("input", () => {
    clearTimeout(timer);
    pending.abort();
    pending = new AbortController();
    timer = setTimeout(search, searchDelayMs);
  });
  form.addEventListener("submit", () => clearTimeout(timer));
}

function setUpProperties(form: HTMLFormElement): void {
  form.addEventListener("change", async () => {
    if (await save(form, "PATCH", form.action)) await refresh("#activity", location.href);
  });
}

function setUpInvoiceForm(form: HTMLFormElement): void {
  const status = find(form, "[role=status]");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    status.textContent = "";
    if (!(await save(form, form.dataset.method ?? "POST", form.action))) return;
    status.textContent = form.dataset.done ?? "";
    await refresh("#activity", location.href);
  });
}

document.querySelectorAll<HTMLElement>(".dropdown").forEach(setUpDropdown);
document.querySelectorAll("dialog").forEach(setUpNewProject);
document.querySelectorAll<HTMLFormElement>("form.search").forEach(setUpSearch);
document.querySelectorAll<HTMLFormElement>("form#properties").forEach(setUpProperties);
document.querySelectorAll<HTMLFormElement>("form[data-method]").forEach(setUpInvoiceForm);
