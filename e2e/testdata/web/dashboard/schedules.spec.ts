// Schedules, their messages, and the limit on what the runs take.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, type Page } from "@playwright/test";
import { done, inspect, phone, rows, test } from "./fixtures";

test.use({ timezoneId: "Europe/Paris", locale: "en-GB" });

/** A page with a price and a large file, and a webhook's receiver at /hook. */
const market = { url: "", price: "3 €", heard: [] as string[] };
const site = createServer(async (request, response) => {
  if (request.method === "POST") {
    const body = Buffer.concat(await request.toArray()).toString();
    if (request.url === "/hook") market.heard.push(body);
    return response.writeHead(request.url === "/hook" ? 204 : 404).end();
  }
  if (request.url === "/stock.bin") return response.end(Buffer.alloc(2e6));
  response.setHeader("Content-Type", "text/html; charset=utf-8");
  response.end(
    `<title>Market</title><dl><dt>Tea</dt><dd>${market.price}</dd></dl><a href="/stock.bin" download>Stock</a>`,
  );
});

test.beforeAll(async () => {
  await once(site.listen(0, "127.0.0.1"), "listening");
  market.url = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
});
test.afterAll(() => void site.close());

const press = (page: Page, name: string): Promise<void> => page.getByRole("button", { name, exact: true }).click();

async function runNow(page: Page, runs: number): Promise<void> {
  await press(page, "Run now");
  await press(page, "Run");
  await expect(rows(page).getByRole("img", { name: "Succeeded" })).toHaveCount(runs);
}

test("a saved flow is scheduled, shows what changed, tells a webhook and is deleted", async ({ page, request }) => {
  await page.goto("/schedules");
  await expect(page.getByText("No schedules yet")).toBeVisible();
  await inspect(page, "schedules-empty");

  const text = `task: Read the {{item}}\nurl: ${market.url}\nvars: {item: Coffee}`;
  const flow = await (await request.post("/api/flows", { data: { name: "Prices <b>", flow: text } })).json();
  await page.goto(`/flows/${flow.id}`);
  await page.getByRole("link", { name: "Schedule", exact: true }).click();
  await expect(page.getByLabel("Name of the schedule")).toHaveValue("Prices <b>");
  await expect(rows(page)).toHaveText(Array(5).fill(/08:00 CES?T/));
  await page.getByLabel("Repeat").selectOption("Other times (cron)");
  await page.getByLabel("Cron expression").fill("0 25 * * *");
  await expect(page.locator(".preview")).toContainText('the hour is "25"');
  await press(page, "Add schedule");
  await expect(page.getByLabel("Cron expression")).toBeFocused();
  await inspect(page, "schedule-refused", [phone]);
  // Half a month away, so that its time cannot come during the test.
  const day = String(((new Date().getDate() + 13) % 28) + 1);
  await page.getByLabel("Repeat").selectOption("Once a month");
  await page.getByLabel("Day of the month").selectOption(day);
  await page.getByLabel("Time", { exact: true }).fill("09:30");
  await page.getByLabel("Time zone").selectOption("Tokyo (Asia)");
  await expect(rows(page)).toHaveText(Array(5).fill(new RegExp(` ${day} .*09:30 GMT\\+9`)));
  await page.getByLabel("item", { exact: true }).clear();
  await press(page, "Add schedule");
  await expect(page.getByLabel("item", { exact: true })).toBeFocused();
  await page.getByLabel("item", { exact: true }).fill("Tea");
  await page.getByLabel("Webhook address").fill("hooks");
  await press(page, "Add schedule");
  await expect(page.getByLabel("Webhook address")).toBeFocused();
  await page.getByLabel("Webhook address").fill(`${market.url}/mistyped`);
  await inspect(page, "schedule-new");
  await press(page, "Add schedule");

  await expect(page.getByText(`On day ${day} of each month at 09:30, Tokyo time`)).toBeVisible();
  await expect(page.getByLabel("Signing key")).toHaveValue(/^whsec_/);
  await inspect(page, "schedule-key");
  await press(page, "Done");
  await runNow(page, 1);
  market.price = "&lt;i&gt;4 €";
  await runNow(page, 2);
  await expect(rows(page).first()).toContainText("Answer: from 3 € to <i>4 €");
  await expect(page.getByRole("link", { name: "See why" })).toBeVisible();
  await inspect(page, "schedule-runs");

  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Schedules" }).click();
  await expect(rows(page)).toHaveText([/Prices <b>.*Succeeded.*1 change.*1 message did not arrive.*Next: .*09:30/]);
  await inspect(page, "schedules");

  await page.setViewportSize(phone);
  await rows(page).getByRole("link").click();
  await page.getByRole("link", { name: "See why" }).click();
  await expect(rows(page)).toHaveText([/Something changed.*Not delivered.*answered 404/]);
  await inspect(page, "schedule-messages");
  await press(page, "Send again");
  await expect(page.getByText(/errand is sending \d messages? again/)).toBeVisible();
  await press(page, "Change the webhook");
  await page.getByLabel("Webhook address").fill(`${market.url}/hook`);
  await inspect(page, "schedule-webhook", [phone]);
  await press(page, "Save");
  await expect(page.getByText("The webhook was saved.")).toBeVisible();
  // The button is gone if errand's own next attempt has come first.
  await expect(async () => {
    await page.getByRole("button", { name: "Send again" }).evaluateAll((all: HTMLElement[]) => all[0]?.click());
    await expect(rows(page)).toHaveText([/Delivered/], { timeout: 3000 });
  }).toPass();
  expect(market.heard.map((body) => JSON.parse(body).changes[0].after)).toEqual(["<i>4 €"]);

  await press(page, "Pause");
  await expect(page.locator(".facts")).toContainText("Paused");
  await press(page, "Resume");
  await expect(page.locator(".facts")).toContainText("Next:");
  await request.patch(`/api/flows/${flow.id}`, { data: { task: "Read the {{item}}\nRead the {{other}}" } });
  await expect(page.getByText("{{other}} has no value")).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText(/"vars"|--var/);
  await inspect(page, "schedule-broken", [phone]);

  await page.getByRole("link", { name: "a saved flow" }).click();
  await expect(page.getByText("Scheduled runs follow your edits.")).toBeVisible();
  await press(page, "Delete");
  await inspect(page, "flow-scheduled", [phone]);
  await page.getByRole("dialog", { name: "This flow is scheduled" }).getByRole("link").click();
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
  await press(page, "Delete");
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("No schedules yet")).toBeVisible();
  expect((await request.delete(`/api/flows/${flow.id}`)).status()).toBe(204);
});

test("the limit on the runs is shown and set, and one that would remove runs asks first", async ({ page, request }) => {
  const limit = async (): Promise<object> => (await request.get("/api/storage")).json();
  await done(request, { task: "Download Stock", url: market.url, evidence: "none" });
  await page.goto("/");
  await page.getByRole("link", { name: "Storage" }).click();
  await expect(page.getByText(/The runs take [\d.]+ MB\. .* limit of 5 GB/)).toBeVisible();
  await page.getByLabel("A limit for all runs").check();
  await page.getByLabel("Limit", { exact: true }).fill("1");
  await page.getByLabel("Unit").selectOption("MB");
  await inspect(page, "storage");
  await press(page, "Save");
  await expect(page.getByRole("dialog")).toContainText("until the rest fit in 1 MB");
  await press(page, "Cancel");
  expect(await limit()).toMatchObject({ default: true });

  await page.getByLabel("Limit", { exact: true }).fill("2.5");
  await page.getByLabel("Unit").selectOption("GB");
  await press(page, "Save");
  await expect(page.getByText("of the limit of 2.5 GB")).toBeVisible();
  expect(await limit()).toMatchObject({ default: false, limit_bytes: 2.5e9 });
  await page.getByLabel("No limit").check();
  await press(page, "Save");
  await expect(page.getByText("and have no limit")).toBeVisible();
  await page.getByLabel("5 GB for scheduled runs").check();
  await press(page, "Save");
  await expect(page.getByText("limit of 5 GB")).toBeVisible();
});
