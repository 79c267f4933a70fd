import { parse, type DefaultTreeAdapterTypes as Html } from "parse5";
import { isEmbedAddress, MARK, markByAttributes } from "./mark.ts";

function* elementsIn(parent: Html.ParentNode): Generator<Html.Element> {
  for (const child of parent.childNodes) {
    if (!("tagName" in child)) continue;
    yield child;
    yield* elementsIn(child);
  }
}

function textOf(node: Html.Node): string {
  return "value" in node ? node.value : "childNodes" in node ? node.childNodes.map(textOf).join("") : "";
}

/** The fragment of the address that an element's embed has in the browser. */
function fragmentOf(element: Html.Element): string | undefined {
  const { tagName, attrs } = element;
  const attribute = (wanted: string): string => attrs.find(({ name }) => name === wanted)?.value ?? "";
  if (attribute(MARK)) return `#${attribute(MARK)}`;
  if (tagName === "iframe") return isEmbedAddress(attribute("src")) ? /#.*/s.exec(attribute("src"))?.[0] : undefined;
  if (!attribute("class").split(/\s+/).includes("whyplan")) return undefined;
  const inner = [...elementsIn(element)];
  const isBlock = [element, element.parentNode, ...inner].some((node) => node?.nodeName === "pre");
  const code = inner.find((each) => each.tagName === "code");
  return isBlock ? `#${markByAttributes([...attrs, ...(code?.attrs ?? [])], textOf(code ?? element))}` : undefined;
}

/** The embeds of a page of HTML, each as the fragment of its address: the examples that embed.js finds, and iframes. */
export function embedsIn(html: string): string[] {
  return [...elementsIn(parse(html))].flatMap((element) => fragmentOf(element) ?? []);
}
