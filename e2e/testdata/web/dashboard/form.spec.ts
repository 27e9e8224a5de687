// The form for a new run.

import { expect } from "@playwright/test";
import { atBothWidths, desk, done, inspect, shop, start, status, test } from "./fixtures";

atBothWidths("a field that is empty or wrong is pointed at", async ({ page, size }) => {
  const run = page.getByRole("button", { name: "Run", exact: true });
  const pointsAt = async (label: string, words: string | RegExp): Promise<void> => {
    const input = page.getByLabel(label, { exact: true });
    await expect(page.getByRole("alert")).toHaveText(words);
    await expect(input).toBeFocused();
    await expect(input).toHaveAttribute("aria-invalid", "true");
  };
  await page.goto("/");
  await start(page, "Type {{first name}} into Customer", "");
  await pointsAt("first name", "Enter a value for first name.");
  await inspect(page, "empty-variable", [size]);
  await page.keyboard.type("Ada");
  await expect(page.locator("[aria-invalid]")).toHaveCount(0);
  await run.click();
  await pointsAt("Start address", "Enter the address to start at.");
  await page.keyboard.insertText(shop);

  await page.getByRole("button", { name: "Options" }).click();
  await expect(page.getByLabel("Time limit")).toHaveAttribute("placeholder", "1800 (30 min)");
  await page.getByLabel("Other hosts to allow").fill('shop"s');
  await page.getByRole("button", { name: "Options" }).click();
  await run.click();
  await pointsAt("Other hosts to allow", /^“shop"s” is not a host/);
  await inspect(page, "wrong-host", [size]);
});

test("other hosts are allowed beside the one that the run starts at, and no more", async ({ page }) => {
  const partner = `localhost:${new URL(desk).port}`;
  for (const host of [partner, "partner.test"]) {
    await page.goto("/");
    await page.getByRole("button", { name: "Options" }).click();
    await page.getByLabel("Other hosts to allow").fill(host);
    await start(page, "Click Partner", shop);
    await expect(status(page)).toHaveText(host === partner ? "Succeeded" : "Failed");
  }
  await expect(page.getByRole("group", { name: "The cause" })).toContainText(`add ${partner} to Other hosts to allow`);
  await inspect(page, "not-allowed");
});

atBothWidths("an edit, a new task and an example do not take each other's place", async ({ page, request, size }) => {
  const { id } = await done(request, { task: "Read the Hours", rehearse: true, yes: true, evidence: "none" });
  const task = page.getByRole("textbox", { name: "Task" });
  await page.goto(`/runs/${id}`);
  await page.getByRole("button", { name: "More" }).click();
  await page.getByRole("link", { name: "Edit and run" }).click();
  await task.fill("Read the Hours again");
  await page.getByRole("link", { name: "New run" }).click();
  await expect(task).toHaveValue("");
  await page.getByRole("button", { name: "Options" }).click();
  await expect(page.getByRole("checkbox", { checked: true })).toHaveCount(0);
  await page.goBack();
  await expect(task).toHaveValue("Read the Hours again");
  await expect(page.getByLabel("Approve in advance")).toBeChecked();

  await page.goForward();
  await expect(task).toHaveValue("");
  await task.fill("Type {{name}} into Customer");
  await page.getByLabel("name", { exact: true }).fill("Ada");
  await page.getByLabel("Start address").fill(shop);
  await page.locator(".examples button").first().click();
  await page.locator(".examples button").last().click();
  await expect(task).not.toHaveValue(/Customer$/);
  await inspect(page, "example", [size]);
  await page.getByRole("button", { name: "Bring back my draft" }).click();
  await expect(task).toHaveValue("Type {{name}} into Customer");
  await expect(page.getByLabel("name", { exact: true })).toHaveValue("Ada");
  await expect(page.getByLabel("Start address")).toHaveValue(shop);
});
