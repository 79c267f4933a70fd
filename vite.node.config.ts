import { defineConfig } from "vite";

// The command and the library. They are bundled because Node loads a few files much faster than a few hundred.
export default defineConfig({
  publicDir: false,
  logLevel: "warn",
  // Every plan needs a few functions of these two. Loading all of them would add a tenth to a small plan.
  ssr: { noExternal: ["crc-32", "valibot"] },
  build: {
    license: { fileName: "licences.md" },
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
