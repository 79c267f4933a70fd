import { defineConfig, type BuildEnvironmentOptions } from "vite";
import { secretlintWithoutNode } from "./scripts/setup/secretlint.ts";

// The library and the command. They are bundled because Node loads a few files much faster than a few hundred.

const FOR_NODE: BuildEnvironmentOptions = { ssr: true, target: "node20", outDir: "dist/node" };

export default defineConfig({
  plugins: [secretlintWithoutNode()],
  publicDir: false,
  logLevel: "warn",
  environments: {
    library: {
      // Bundled without its import of `node:path`, so that the library can be bundled for a browser.
      resolve: { noExternal: [/^@secretlint\//] },
      build: {
        ...FOR_NODE,
        license: { fileName: "library-licences.md" },
        rolldownOptions: {
          input: {
            index: "src/core/index.ts",
            triage: "src/core/triage/public.ts",
            node: "src/cli/disk-loader.ts",
            remark: "src/markdown/remark.ts",
            "markdown-it": "src/markdown/markdown-it.ts",
          },
          // Otherwise an entry also exports what its chunk shares with others, under names such as `a`.
          preserveEntrySignatures: "strict",
          output: { chunkFileNames: "[name]-[hash].js" },
        },
      },
    },
    // Starting up is a third of a small plan. So the command has a copy of its own, with all that it begins with in one file.
    command: {
      resolve: { noExternal: true },
      build: {
        ...FOR_NODE,
        emptyOutDir: false,
        license: { fileName: "cli-licences.md" },
        rolldownOptions: {
          input: { cli: "src/cli/main.ts" },
          // The command begins with some of what the page loads later.
          checks: { ineffectiveDynamicImport: false },
          output: {
            chunkFileNames: "cli-[name]-[hash].js",
            // The core loads the last three only where they are needed, which for the command is nearly always.
            codeSplitting: {
              groups: [
                {
                  name: "start",
                  test: /cli\/(command|disk-loader|text)\.ts|session\/(terraform-engine|write-json)\.ts|providers\/create\.ts/,
                },
              ],
            },
            // The names of functions are kept for the stack in a bug report. Node reads plain ASCII the quickest.
            minify: {
              mangle: { keepNames: true },
              compress: false,
              codegen: { removeWhitespace: true, asciiOnly: true },
            },
          },
        },
      },
    },
  },
  builder: {
    async buildApp(builder) {
      await builder.build(builder.environments.library!);
      await builder.build(builder.environments.command!);
    },
  },
});
