import { find } from "./dom";

interface Project {
  id: number;
}

/** Sends a form's fields. If they are not saved, says why in the form and returns nothing. */
export async function save(form: HTMLFormElement, method: string, url: string): Promise<Project | undefined> {
  const problem = find(form, ".problem");
  problem.textContent = "";
  try {
    const response = await fetch(url, {
      method,
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(Object.fromEntries(new FormData(form))),
    });
    const reply: Project & { error?: string } = await response.json();
    if (response.ok) return reply;
    problem.textContent = `Could not save: ${reply.error}.`;
  } catch {
    problem.textContent = "Could not save: the server did not answer. Check that it is still running.";
  }
  return undefined;
}

/** Replaces one part of the page with the same part of the page at url. */
export async function refresh(selector: string, url: string, signal: AbortSignal | null = null): Promise<void> {
  const response = await fetch(url, { signal });
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  find(document, selector).replaceWith(find(fresh, selector));
}
