// These tests share one server and run in order: the history and the datasets are those of the runs before them.

import { expect } from "@playwright/test";
import {
  atLeast,
  desk,
  desktop,
  drawn,
  inspect,
  phone,
  pictures,
  saved,
  start,
  status,
  test,
  tracker,
  waits,
} from "./fixtures";

test("a new home has empty screens, and a task that cannot start says why", async ({ page }) => {
  await page.goto("/runs");
  await expect(page.getByText("No runs yet")).toBeVisible();
  await inspect(page, "history-empty", atLeast(phone));
  await page.keyboard.press("d");
  await expect(page.getByText("No datasets yet")).toBeVisible();
  await page.keyboard.press("?");
  await inspect(page, "shortcuts", [desktop]);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);

  await page.keyboard.press("n");
  await expect(page.getByRole("textbox", { name: "Task" })).toBeFocused();
  await page.keyboard.type("Type {{password}} into Note");
  await expect(page.getByLabel("password", { exact: true })).toHaveAttribute("type", "password");
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("alert")).not.toBeEmpty();
  await page.getByRole("button", { name: "Options" }).click();
  await inspect(page, "start-refused", atLeast(phone));
  await page.goBack();
  await expect(page.getByText("No datasets yet")).toBeVisible();
  await page.goForward();
  await expect(page.getByRole("textbox", { name: "Task" })).toHaveValue("Type {{password}} into Note");

  await page.goto("/runs/nothing");
  await expect(page.getByRole("heading", { name: "Not found" })).toBeVisible();
  await inspect(page, "not-found", atLeast(desktop));
});

for (const size of [desktop, phone]) {
  test(`from typing a task to replay and download, at ${size.width} pixels`, async ({ page, request }) => {
    const name = size === phone ? "Phone launch" : "Data export";
    await page.setViewportSize(size);
    await page.goto("/");
    await page.getByLabel("Retries").fill("51");
    await start(
      page,
      `Click New project\nType "${name}" into Name\nSet the priority to Low\nClick Create project`,
      tracker,
    );
    await expect(page.getByLabel("Retries")).toBeFocused();
    await page.getByLabel("Retries").fill("3");
    await inspect(page, "start", [size]);
    await page.getByLabel("Retries").press("Enter");
    await expect(status(page)).toHaveText("Succeeded");
    expect(await (await request.get(`${tracker}/api/projects?q=${name}`)).json()).toMatchObject([
      { name, priority: "Low" },
    ]);
    await expect(page.getByRole("region", { name: "Score" })).toContainText(/^(9\/10 90|10\/10 100)%/);

    await page.getByRole("button", { name: new RegExp(`Fill .* with "${name}"`) }).click();
    await expect(page.getByRole("list", { name: "Checks" })).toContainText("Value");
    await drawn(page.getByRole("img", { name: /^Screenshot: Fill/ }));
    await inspect(page, "run", [size]);
    await page.getByRole("button", { name: "Marks" }).click();
    await page.reload();
    await drawn(page.getByRole("img", { name: /^Screenshot with marks: Fill/ }));
    await page.getByRole("button", { name: "Snapshot" }).click();
    await expect(page.getByRole("group", { name: "Snapshot" })).toContainText('textbox "Name"');
    if (pictures) await inspect(page, "snapshot", [size]);

    await page.getByRole("link", { name: "Replay" }).click();
    const player = page.frameLocator("iframe");
    await player.getByRole("button", { name: /Set the priority to Low/ }).click();
    await expect(player.frameLocator("iframe").getByLabel("Name", { exact: true })).toHaveValue(name);
    await inspect(page, "replay", [size]);
    await page.getByRole("link", { name: "Guide", exact: true }).click();
    await expect(page.frameLocator("iframe").locator("body")).toContainText(name);
    if (pictures) await inspect(page, "guide", [size]);

    expect(await saved(page, page.getByRole("link", { name: "Download ZIP" }))).toMatch(/^PK.*metadata\.json/s);
    await expect(page.getByRole("button", { name: "Save as flow" })).toBeVisible();
  });
}

test("a task and a page full of markup show as text", async ({ page }) => {
  const typed = `<u class=injected onclick=alert(3)>${"W".repeat(150)}</u>`;
  const button = "<img class=injected src=x onerror=alert(2)>";
  await page.goto("/");
  await start(page, `Type "${typed}" into Note\nClick "${button}"\nRead the Motto`, desk);
  await expect(status(page)).toHaveText("Succeeded");
  await expect(page.getByRole("heading", { level: 1 })).toContainText(typed);
  await expect(page.getByRole("button", { name: `Click button "${button}"` })).toBeVisible();
  await expect(page.getByRole("group", { name: "The answer" })).toContainText("<iframe class=injected srcdoc=x>");
  await page.getByRole("button", { name: "Snapshot" }).click();
  await expect(page.getByRole("group", { name: "Snapshot" })).toContainText("<b class=injected>Desk</b>");
  await expect(page.locator(".injected")).toHaveCount(0);
  await inspect(page, "markup", atLeast(phone));
  for (const tab of ["Replay", "Guide"]) {
    await page.getByRole("link", { name: tab, exact: true }).click();
    await expect(page.frameLocator(`iframe[title$="${tab}" i]`).locator("body")).toContainText(button);
    await expect(page.frameLocator("iframe").locator(".injected")).toHaveCount(0);
  }
});

test("a live run of 50 steps shows the browser, and can be cancelled, run again and deleted", async ({ page }) => {
  const waiting = page.getByRole("button", { name: "Wait 55s" });
  await page.goto("/");
  await start(page, `Click New project\n${waits(49)}`, tracker);
  await expect(waiting).toBeVisible();
  await drawn(page.getByRole("img", { name: "The browser, live" }));
  await expect(page.getByRole("region", { name: "Steps" }).getByRole("heading", { level: 3 })).toHaveCount(50);
  await inspect(page, "live");
  await page.getByRole("button", { name: "Cancel run" }).click();
  await expect(status(page)).toHaveText("Cancelled");

  const first = page.url();
  await page.getByRole("button", { name: "Run again" }).click();
  await expect(page).not.toHaveURL(first);
  // A run that is cancelled in the middle of its click is uncertain, so let the click end.
  await expect(status(page)).toHaveText("Running");
  await expect(waiting).toBeVisible();
  await page.getByRole("button", { name: "Cancel run" }).click();
  await expect(status(page)).toHaveText("Cancelled");
  const second = page.url();
  await page.getByRole("button", { name: "More" }).press("Enter");
  await inspect(page, "menu", [desktop]);
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await inspect(page, "delete", atLeast(phone));
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("4 runs")).toBeVisible();
  await page.goto(second);
  await expect(page.getByRole("heading", { name: "Not found" })).toBeVisible();
});

test("the page outlasts a killed server, and warns that the run is uncertain", async ({ page, server, request }) => {
  await page.goto("/");
  await page.getByRole("textbox", { name: "Task" }).fill("Type {{password}} into Note");
  await page.getByLabel("password", { exact: true }).fill("open sesame");
  await start(page, "Type {{password}} into Note\nClick Send parcel", desk);
  await expect.poll(async () => (await request.get(`${desk}/held`)).ok()).toBe(true);
  await expect(status(page)).toHaveText("Running");
  await server.stop("SIGKILL");
  await expect(page.getByText("Reconnecting")).toBeVisible();
  if (pictures) await inspect(page, "offline");
  await server.start();
  await expect(page.getByRole("heading", { name: "This run may have changed something" })).toBeVisible();
  await expect(page.getByText("Reconnecting")).toBeHidden();
  await inspect(page, "uncertain", atLeast(desktop));
  await page.getByRole("button", { name: "Run again" }).click();
  await expect(page.getByRole("dialog")).toContainText("could be done twice");
  await expect(page.getByRole("dialog").getByLabel("password")).toHaveAttribute("type", "password");
  if (pictures) await inspect(page, "again");
  await page.goto("/runs");
  await page.getByLabel("Status").selectOption("Uncertain");
  await expect(page.getByRole("main").getByRole("listitem")).toHaveText([/Type \{\{password\}\} into Note.*Uncertain/]);
});

test("the datasets go by app and task, and each can be downloaded", async ({ page }) => {
  await page.goto("/datasets");
  await drawn(page.locator(".cover img").first());
  await expect(page.locator(".injected")).toHaveCount(0);
  await inspect(page, "datasets", atLeast(phone));
  await page.getByRole("searchbox").fill("phone launch");
  expect(await saved(page, page.getByRole("link", { name: /^Download all/ }))).toContain("metadata.json");
  await page.locator(".card .name").click();
  await drawn(page.getByRole("button", { name: "step_01_initial" }).locator("img"));
  await inspect(page, "dataset", atLeast(desktop));
  await page.keyboard.press("m");
  await page.getByRole("button", { name: "step_01_labeled" }).click();
  await page.keyboard.press("ArrowRight");
  await drawn(page.getByRole("dialog").getByRole("img", { name: "step_02_labeled" }));
  if (pictures) await inspect(page, "picture");
  await page.keyboard.press("Escape");
  expect(await saved(page, page.getByRole("link", { name: "Download", exact: true }))).toContain("step_01_labeled.png");
});

test("a token is asked for, and a model's run has a secret answer, an approval and a judgement", async ({
  page,
  server,
}) => {
  const token = "a-token-for-this-test-alone";
  await server.stop();
  await server.start({
    ERRAND_TOKEN: token,
    ERRAND_MODEL: "openai:scripted",
    OPENAI_BASE_URL: `${process.env.TEST_MODEL}`,
  });
  await page.goto("/");
  await page.getByLabel("Token").fill("another");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).not.toBeEmpty();
  await inspect(page, "token", atLeast(phone));
  await page.getByLabel("Token").fill(token);
  await page.keyboard.press("Enter");

  await start(page, "Tidy up the desk, somehow", desk);
  await expect(page.getByLabel("Your answer")).toBeFocused();
  await expect(page.getByLabel("Your answer")).toHaveAttribute("type", "password");
  await page.keyboard.type("open sesame");
  await inspect(page, "question");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "This needs your approval" })).toBeVisible();
  await expect(status(page)).toHaveText("Waiting for you");
  await inspect(page, "approval");
  await page.getByRole("link", { name: "History" }).first().click();
  for (const filter of ["Waiting for you", "Needs a person"]) {
    await page.getByLabel("Status").selectOption("Cancelled");
    await expect(page.getByRole("main")).not.toContainText("Tidy up the desk");
    await page.getByLabel("Status").selectOption(filter);
    await expect(page.getByRole("main").getByRole("listitem")).toHaveText([/Tidy up the desk.*Waiting for you/]);
  }
  await inspect(page, "history-waiting");
  await page.getByRole("main").getByRole("link", { name: "Tidy up the desk" }).click();
  await page.getByRole("button", { name: "Approve" }).click();
  await expect(status(page)).toHaveText("Succeeded");
  await expect(page.locator(".facts")).toContainText(/\d calls, [\d.]+K tokens/);
  await expect(page.getByRole("region", { name: "Score" })).toContainText(
    /10\/10.*All done.*It looks right. Judged by .*scripted/,
  );
  await inspect(page, "judgement");
  await expect(page.locator("body")).not.toContainText("open sesame");
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByLabel("Token").waitFor();
  await page.reload();
  await expect(page.getByLabel("Token")).toBeVisible();
  await server.stop();
  await server.start();
});

test("the history is paged and searched, and its address says where one is", async ({ page, request }) => {
  const rows = page.getByRole("main").getByRole("listitem");
  await page.goto("/runs");
  await expect(rows.filter({ hasText: "Data export" })).toContainText(/Did 4 of 4 steps.*\/10 \d+%.*s.*No model calls/);
  await expect(page.locator(".injected")).toHaveCount(0);
  await inspect(page, "history");

  for (let i = 0; i < 15; i++) {
    const run = await (await request.post("/api/runs", { data: { task: "Wait 55 seconds", url: desk } })).json();
    await request.post(`/api/runs/${run.id}/cancel`, { data: {} });
  }
  await page.getByRole("link", { name: "Older" }).click();
  await expect(page.getByText("Page 2 of 2")).toBeVisible();
  await expect(page.getByRole("link", { name: "Older" })).toBeFocused();
  await expect(rows).toContainText(["Data export"]);
  await page.keyboard.press("/");
  await page.keyboard.type("phone launch");
  await expect(rows).toContainText(["Phone launch"]);
  await page.getByLabel("Status").selectOption("Failed");
  await expect(page.getByText("No run matches")).toBeVisible();
  await page.getByLabel("Status").selectOption("Succeeded");
  await rows.getByRole("link").click();
  await expect(status(page)).toHaveText("Succeeded");
  await page.goBack();
  await expect(page.getByRole("searchbox")).toHaveValue("phone launch");
  await expect(rows).toHaveCount(1);
});

test("the last start address takes no task to another site than it names", async ({ page }) => {
  await page.goto("/");
  await page.getByLabel("Start address").fill(tracker);
  await page.getByRole("link", { name: "History" }).click();
  await page.getByRole("link", { name: "New run" }).click();
  const [task, address] = [page.getByRole("textbox", { name: "Task" }), page.getByLabel("Start address")];
  await task.fill("Create a project in Linear");
  await expect(address).toHaveValue("");
  await task.fill("On localhost:1, click New project");
  await expect(address).toHaveValue(tracker);
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("alert")).toContainText("but its start address");
});

test("a loop is typed with its indentation, and shown one item at a time, with its data as a table", async ({
  page,
}) => {
  await page.goto("/");
  const box = page.getByRole("textbox", { name: "Task" });
  await box.fill("Read the Number and Customer of every invoice, on every page\n");
  await box.pressSequentially(
    'For each of the first 3 rows:\nOpen it\nIf the page shows "Disputed":\nType {{row.Customer}} into Notes',
  );
  await expect(box).toHaveValue(/\n {2}Open it\n {2}If .*\n {4}Type /);
  await expect(page.getByLabel("row.Customer")).toHaveCount(0);
  await page.getByLabel("Start address").fill(`${tracker}/invoices`);
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await expect(status(page)).toHaveText("Succeeded");

  const data = page.getByRole("group", { name: "The data" });
  await expect(data.getByRole("columnheader")).toHaveText(["Number", "Customer"]);
  await expect(data.getByRole("row")).toHaveCount(46);
  expect(await saved(page, page.getByRole("link", { name: "CSV" }))).toMatch(/Number,Customer\s+INV-1001,/);
  const loop = page.getByRole("listitem").filter({ hasText: "For each of the first 3 rows" });
  await expect(loop).toContainText("Item 3 of 3");
  await loop.getByRole("button", { name: "Previous item" }).click();
  await expect(loop).toContainText("Item 2 of 3 · INV-1002");
  await expect(loop.getByRole("listitem").filter({ hasText: "Open it" }).getByRole("button")).toHaveText([/INV-1002/]);
  await inspect(page, "loop");
});
