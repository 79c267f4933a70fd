import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { fencesIn } from "../../src/markdown/fences.ts";

/** A docs site, set up as docs/embedding.md says. */
export interface DocsSite {
  readonly packages: readonly string[];
  readonly files: Readonly<Record<string, string>>;
  /** What `whyplan site` is given. */
  readonly staticFolder: string;
  readonly build: readonly [string, ...string[]];
  readonly output: string;
  readonly darken: (page: Page) => Promise<void>;
}

const MANUAL = readFileSync(new URL("../../docs/embedding.md", import.meta.url), "utf8");

/** The manual's own configuration is used, so that it is what is tried. */
function fromManual(holding: string): string {
  return fencesIn(MANUAL).find(({ text }) => text.includes(holding))!.text;
}

const HOME = "# Home\n\n[The guide](guide.md)\n";

function guide(opening: (language: string, options: string) => string): string {
  const fence = "```";
  return `# Guide

${fence}${opening("hcl", 'show=output.zones title="Zones"')}
output "zones" {
  value = toset([for zone in ["b", "a", "b"] : "eu-west-1\${zone}"])
}
${fence}

${"Some words between the examples.\n\n".repeat(80)}
${fence}${opening("diff", "aws=6.46.0 finding=index-shift")}
 locals {
-  queues = ["billing", "exports"]
+  queues = ["exports"]
 }

 resource "aws_sqs_queue" "work" {
   count = length(local.queues)
   name  = local.queues[count.index]
 }
${fence}
`;
}

const GUIDE = guide((language, options) => `${language} whyplan ${options}`);

export const SITES: Readonly<Record<string, DocsSite>> = {
  vitepress: {
    packages: ["vitepress@1"],
    files: {
      "docs/.vitepress/config.mjs": fromManual("whyplan/markdown-it"),
      "docs/index.md": HOME,
      "docs/guide.md": GUIDE,
    },
    staticFolder: "docs/public/whyplan",
    build: ["npx", "vitepress", "build", "docs"],
    output: "docs/.vitepress/dist",
    darken: (page) => page.getByRole("switch").first().click(),
  },
  docusaurus: {
    packages: ["@docusaurus/core@3", "@docusaurus/preset-classic@3", "react@19", "react-dom@19"],
    files: {
      "docusaurus.config.mjs": fromManual("whyplan/remark")
        .replace(
          "export default {",
          '$& title: "Docs", url: "https://example.com", baseUrl: "/", themeConfig: { navbar: { title: "Docs" } },',
        )
        .replace("{ docs: {", '{ blog: false, docs: { routeBasePath: "/",'),
      "docs/index.md": HOME,
      "docs/guide.md": GUIDE,
    },
    staticFolder: "static/whyplan",
    build: ["npx", "docusaurus", "build"],
    output: "build",
    darken: async (page) => {
      const toggle = page.getByRole("button", { name: /dark and light mode/ }).first();
      while ((await page.locator("html").getAttribute("data-theme")) !== "dark") await toggle.click();
    },
  },
  // MkDocs is not on npm, so it is tried only where it is installed.
  mkdocs: {
    packages: [],
    files: {
      "mkdocs.yml": `site_name: Docs\ntheme: { name: readthedocs, highlightjs: false }\n${fromManual("extra_javascript")}`,
      "docs/index.md": HOME,
      "docs/guide.md": guide((language, options) => `{ .${language} .whyplan ${options} }`),
    },
    staticFolder: "docs/whyplan",
    build: ["mkdocs", "build"],
    output: "site",
    darken: (page) => page.evaluate('document.body.style.cssText = "color: #eee"'),
  },
};
