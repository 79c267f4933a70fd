import { defineConfig } from "vite";

// The command and the library. They are bundled because Node loads a few files much faster than a few hundred.
export default defineConfig({
  publicDir: false,
  logLevel: "warn",
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/node",
    rolldownOptions: {
      input: {
        cli: "src/cli/main.ts",
        index: "src/core/index.ts",
        triage: "src/core/triage/index.ts",
        node: "src/cli/disk-loader.ts",
      },
      output: { chunkFileNames: "[name]-[hash].js" },
    },
  },
});
