import { expect, test } from "@playwright/test";

test("Closed issues are listed apart", async ({ page }) => {
  await page.goto("/ada/storefront/issues");
  await page.getByRole("link", { name: "2 Closed" }).click();
  await expect(page.getByRole("link", { name: "Upgrade the build tools" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Add dark mode" })).toBeHidden();
});

test("A label filters the issues", async ({ page }) => {
  await page.goto("/ada/storefront/issues");
  await page.getByRole("combobox").filter({ hasText: "Label" }).click();
  await page.getByRole("option", { name: "performance" }).click();
  await page.waitForURL(/labels=\d/);
  await expect(page.getByRole("link", { name: "Product images load slowly" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Add dark mode" })).toBeHidden();
});

test("An assignee filters the issues", async ({ page }) => {
  await page.goto("/ada/billing-api/issues");
  await page.getByRole("combobox").filter({ hasText: "Assignee" }).click();
  await page.getByRole("option", { name: "grace" }).click();
  await page.waitForURL(/assignee=\d/);
  await expect(page.getByRole("link", { name: "Monthly report query is slow" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Export invoices as CSV" })).toBeHidden();
});

test("Issues can be sorted", async ({ page }) => {
  await page.goto("/ada/storefront/issues");
  await page.getByRole("menu").filter({ hasText: "Sort" }).click();
  await page.getByRole("menuitem", { name: "Oldest" }).click();
  await expect(page).toHaveURL(/sort=oldest/);
});

test("An issue shows its description", async ({ page }) => {
  await page.goto("/ada/storefront/issues");
  await page.getByRole("link", { name: "Add dark mode" }).click();
  await expect(page).toHaveURL(/\/issues\/2$/);
  await expect(page.getByRole("article")).toContainText("Follow the system setting by default.");
});

test("Search finds an issue", async ({ page }) => {
  await page.goto("/ada/storefront/issues");
  await page.getByRole("searchbox").fill("gift");
  await page.getByRole("searchbox").press("Enter");
  await page.waitForURL(/q=gift/);
  await expect(page.getByRole("link", { name: "Support gift cards" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Add dark mode" })).toBeHidden();
});

test("A milestone lists its issues", async ({ page }) => {
  await page.goto("/ada/billing-api/milestones");
  await page.getByRole("link", { name: "Audit" }).click();
  await expect(page.getByRole("link", { name: "Export invoices as CSV" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Refunds are rounded down" })).toBeHidden();
});

test("Labels are listed", async ({ page }) => {
  await page.goto("/ada/storefront/issues");
  await page.getByRole("link", { name: "Labels", exact: true }).click();
  await expect(page.getByRole("heading", { name: "6 labels" })).toBeVisible();
  await expect(page.getByText("urgent")).toBeVisible();
});

test("A repository shows its README", async ({ page }) => {
  await page.goto("/ada/storefront");
  await page.getByRole("link", { name: "README.md" }).first().click();
  await expect(page).toHaveURL(/\/README\.md$/);
  await expect(page.getByText("The customer-facing web shop")).toBeVisible();
});

test("A repository shows its commits", async ({ page }) => {
  await page.goto("/ada/billing-api");
  await page.getByRole("link", { name: "1 Commit" }).click();
  await expect(page).toHaveURL(/\/commits\//);
  await expect(page.getByRole("link", { name: "Initial commit" })).toBeVisible();
});

test("A repository shows its branches", async ({ page }) => {
  await page.goto("/ada/billing-api");
  await page.getByRole("link", { name: "1 Branch" }).click();
  await expect(page).toHaveURL(/\/billing-api\/branches$/);
  await expect(page.getByRole("heading", { name: "Default Branch" })).toBeVisible();
});

test("The settings show who is signed in", async ({ page }) => {
  await page.goto("/user/settings");
  await expect(page.getByLabel("Full Name")).toHaveValue("Ada Lovelace");
});
