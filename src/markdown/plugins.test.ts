import MarkdownIt from "markdown-it";
import rehypeStringify from "rehype-stringify";
import { remark } from "remark";
import remarkRehype from "remark-rehype";
import { describe, expect, test } from "vitest";
import forMarkdownIt from "./markdown-it.ts";
import forRemark from "./remark.ts";

const RENDERERS = {
  "markdown-it": (markdown, plugin = forMarkdownIt) => new MarkdownIt().use(plugin).render(markdown),
  remark: (markdown, plugin = forRemark) =>
    String(remark().use(plugin).use(remarkRehype).use(rehypeStringify).processSync(markdown)),
};

const CODE = 'output "a" {\n  value = "</div><script>&amp; {{ x }} é"\n}\n';

function blocksIn(html) {
  return [...html.matchAll(/<div data-whyplan="([^"]*)">/g)].map(([, value]) =>
    Object.fromEntries(new URLSearchParams(value.replaceAll(/&(amp|#x26);/g, "&"))),
  );
}

describe.each(Object.entries(RENDERERS))("%s", (_, render) => {
  test("wraps the plain code block, and passes on the block as it was written", () => {
    const html = render(`\`\`\`hcl whyplan error="Invalid index"\n${CODE}\`\`\`\n`);
    expect(blocksIn(html)).toEqual([{ example: 'hcl whyplan error="Invalid index"', text: CODE }]);
    expect(html).toContain(render(`\`\`\`hcl\n${CODE}\`\`\`\n`).trim());
    expect(html).not.toContain("<script>");
  });

  test("finds examples in lists and quotes, and one without a language is HCL", () => {
    const html = render("- item\n\n  ~~~whyplan\n  a = 1\n  ~~~\n\n> ```tf whyplan\n> b = 2\n> ```\n");
    expect(blocksIn(html).map(({ text }) => text)).toEqual(["a = 1\n", "b = 2\n"]);
    expect(html).toContain('class="language-hcl"');
  });

  test("leaves other blocks alone", () => {
    const markdown = '```sh title="run whyplan now"\nwhyplan plan\n```\n\n````md\n```hcl whyplan\n```\n````\n';
    expect(render(markdown)).toBe(render(markdown, () => {}));
  });
});
