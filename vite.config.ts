import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import react from "@vitejs/plugin-react";
import { tsImport } from "tsx/esm/api";
import type * as Lessons from "./scripts/setup/lessons.ts";
import { secretlintWithoutNode } from "./scripts/setup/secretlint.ts";
import { WORKER_CHUNKS } from "./scripts/setup/worker-chunks.ts";
import { PREPARED_LIST } from "./src/views/prepared.ts";
import { build, defineConfig, type Plugin, type Rolldown } from "vite";

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "connect-src 'self'",
  "font-src 'self'",
  "img-src 'self' data:",
  // Monaco writes style elements and attributes.
  "style-src 'self' 'unsafe-inline'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** Changes whenever any schema does. See src/app/worker/loader.ts. */
function stampOf(folder: string): string {
  const hash = createHash("sha256");
  for (const path of readdirSync(folder, { recursive: true, encoding: "utf8" }).toSorted()) {
    if (path.endsWith(".json")) hash.update(readFileSync(join(folder, path)));
  }
  return hash.digest("hex").slice(0, 12);
}

/** What only the built site has: the development server needs inline scripts and React's hook for tools, and is never deployed. */
function deployed(stamp: string): Plugin {
  return {
    name: "whyplan:deployed",
    apply: "build",
    config: () => ({ define: { __REACT_DEVTOOLS_GLOBAL_HOOK__: "undefined" } }),
    transformIndexHtml: (html) =>
      html.replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />\n    <title>`),
    generateBundle() {
      this.emitFile({ type: "asset", fileName: "stamp.txt", source: stamp });
      this.emitFile({ type: "asset", fileName: PREPARED_LIST, source: "[]" });
    },
  };
}

/** Reads and runs the lessons in Node, so that the site ships their data and not a YAML parser, and their embeds start at once. */
function lessonsAsData(): Plugin {
  return {
    name: "whyplan:lessons",
    async load(id) {
      if (!id.includes("/src/lessons/index.ts")) return undefined;
      const { LESSONS, openingOfLesson } = (await tsImport(
        "./scripts/setup/lessons.ts",
        import.meta.url,
      )) as typeof Lessons;
      if (this.environment.mode === "dev")
        return `export * from "./lesson.ts"; export const LESSONS = ${JSON.stringify(LESSONS)};`;
      const emit = (name: string, data: unknown): string =>
        this.emitFile({ type: "asset", name: `${name}.json`, source: JSON.stringify(data) });
      const built = LESSONS.map(async (lesson) => ({
        ...lesson,
        openingFile: this.getFileName(emit(`lesson-${lesson.id}`, await openingOfLesson(lesson))),
      }));
      const asset = emit("lessons", await Promise.all(built));
      return `export * from "./lesson.ts"; export const LESSONS = await (await fetch(import.meta.ROLLUP_FILE_URL_${asset})).json();`;
    },
  };
}

/** embed.js, which docs sites load. It has a fixed name, and is a classic script so that it knows its own address. */
function hostScript(): Plugin {
  return {
    name: "whyplan:host-script",
    apply: "build",
    async generateBundle() {
      const { output } = (await build({
        configFile: false,
        publicDir: false,
        logLevel: "warn",
        build: {
          write: false,
          rolldownOptions: { input: join(import.meta.dirname, "src/app/embed/host.ts"), output: { format: "iife" } },
        },
      })) as Rolldown.RolldownOutput;
      this.emitFile({ type: "asset", fileName: "embed.js", source: output[0].code });
    },
  };
}

/**
 * The page again, as page.htm, for embed.js to open. VitePress's development server answers a folder's address with
 * its own app, and Docusaurus's server redirects index.html and drops the query. Both leave .htm alone.
 */
function pageCopy(): Plugin {
  return {
    name: "whyplan:page-copy",
    apply: "build",
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        const { source } = bundle["index.html"] as Rolldown.OutputAsset;
        this.emitFile({ type: "asset", fileName: "page.htm", source });
      },
    },
  };
}

/** Gives `entry` a copy of its own of every module that it uses, so that it holds nothing that only others need. */
function bundledApart(entry: string, name: string, rename = (source: string): string => source): Plugin {
  const copy = `?${name}`;
  return {
    name: `whyplan:${name}`,
    apply: "build",
    enforce: "pre",
    async resolveId(source, importer = "") {
      if (!importer.endsWith(copy) && !source.endsWith(entry)) return undefined;
      const resolved = await this.resolve(rename(source), importer.replace(/\?.*/, ""));
      // The worker is built once, for all.
      if (!resolved || resolved.id.startsWith("\0") || resolved.id.endsWith("?worker")) return resolved;
      return { id: resolved.id + copy, moduleSideEffects: !resolved.id.includes("/src/core/") };
    },
  };
}

const stamp = stampOf(join(import.meta.dirname, "public/schemas"));

export default defineConfig({
  base: "./",
  plugins: [
    react(),
    deployed(stamp),
    lessonsAsData(),
    hostScript(),
    pageCopy(),
    // Reading a link needs no compressor, and writing one needs nothing that reads.
    bundledApart("/share/decode.ts", "decode"),
    bundledApart("/share/encode.ts", "encode"),
    // An embed has 300 KB for its first step, and the simulator with its explanations leaves no room for react-dom.
    bundledApart("/embed/main.tsx", "embed", (source) => source.replace(/^react(-dom)?\b/, "preact/compat")),
  ],
  define: { SCHEMA_STAMP: JSON.stringify(stamp) },
  worker: {
    plugins: () => [secretlintWithoutNode()],
    format: "es",
    rolldownOptions: {
      output: {
        // Vite minifies a worker as a library, which keeps its annotations.
        comments: { annotation: false },
        codeSplitting: { groups: WORKER_CHUNKS },
      },
    },
  },
  optimizeDeps: { entries: ["index.html", "src/**/*.worker.ts"] },
  build: {
    outDir: "dist/site",
    target: "es2023",
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    modulePreload: { polyfill: false },
    // One chunk for the embed, one for all that the full page starts with, and one for what follows its first plan.
    // Thirty small ones would weigh 7 KB more.
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [
            { name: "start", tags: ["$initial"] },
            { name: "worker", test: /core\.worker/ },
            { name: "embed", test: /\/embed\/main\.tsx/ },
            { name: "page", test: /\/shell\/main\.tsx$/ },
            { name: "late", test: /\/shell\/late-parts\.ts$/ },
          ],
        },
      },
    },
    reportCompressedSize: false,
    // Monaco is one large chunk, which loads after the first plan.
    chunkSizeWarningLimit: 4500,
  },
});
