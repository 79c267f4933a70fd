import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, runnerImport, type Plugin } from "vite";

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

/** What only the built site has: the development server needs inline scripts, and is never deployed. */
function deployed(stamp: string): Plugin {
  return {
    name: "whyplan:deployed",
    apply: "build",
    transformIndexHtml: (html) =>
      html.replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />\n    <title>`),
    generateBundle() {
      this.emitFile({ type: "asset", fileName: "stamp.txt", source: stamp });
    },
  };
}

/** Reads the lessons when the site is built, so that it ships their data and not a YAML parser. */
function lessonsAsData(): Plugin {
  return {
    name: "whyplan:lessons",
    apply: "build",
    async load(id) {
      if (!id.endsWith("/src/lessons/index.ts")) return undefined;
      const { module } = await runnerImport<{ LESSONS: unknown }>(id);
      return `export * from "./lesson.ts"; export const LESSONS = ${JSON.stringify(module.LESSONS)};`;
    },
  };
}

const stamp = stampOf(join(import.meta.dirname, "public/schemas"));

export default defineConfig({
  base: "./",
  plugins: [deployed(stamp), lessonsAsData()],
  // React's API on Preact's runtime, which is 55 KB smaller. With the simulator, react-dom passes the 250 KB of an embed.
  resolve: { alias: { react: "preact/compat", "react-dom": "preact/compat" } },
  define: { SCHEMA_STAMP: JSON.stringify(stamp) },
  worker: { format: "es" },
  optimizeDeps: { entries: ["index.html", "src/**/*.worker.ts"] },
  build: {
    outDir: "dist/site",
    target: "es2023",
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    // Monaco is one large chunk, which loads after the first plan.
    chunkSizeWarningLimit: 4500,
  },
});
