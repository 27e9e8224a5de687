// From a run to a flow that is edited, run from its form, and run over a table.

import { expect, type Page } from "@playwright/test";
import { desk, done, inspect, rows, saved, shop, status, test } from "./fixtures";

const tab = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "This flow" }).getByRole("link", { name, exact: true }).click();

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).last().click();

const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

test("a run is saved as a flow, edited, and run from its form", async ({ page, request }) => {
  const { id } = await done(request, { task: 'Type "Ada L" into Customer\nRead the Hours', evidence: "none" });
  await page.goto(`/runs/${id}`);
  await press(page, "Save as flow");
  await page.getByLabel("Name").fill("<b>Hours</b>");
  await inspect(page, "flow-save");
  await press(page, "Save");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("<b>Hours</b>");

  await tab(page, "Edit");
  const steps = page.getByRole("textbox", { name: "Steps" });
  await steps.fill('Type "Ada L" into Customer\nWibble wobble\nRead the Hours');
  await expect(page.locator("[data-wrong]")).toHaveText(["Wibble wobble"]);
  await press(page, "Ada L");
  await expect(page.getByLabel("Name of the variable")).toHaveValue("customer");
  await inspect(page, "flow-variable");
  await press(page, "Make variable");
  await expect(page.getByLabel("customer", { exact: true })).toHaveValue("Ada L");
  await tab(page, "Runs");
  await expect(page.getByText("No runs yet")).toBeVisible();
  await tab(page, "Edit");
  await expect(page.locator("[data-wrong]")).toHaveCount(1);
  await inspect(page, "flow-edit");
  await press(page, "Line 2");
  await page.keyboard.type("Click Customer");
  await expect(page.getByText("errand found no mistake")).toBeVisible();
  await press(page, "Save");

  await expect(page.locator(".written")).toHaveText("Type {{customer}} into Customer Click Customer Read the Hours");
  await page.getByLabel("customer").fill("Zoë");
  await inspect(page, "flow-run");
  await press(page, "Run");
  await expect(status(page)).toHaveText("Succeeded");
  await page.goBack();
  await tab(page, "Runs");
  await expect(rows(page)).toHaveText([/Type Zoë into Customer/]);
  await inspect(page, "flow-runs");
  expect(await saved(page, page.getByRole("link", { name: "Download" }))).toContain("customer: Ada L");
  await page.getByRole("link", { name: "Schedule", exact: true }).click();
  await expect(page.getByRole("main")).toContainText("<b>Hours</b>");
});

test("an uploaded flow runs over a table, and does no row twice", async ({ page, request }) => {
  const orders = async () => Number(await (await request.get(`${desk}/orders`)).text());
  const before = await orders();
  await page.goto("/flows");
  await page.locator("[type=file]").setInputFiles(file("orders.yaml", "tasks: Click"));
  await expect(page.locator(".toast")).toContainText('no field "tasks"');
  const flow = `url: ${shop}\ntask: Type {{customer}} into Customer. Click Place order.`;
  await page.locator("[type=file]").setInputFiles(file("orders.yaml", flow));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("orders");

  const runOver = async (text: string) => {
    await page.getByLabel("Table, as CSV").setInputFiles(file("week.csv", text));
    await press(page, "Run each row");
  };
  await tab(page, "Table");
  await runOver("name\nAda");
  await expect(page.getByRole("alert")).toContainText("customer");
  await runOver("Customer,Week\nAda,1");
  await expect(page.getByText("1 row: 1 succeeded")).toBeVisible();
  await tab(page, "Table");
  await runOver("Customer,Week\nAda,2\n=Bob,2\n");
  await page.getByLabel("Rows that resemble").selectOption("same");
  await inspect(page, "flow-table");
  await press(page, "Run each row");
  await expect(page.getByText("2 rows: 1 done earlier, 1 succeeded")).toBeVisible();
  const results = await saved(page, page.getByRole("link", { name: "Results as CSV" }));
  expect(results).toMatch(/Customer,Week,outcome,answer,error,run\s+Ada,2,succeeded.*\s+'=Bob,2,succeeded/);
  await inspect(page, "flow-batch");
  expect(await orders()).toBe(before + 2);

  await page.goto("/flows");
  await expect(rows(page).filter({ hasText: "orders" })).toContainText("Last run");
  await inspect(page, "flows");
  await page.getByRole("link", { name: "orders" }).click();
  await press(page, "Delete");
  await press(page, "Delete");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Flows");
  await expect(page.getByRole("link", { name: "orders" })).toHaveCount(0);
});
