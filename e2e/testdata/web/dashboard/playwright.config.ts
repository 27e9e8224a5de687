// TestDashboard runs these specs, and sets the TEST_ variables.

import { defineConfig } from "@playwright/test";

export default defineConfig({
  workers: 1,
  maxFailures: 1,
  reporter: "list",
  outputDir: `${process.env.TEST_FOLDER}/playwright`,
  // These end a test that would never end. They are no measure of speed.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: {
    actionTimeout: 60_000,
    viewport: { width: 1440, height: 900 },
    reducedMotion: "reduce",
    launchOptions: { executablePath: process.env.ERRAND_BROWSER },
  },
});
