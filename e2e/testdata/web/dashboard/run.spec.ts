// A run's own page.

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { expect } from "@playwright/test";
import { atBothWidths, desk, desktop, done, drawn, inspect, phone, shop, start, status, test, waits } from "./fixtures";

atBothWidths("a second press on Cancel does not send the order again", async ({ page, request, size }) => {
  const orders = async (): Promise<number> => (await request.get(`${desk}/orders`)).json();
  const before = await orders();
  await page.goto("/");
  await start(page, `Click Place order\n${waits(6)}`, shop);
  await expect(page.getByRole("button", { name: "Wait 55s" })).toBeVisible();
  const address = page.url();
  const held = page.waitForRequest("**/cancel");
  let release = (): void => {};
  const released = new Promise<void>((go) => {
    release = go;
  });
  await page.route("**/cancel", (route) => released.then(() => route.continue()));
  await page.getByRole("button", { name: "Cancel run" }).click();
  await held;
  const pressed = await page.getByRole("button", { name: "Cancelling…" }).boundingBox();
  await inspect(page, "cancelling", [size]);
  release();
  await expect(status(page)).toHaveText("Cancelled");

  const again = page.getByRole("button", { name: "Run again" });
  const place = await again.boundingBox();
  expect(place && pressed && place.x + place.width <= pressed.x).toBe(true);
  await again.click();
  await expect(page.getByRole("dialog")).toContainText("could be done twice");
  await inspect(page, "again-after-order", [size]);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect([page.url(), await orders()]).toEqual([address, before + 1]);
});

atBothWidths("a deleted run leaves no screenshot in the dataset", async ({ page, request, size }) => {
  const { id, dataset } = await done(request, { task: "Type Forgettable into Customer" });
  const folder = resolve(`${process.env.TEST_FOLDER}`, dataset);
  expect(existsSync(`${folder}/guide.html`)).toBe(true);
  await page.goto(`/runs/${id}`);
  await page.getByRole("button", { name: "More" }).click();
  await page.getByRole("button", { name: "Delete" }).click();
  await inspect(page, "delete-dataset", [size]);
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("The run was deleted.")).toBeVisible();
  expect(existsSync(folder)).toBe(false);
});

test("marks pick out a click's target, and the replay keeps its keys", async ({ page, request }) => {
  const { id } = await done(request, { task: "Click Terms and type AL into Initials and click Done and click Terms" });
  for (const size of [desktop, phone]) {
    await page.setViewportSize(size);
    await page.goto(`/runs/${id}`);
    await page.getByRole("button", { name: 'Click button "Terms"' }).first().click();
    await page.keyboard.press("m");
    const marked = page.getByRole("img", { name: /^Screenshot with marks: Click/ });
    await drawn(marked);
    const { events } = await (await request.get(`/api/runs/${id}/journal`)).json();
    const [seen, click] = ["observed", "action_started"].map(
      (kind) => events.find((e: { kind: string }) => e.kind === kind).seq,
    );
    await expect(marked).toHaveAttribute("src", new RegExp(`/${seen}\\?marks=true&target=${click}$`));
    await inspect(page, "target", [size]);

    await page.getByRole("link", { name: "Replay" }).click();
    const player = page.frameLocator("iframe");
    const [body, dialog] = [player.locator("body"), player.frameLocator("iframe").getByRole("dialog")];
    await expect(body).toHaveAttribute("data-state", "paused");
    await player.getByLabel("Speed").selectOption("4");
    await page.keyboard.press("Space");
    await expect(body).toHaveAttribute("data-state", "ended");
    await expect(dialog).toBeVisible();
    await expect(page.getByRole("link", { name: "Replay" })).toBeFocused();
    // The dialog opens once more with the focus in the player, whose keys still work after that.
    await player.locator("#time").press("Home");
    await expect(dialog).toBeHidden();
    await page.keyboard.press("End");
    await expect(dialog).toBeVisible();
    await page.keyboard.press("Home");
    await expect(dialog).toBeHidden();

    await expect(player.locator("#position")).toHaveText("Step 1 of 1");
    await player.getByRole("button", { name: "Next step" }).click();
    await expect(player.locator("#doing")).toContainText("Initials");
    await inspect(page, "replay-dialog", [size]);
  }
});

test("a run with an answer and a file has its controls in view, and names no path", async ({ page, request }) => {
  const { id } = await done(request, { task: "Click Price list\nRead the Hours" });
  const laptop = { width: 1280, height: 800 };
  await page.setViewportSize(laptop);
  await page.goto(`/runs/${id}`);
  await expect(page.getByRole("group", { name: "The answer" })).toContainText("Nine to five");
  await expect(page.getByRole("button", { name: "Next action" })).toBeInViewport({ ratio: 1 });
  await expect(page.getByText("Downloaded prices.csv", { exact: true })).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText(`${id}/downloads`);
  await inspect(page, "answer", [laptop, desktop, phone]);
  await page.getByRole("link", { name: "Replay" }).click();
  await expect(page.frameLocator("iframe").getByRole("button", { name: "Next step" })).toBeVisible();
  await expect(page.locator("iframe")).toBeInViewport({ ratio: 1 });
  await inspect(page, "replay-answer", [laptop]);
});

test("every download that is offered works, and a note of an outage ends with it", async ({ page, request }) => {
  const { id } = await done(request, { task: "If the page shows Shop:\n  Read the Hours", evidence: "none" });
  await page.goto(`/runs/${id}`);
  await page.getByRole("button", { name: "More" }).click();
  await expect(page.locator(".menu a[download]")).toHaveText([
    "Dataset",
    "Guide as HTML",
    "Guide as PDF",
    "Guide as Markdown",
    "Training data (JSONL)",
  ]);
  await inspect(page, "menu-without-pictures", [desktop]);
  for (const offer of await page.locator("main a[download]").all()) {
    await expect(await request.get(`${await offer.getAttribute("href")}`)).toBeOK();
  }

  await page.route("**/api/**", (route) => route.abort());
  await page.getByRole("link", { name: "Dataset", exact: true }).click();
  await expect(page.getByText(/^errand did not answer/)).toBeVisible();
  await page.unrouteAll();
  await expect(page.getByText("did not answer")).toBeHidden();
});

test("an error leaves an address in its own case", async ({ page, request }) => {
  const { id } = await done(request, { task: "Click Terms", url: `${desk}/broken`, evidence: "none", maxRetries: 1 });
  await page.goto(`/runs/${id}`);
  await expect(page.getByRole("group", { name: "The cause" })).toHaveText(new RegExp(`^${desk}/broken `));
  await expect(page.getByRole("main")).not.toContainText("Http:");
  await inspect(page, "failed");
});
