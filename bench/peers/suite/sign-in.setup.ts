import { expect, test } from "@playwright/test";

declare const process: { env: { PASSWORD: string } };

test("Sign in", async ({ page }) => {
  await page.goto("/user/login");
  await page.getByRole("textbox", { name: "Username or Email Address" }).fill("ada");
  await page.getByRole("textbox", { name: "Password" }).fill(process.env.PASSWORD);
  await page.getByRole("button", { name: "Sign In" }).click();
  await expect(page).toHaveURL("/");
  await page.context().storageState({ path: "state.json" });
});
