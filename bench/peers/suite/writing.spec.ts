import { expect, type Page, test } from "@playwright/test";

const unique = () => crypto.randomUUID().slice(0, 8);

// Gitea's forms work only once its scripts have run, so each new page is waited for.
async function fileIssue(page: Page, title: string): Promise<void> {
  await page.getByRole("link", { name: "New Issue" }).click();
  await page.waitForURL(/\/issues\/new$/);
  await page.getByRole("textbox", { name: "Title" }).fill(title);
  await page.getByRole("button", { name: "Create Issue" }).click();
  await page.waitForURL(/\/issues\/\d+$/);
}

test("File an issue", async ({ page }) => {
  await page.goto("/ada/handbook/issues");
  const title = `Crash ${unique()}`;
  await fileIssue(page, title);
  await expect(page).toHaveTitle(new RegExp(title));
});

test("File an issue with a label", async ({ page }) => {
  await page.goto("/ada/handbook/issues");
  const title = `Rounding ${unique()}`;
  await page.getByRole("link", { name: "New Issue" }).click();
  await page.waitForURL(/\/issues\/new$/);
  await page.getByRole("textbox", { name: "Title" }).fill(title);
  await page.getByRole("combobox").filter({ hasText: "Labels" }).click();
  await page.getByRole("link", { name: "urgent" }).click();
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Create Issue" }).click();
  await expect(page).toHaveTitle(new RegExp(title));
  await expect(page.getByRole("link", { name: "urgent" }).first()).toBeVisible();
});

test("Close an issue", async ({ page }) => {
  await page.goto("/ada/handbook/issues");
  await fileIssue(page, `Stale ${unique()}`);
  await page.getByRole("button", { name: "Close Issue" }).click();
  await expect(page.getByRole("button", { name: "Reopen" })).toBeVisible();
});

test("Comment on an issue", async ({ page }) => {
  await page.goto("/ada/handbook/issues");
  await fileIssue(page, `Talk ${unique()}`);
  await page.getByRole("textbox", { name: "Leave a comment" }).fill("Seen on staging");
  await page.getByRole("button", { name: "Comment", exact: true }).click();
  await expect(page.getByRole("article").filter({ hasText: "Seen on staging" })).toBeVisible();
});

test("Rename an issue", async ({ page }) => {
  await page.goto("/ada/handbook/issues");
  const id = unique();
  await fileIssue(page, `Draft ${id}`);
  await page.getByRole("button", { name: "Edit", exact: true }).click();
  await page.locator("#issue-title-editor").getByRole("textbox").fill(`Final ${id}`);
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page).toHaveTitle(new RegExp(`Final ${id}`));
});

test("Create a milestone", async ({ page }) => {
  await page.goto("/ada/handbook/milestones/new");
  const title = `Edition ${unique()}`;
  await page.getByRole("textbox", { name: "Title" }).fill(title);
  await page.getByLabel("Due Date").fill("2031-10-15");
  await page.getByRole("button", { name: "Create Milestone" }).click();
  await expect(page.getByText("has been created")).toBeVisible();
});

test("Create a label", async ({ page }) => {
  await page.goto("/ada/billing-api/labels");
  const name = `area-${unique()}`;
  await page.getByRole("button", { name: "New Label" }).click();
  await page.getByRole("textbox", { name: "Name" }).fill(name);
  await page.getByRole("textbox", { name: /^#/ }).fill("#0075ca");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText(name)).toBeVisible();
});

test("Create a project board", async ({ page }) => {
  await page.goto("/ada/handbook/projects");
  const title = `Launch ${unique()}`;
  await page.getByRole("main").getByRole("link", { name: "New Project" }).click();
  await page.waitForURL(/\/projects\/new$/);
  await page.getByRole("textbox", { name: "Title" }).fill(title);
  await page.getByRole("combobox").filter({ hasText: "Select a project template" }).click();
  await page.getByRole("option", { name: "Basic Kanban" }).click();
  await page.getByRole("button", { name: "Create Project" }).click();
  await expect(page.getByRole("link", { name: title })).toBeVisible();
});

test("Write a wiki page", async ({ page }) => {
  await page.goto("/ada/handbook/wiki?action=_new");
  const title = `Notes ${unique()}`;
  await page.getByRole("textbox", { name: "Page title" }).fill(title);
  await page.getByRole("textbox", { name: "Page content" }).fill("Bring a coat");
  await page.getByRole("button", { name: "Save Page" }).click();
  await expect(page).toHaveTitle(new RegExp(title));
  await expect(page.getByText("Bring a coat")).toBeVisible();
});

test("Publish a release", async ({ page }) => {
  await page.goto("/ada/handbook/releases/new");
  const id = unique();
  await page.getByRole("textbox", { name: "Tag name" }).fill(`v-${id}`);
  await page.getByRole("textbox", { name: "Release title" }).fill(`Spring ${id}`);
  await page.getByRole("button", { name: "Publish Release" }).click();
  await expect(page.getByRole("link", { name: `Spring ${id}` })).toBeVisible();
});

test("Create a repository", async ({ page }) => {
  await page.goto("/repo/create");
  const name = `repo-${unique()}`;
  await page.getByRole("textbox", { name: "Repository Name" }).fill(name);
  await page.getByRole("button", { name: "Create Repository" }).click();
  await expect(page).toHaveURL(`/ada/${name}`);
});

test("Create an organization", async ({ page }) => {
  await page.goto("/org/create");
  const name = `org-${unique()}`;
  await page.getByRole("textbox", { name: "Organization Name" }).fill(name);
  await page.getByRole("button", { name: "Create Organization" }).click();
  await expect(page).toHaveURL(new RegExp(`/org/${name}`));
});
