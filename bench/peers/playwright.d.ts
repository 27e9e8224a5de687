// Playwright is not installed where these files are checked, so the parts in use are declared here.

declare module "playwright" {
  interface Locators {
    locator(selector: string): Locator;
    getByRole(role: string, options?: { name?: string | RegExp; exact?: boolean }): Locator;
    getByLabel(text: string, options?: { exact?: boolean }): Locator;
    getByText(text: string, options?: { exact?: boolean }): Locator;
  }
  export interface Locator extends Locators {
    check(): Promise<void>;
    click(): Promise<void>;
    evaluateAll<Result, Found>(read: (elements: Found[]) => Result): Promise<Result>;
    fill(value: string): Promise<void>;
    filter(options: { hasText: string }): Locator;
    first(): Locator;
    isVisible(): Promise<boolean>;
    press(key: string): Promise<void>;
    selectOption(option: { label: string }): Promise<unknown>;
    waitFor(): Promise<void>;
  }
  export interface Page extends Locators {
    ariaSnapshot(options: { mode: "ai" }): Promise<string>;
    context(): { storageState(options: { path: string }): Promise<unknown> };
    goto(url: string): Promise<unknown>;
    keyboard: { press(key: string): Promise<void> };
    screenshot(options: { path: string }): Promise<unknown>;
    setDefaultTimeout(milliseconds: number): void;
    waitForLoadState(): Promise<void>;
    waitForURL(pattern: RegExp, options?: { waitUntil: "commit" }): Promise<void>;
  }
  export interface Browser {
    newPage(options: { viewport: { width: number; height: number } }): Promise<Page>;
    close(): Promise<void>;
  }
  export const chromium: { launch(options: { executablePath: string }): Promise<Browser> };
}

declare module "@playwright/test" {
  import type { Locator, Page } from "playwright";

  export type { Page };
  export const test: {
    (title: string, body: (fixtures: { page: Page }) => Promise<void>): void;
    describe(title: string, body: () => void): void;
    use(options: { locale?: string; storageState?: { cookies: []; origins: [] } }): void;
  };
  export function expect(page: Page): {
    toHaveTitle(title: RegExp): Promise<void>;
    toHaveURL(url: string | RegExp): Promise<void>;
  };
  export function expect(locator: Locator): {
    toBeHidden(): Promise<void>;
    toBeVisible(): Promise<void>;
    toContainText(text: string): Promise<void>;
    toHaveValue(value: string): Promise<void>;
  };
}
