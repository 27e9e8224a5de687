// The hand-written Playwright scripts. Each runs as a process of its own, and prints what it has read.

import { chromium, type Page } from "playwright";

declare const process: { argv: string[] };

async function form(page: Page): Promise<string> {
  await page.getByLabel("First name").fill("Ada");
  await page.getByLabel("Last name").fill("Lovelace");
  await page.getByLabel("Email").fill("ada@example.test");
  await page.getByLabel("Company").fill("Analytical Engines");
  await page.getByLabel("Street").fill("12 Harbour Road");
  await page.getByLabel("City").fill("Bergen");
  await page.getByLabel("Postcode").fill("5003");
  await page.getByLabel("Country").selectOption({ label: "Norway" });
  await page.getByLabel("Newsletter").check();
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByText("Your details are saved.").waitFor();
  return "";
}

function snapshot(page: Page): Promise<string> {
  return page.ariaSnapshot({ mode: "ai" });
}

// It reads each page in one call, as a call for each cell would take many times as long.
async function list(page: Page): Promise<string> {
  const next = page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name: "Next" });
  const orders = [];
  for (;;) {
    const rows = await page
      .locator("tbody tr")
      .evaluateAll((found: HTMLTableRowElement[]) =>
        found.map((row) => [...row.cells].map((cell) => cell.textContent)),
      );
    orders.push(
      ...rows.map(([Order, Customer, date, Total, Status]) => ({ Order, Customer, Date: date, Total, Status })),
    );
    if (!(await next.isVisible())) return JSON.stringify(orders);
    await next.click();
    await page.waitForLoadState();
  }
}

const scripts: Record<string, (page: Page) => Promise<string>> = { form, snapshot, list };

async function main([name, url, executablePath, viewport]: string[]): Promise<void> {
  const [width, height] = viewport.split("x").map(Number);
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage({ viewport: { width, height } });
    await page.goto(url);
    console.log(await scripts[name](page));
  } finally {
    await browser.close();
  }
}

void main(process.argv.slice(2));
