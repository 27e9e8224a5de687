// What the history and the datasets say of a run.

import { expect } from "@playwright/test";
import { done, inspect, rows, status, test } from "./fixtures";

test("a rehearsal is nowhere shown as done, and offers no flow", async ({ page, request }) => {
  const { id } = await done(request, { task: "Type Rehearser into Customer\nClick Place order", rehearse: true });
  await page.goto(`/runs/${id}`);
  await expect(status(page)).toHaveText("Rehearsed");
  await expect(page.getByRole("region", { name: "Score" })).toHaveCount(0);
  await expect(page.getByRole("button", { name: "Save as flow" })).toHaveCount(0);
  await expect(page.locator(".step > .sign").last()).toHaveAccessibleName("Rehearsed");
  await inspect(page, "rehearsed");

  await page.goto("/runs?q=rehearser");
  await expect(rows(page)).toHaveText([/Rehearsed\. Stopped before: click .*Place order/]);
  await expect(rows(page)).not.toContainText("/10");
  await inspect(page, "history-rehearsed");
  await page.getByLabel("Status").selectOption("Succeeded");
  await expect(page.getByText("No run matches")).toBeVisible();
  await page.getByLabel("Status").selectOption("Rehearsed");
  await expect(rows(page)).toHaveCount(1);

  await page.goto("/datasets?q=rehearser");
  await expect(page.locator(".card").getByRole("img", { name: "Rehearsed" })).toBeVisible();
  await inspect(page, "datasets-rehearsed");
  await page.locator(".card .name").click();
  await expect(page.locator(".badge")).toHaveText("Rehearsed");
});

test("rows show their values and why they failed, and are found by what they show", async ({ page, request }) => {
  const task = 'Type {{customer}} into Customer\nCheck that the page shows "{{words}}"';
  await done(request, { task, vars: { customer: "Émile", words: "Shop" }, evidence: "none" });
  await done(request, { task, vars: { customer: "Zoë", words: 'a "bargain"' }, evidence: "none", maxRetries: 1 });
  await page.goto("/runs?q=customer+check");
  await expect(rows(page)).toHaveText([/customer: Zoë.*Failed\. .*bargain/, /Type Émile into Customer\. Check/]);
  await expect(page.getByRole("main")).not.toContainText(/\{\{|No model judged|\\/);
  await inspect(page, "history-values");

  const title = await rows(page).last().getByRole("link").innerText();
  const reason = (await rows(page).first().locator("p").last().innerText()).replace("Failed. ", "");
  for (const [words, found] of [
    ["emile", "Émile"],
    [reason, "Zoë"],
    [title, "Émile"],
  ]) {
    await page.getByRole("searchbox").fill(words);
    await expect(rows(page)).toHaveText([new RegExp(`customer: ${found}`)]);
  }
  await page.goto("/datasets?q=emile");
  await expect(page.locator(".card")).toContainText("Émile");
});
