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
    isVisible(): Promise<boolean>;
    selectOption(option: { label: string }): Promise<unknown>;
    waitFor(): Promise<void>;
  }
  export interface Page extends Locators {
    ariaSnapshot(options: { mode: "ai" }): Promise<string>;
    goto(url: string): Promise<unknown>;
    screenshot(options: { path: string }): Promise<unknown>;
    setDefaultTimeout(milliseconds: number): void;
    waitForLoadState(): Promise<void>;
    waitForURL(pattern: RegExp, options: { waitUntil: "commit" }): Promise<void>;
  }
  export interface Browser {
    newPage(options: { viewport: { width: number; height: number } }): Promise<Page>;
    close(): Promise<void>;
  }
  export const chromium: { launch(options: { executablePath: string }): Promise<Browser> };
}
