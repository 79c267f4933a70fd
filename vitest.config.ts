import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{src,e2e,scripts}/**/*.test.{ts,tsx}"],
    // The core keeps no state between calls, so test files can share one copy of it.
    isolate: false,
    testTimeout: 120_000,
  },
});
