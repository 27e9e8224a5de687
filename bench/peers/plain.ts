// Stands in for @playwright/test, so that an exported test runs as a plain script and loads no test runner.

import { chromium, type Page } from "playwright";

declare const process: { argv: string[] };

const [executablePath, viewport] = process.argv.slice(2);
const [width, height] = viewport.split("x").map(Number);
const pageOptions = {};

export async function test(_title: string, body: (fixtures: { page: Page }) => Promise<void>): Promise<void> {
  const browser = await chromium.launch({ executablePath });
  try {
    await body({ page: await browser.newPage({ ...pageOptions, viewport: { width, height } }) });
  } finally {
    await browser.close();
  }
}

// An exported test calls this once for the site and the sign-in, and again for what the browser emulates.
test.use = (options: object): void => {
  Object.assign(pageOptions, options);
};

export function expect(subject: Page | number) {
  return {
    toHaveURL: (pattern: RegExp) => (subject as Page).waitForURL(pattern, { waitUntil: "commit" }),
    toBeLessThan(limit: number): void {
      if (!(Number(subject) < limit)) throw new Error(`expected less than ${limit}, and got ${subject}`);
    },
  };
}
