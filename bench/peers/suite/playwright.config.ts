// The tests of ../../suite, for Playwright Test. By default it keeps no traces, videos or screenshots, and does not retry.

declare const process: { env: { BASE_URL: string; BROWSER: string; VIEWPORT: string } };

const [width, height] = process.env.VIEWPORT.split("x").map(Number);

export default {
  fullyParallel: true,
  reporter: "dot",
  // A busy machine is to make a test slow, and not fail it.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL: process.env.BASE_URL,
    viewport: { width, height },
    launchOptions: { executablePath: process.env.BROWSER },
  },
  projects: [
    { name: "setup", testMatch: "*.setup.ts" },
    { name: "tests", testMatch: "*.spec.ts", dependencies: ["setup"], use: { storageState: "state.json" } },
  ],
};
