import { defineConfig } from "@playwright/test";
import { launchOptions } from "./support/product.js";

export default defineConfig({
  testDir: "page",
  outputDir: "../build/playwright",
  reporter: "list",
  forbidOnly: true,
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions: await launchOptions(),
    viewport: { width: 1280, height: 800 },
    actionTimeout: 30_000,
  },
});
