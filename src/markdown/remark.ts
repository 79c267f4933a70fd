import { MARK, markExample } from "./mark.ts";

/** As much of an mdast node as the plugin uses, so that its types need no other package. */
export interface MarkdownNode {
  type: string;
  lang?: string | null;
  meta?: string | null;
  value?: string;
  data?: object;
  children?: MarkdownNode[];
}

function marked(node: MarkdownNode): MarkdownNode {
  markChildren(node);
  const example = node.type === "code" && markExample(`${node.lang ?? ""} ${node.meta ?? ""}`, `${node.value}\n`);
  if (!example) return node;
  const [lang, ...meta] = example.info.split(" ");
  return {
    type: "whyplanExample",
    data: { hName: "div", hProperties: { [MARK]: example.fragment } },
    children: [{ ...node, lang, meta: meta.join(" ") || null }],
  };
}

function markChildren(parent: MarkdownNode): void {
  parent.children &&= parent.children.map(marked);
}

/** A remark plugin. It wraps each example's code block in the element that embed.js turns into an embed. */
export default function whyplan(): (tree: MarkdownNode) => void {
  return markChildren;
}
