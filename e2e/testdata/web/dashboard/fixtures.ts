import { readFileSync } from "node:fs";
import { type APIRequestContext, test as base, expect, type Locator, type Page } from "@playwright/test";
import type Axe from "axe-core";
import { Server } from "./server";

export const { TEST_TRACKER: tracker = "", TEST_DESK: desk = "", TEST_PICTURES: pictures } = process.env;

export const shop = `${desk}/shop`;

export const phone = { width: 390, height: 844 };
export const desktop = { width: 1440, height: 900 };

/** Every test also fails on an exception, a breach of the page's policy, an alert, or a request to another host. */
export const test = base.extend<object, { server: Server }>({
  server: [
    async ({ browserName: _ }, use) => {
      const server = new Server();
      await server.start();
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ server }, use) => use(server.url),
  page: async ({ page, server }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error.stack)));
    page.on("dialog", (dialog) => faults.push(`an alert: ${dialog.message()}`));
    page.on("console", (line) => /Content Security Policy|Trusted/.test(line.text()) && faults.push(line.text()));
    page.on("request", (request) => {
      const { protocol, origin } = new URL(request.url());
      if (protocol.startsWith("http") && origin !== server.url) faults.push(`a request for ${request.url()}`);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

const axeSource = readFileSync(require.resolve("axe-core/axe.min.js"), "utf8");

async function audit(page: Page, name: string): Promise<void> {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axeSource);
  const findings = await page.evaluate(async () => {
    const { axe } = window as unknown as { axe: typeof Axe };
    const { violations } = await axe.run({ iframes: false, preload: false, resultTypes: ["violations"] });
    const found = violations.flatMap(({ id, impact, nodes }) => nodes.map(({ html }) => `${impact} ${id}: ${html}`));
    const { scrollWidth, clientWidth } = document.documentElement;
    return scrollWidth > clientWidth ? [...found, `the page is ${scrollWidth} pixels wide`] : found;
  });
  expect.soft(findings, name).toEqual([]);
}

/**
 * Wants no finding of axe-core, of any impact, and no sideways scrolling. That is at the given sizes, the phone dark and
 * the desktop light; or, when pictures are wanted, at both in both themes.
 */
export async function inspect(page: Page, name: string, sizes = [desktop, phone]): Promise<void> {
  const before = page.viewportSize() ?? desktop;
  for (const size of sizes) {
    await page.setViewportSize(size);
    const usual = size === phone ? "dark" : "light";
    for (const colorScheme of pictures ? (["light", "dark"] as const) : ([usual] as const)) {
      await page.emulateMedia({ colorScheme });
      const title = `${name}-${size.width}-${colorScheme}`;
      await audit(page, title);
      if (pictures) await page.screenshot({ path: `${pictures}/${title}.png`, fullPage: size === phone });
    }
  }
  await page.setViewportSize(before);
}

/** One size keeps CI short; when pictures are wanted, both. */
export const atLeast = (size: typeof phone) => (pictures ? [desktop, phone] : [size]);

/** Steps that keep a run going until it is cancelled, however slow the machine. The first shows as "Wait 55s". */
export const waits = (count: number): string =>
  ["Wait 55 seconds", ...Array(count - 1).fill("Wait 50 seconds")].join("\n");

export async function start(page: Page, task: string, url: string): Promise<void> {
  await page.getByRole("textbox", { name: "Task" }).fill(task);
  await page.getByLabel("Start address").fill(url);
  await page.getByRole("button", { name: "Run", exact: true }).click();
}

/** Does a run on the shop through the API, and returns its result once it has ended. */
export async function done(request: APIRequestContext, data: object): Promise<{ id: string; dataset: string }> {
  let run = await (await request.post("/api/runs", { data: { url: shop, ...data } })).json();
  while (run.status === "queued" || run.status === "running")
    run = await (await request.get(`/api/runs/${run.id}?wait=60`)).json();
  expect(run, run.error).toHaveProperty("id");
  return run;
}

/** Declares a test once for each width. */
export function atBothWidths(
  name: string,
  body: (on: { page: Page; request: APIRequestContext; size: typeof phone }) => Promise<void>,
): void {
  for (const size of [desktop, phone]) {
    test(`${name}, at ${size.width} pixels`, async ({ page, request }) => {
      await page.setViewportSize(size);
      await body({ page, request, size });
    });
  }
}

export const rows = (page: Page): Locator => page.getByRole("main").getByRole("listitem");

export const status = (page: Page): Locator => page.locator(".facts").getByRole("status");

export async function saved(page: Page, link: Locator): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
  return readFileSync(await download.path(), "latin1");
}

/** Waits until a picture has been drawn, and not merely asked for. */
export async function drawn(picture: Locator): Promise<void> {
  await expect
    .poll(() => picture.evaluate((image: HTMLImageElement) => image.complete && image.naturalWidth))
    .toBeTruthy();
}
