import { expect, test } from "@playwright/test";

test.use({ storageState: { cookies: [], origins: [] } });

test("Settings need a sign-in", async ({ page }) => {
  await page.goto("/user/settings");
  await expect(page).toHaveURL(/\/user\/login/);
});

test("A wrong password is refused", async ({ page }) => {
  await page.goto("/user/login");
  await page.getByRole("textbox", { name: "Username or Email Address" }).fill("ada");
  await page.getByRole("textbox", { name: "Password" }).fill("not-the-one-1");
  await page.getByRole("button", { name: "Sign In" }).click();
  await expect(page.getByText("Username or password is incorrect")).toBeVisible();
});

test("Public repositories can be searched", async ({ page }) => {
  await page.goto("/explore/repos");
  await page.getByRole("searchbox").fill("billing");
  await page.getByRole("searchbox").press("Enter");
  await page.waitForURL(/q=billing/);
  await expect(page.getByText("Invoices, payments and refunds")).toBeVisible();
  await expect(page.getByText("How the team works")).toBeHidden();
});

test("Users are listed", async ({ page }) => {
  await page.goto("/explore/repos");
  await page.getByRole("link", { name: "Users" }).click();
  await expect(page.getByText("Grace Hopper")).toBeVisible();
});

test("A visitor can read an issue but not comment", async ({ page }) => {
  await page.goto("/ada/billing-api/issues");
  await page.getByRole("link", { name: "Refunds are rounded down" }).click();
  await expect(page.getByRole("article")).toContainText("A refund of 10.005 pays out 10.00.");
  await expect(page.getByText("to join this conversation")).toBeVisible();
});

test.describe("in German", () => {
  test.use({ locale: "de-DE" });

  test("The language follows the browser", async ({ page }) => {
    await page.goto("/explore/repos");
    await expect(page.getByRole("link", { name: "Erkunden" })).toBeVisible();
  });
});
