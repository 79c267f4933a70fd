import { MARK, markExample } from "./mark.ts";

/** As much of markdown-it as the plugin uses, so that its types need no other package. */
export interface MarkdownIt {
  readonly renderer: {
    readonly rules: {
      fence?(tokens: { info: string; content: string }[], index: number, ...rest: never[]): string;
    };
  };
  readonly utils: { escapeHtml(text: string): string };
}

/** A markdown-it plugin. It wraps each example's code block in the element that embed.js turns into an embed. */
export default function whyplan({ renderer: { rules }, utils }: MarkdownIt): void {
  const drawCode = rules.fence!.bind(rules);
  rules.fence = (tokens, index, ...rest) => {
    const token = tokens[index]!;
    const { info, content } = token;
    const example = markExample(info, content);
    if (!example) return drawCode(tokens, index, ...rest);
    token.info = example.info;
    const code = drawCode(tokens, index, ...rest);
    token.info = info;
    return `<div ${MARK}="${utils.escapeHtml(example.fragment)}">${code}</div>\n`;
  };
}
