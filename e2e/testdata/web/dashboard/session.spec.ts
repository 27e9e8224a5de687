// Signing in and out.

import { expect, type Page } from "@playwright/test";
import { desktop, inspect, phone, test } from "./fixtures";
import { Server } from "./server";

const token = "a-token-for-this-test-alone";

async function signIn(page: Page): Promise<void> {
  await page.getByLabel("Token").fill(token);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "Sign out" })).toBeVisible();
}

test("signing out leaves no draft and ends the cookie, and another errand on the host is left alone", async ({
  page,
  context,
  server,
  request,
}) => {
  const other = new Server();
  await server.stop();
  await server.start({ ERRAND_TOKEN: token });
  await other.start({ ERRAND_TOKEN: token, ERRAND_HOME: `${process.env.TEST_FOLDER}/other-home` });
  try {
    const otherPage = await context.newPage();
    await otherPage.goto(other.url);
    await signIn(otherPage);
    const task = page.getByRole("textbox", { name: "Task" });
    await page.goto("/");
    await signIn(page);
    for (const size of [desktop, phone]) {
      await page.setViewportSize(size);
      await task.fill("Type {{password}} into Note");
      await page.getByLabel("password", { exact: true }).fill("open sesame");
      const headers = { Cookie: (await context.cookies()).map(({ name, value }) => `${name}=${value}`).join("; ") };
      expect((await request.get("/api/runs", { headers })).status()).toBe(200);
      await page.getByRole("button", { name: "Sign out" }).click();
      await signIn(page);
      await expect(task).toHaveValue("");
      await task.fill("Type {{password}} into Note");
      await expect(page.getByLabel("password", { exact: true })).toHaveValue("");
      expect((await request.get("/api/runs", { headers })).status()).toBe(401);
    }
    await otherPage.reload();
    await expect(otherPage.getByRole("button", { name: "Sign out" })).toBeVisible();

    // With Sign out, the navigation is at its widest.
    const narrow = { width: 320, height: 640 };
    await page.setViewportSize(narrow);
    const cut = page
      .locator(".places span")
      .evaluateAll((names) => names.filter((name) => name.scrollWidth > name.clientWidth).length);
    expect(await cut).toBe(0);
    await inspect(page, "narrow", [narrow]);
  } finally {
    await other.stop();
    await server.stop();
    await server.start();
  }
});
