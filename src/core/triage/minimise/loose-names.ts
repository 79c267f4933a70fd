import type { Files } from "../../base/index.ts";
import { parseReference } from "../../config/index.ts";
import { parseFile, traversalsIn, type Body } from "../../syntax/index.ts";
import { addressOf, folderOf } from "../repair/assembly.ts";

/**
 * The names that are used and not declared. A simulation does not notice all of them: it may stop at an earlier error,
 * or never enter a dynamic block, and it runs a Pulumi program without its imports.
 */
export function looseNames(files: Files): Set<string> {
  const [declared, used] = [new Set<string>(), new Set<string>()];
  for (const [path, text] of files) {
    const folder = folderOf(path);
    if (/\.(?:[tj]s|py)$/.test(path)) {
      const code = text.replaceAll(/"[^"\n]*"|'[^'\n]*'|(?:\/\/|#).*/g, "");
      for (const line of code.match(/^\s*(?:import|from) .*|\b(?:const|let|var) \w+|^\w+(?= *=)/gm) ?? [])
        for (const name of line.match(/\w+/g)!) declared.add(`${path} ${name}`);
      for (const name of code.match(/(?<![\w.])[A-Za-z_]\w*/g) ?? [])
        if (!KEYWORDS.has(name)) used.add(`${path} ${name}`);
    } else if (/\.(?:tf|tofu)$/.test(path))
      for (const block of parseFile(path, text).tree.blocks) {
        const addresses =
          block.type === "locals" ? block.body.attributes.map(({ name }) => `local.${name}`) : [addressOf(block)];
        for (const address of addresses) declared.add(`${folder} ${address}`);
        const isRepeated = (name: string): boolean =>
          block.body.attributes.some((attribute) => attribute.name === name);
        const bound = [
          "path",
          "terraform",
          "self",
          ...(isRepeated("count") ? ["count"] : []),
          ...(isRepeated("for_each") ? ["each"] : []),
        ];
        if (!/^(?:terraform|variable|moved|removed)$/.test(block.type))
          for (const address of referencesIn(block.body, bound)) used.add(`${folder} ${address}`);
      }
  }
  return new Set([...used].filter((name) => !declared.has(name)));
}

const KEYWORDS = new Set(["import", "from", "as", "const", "let", "var"]);

function referencesIn(body: Body, bound: readonly string[]): string[] {
  const own = body.attributes
    .flatMap(({ name, value }) => (name === "iterator" ? [] : traversalsIn(value)))
    .filter(({ root }) => !bound.includes(root))
    .map((traversal) => {
      const reference = parseReference(traversal);
      return reference.kind === "invalid" ? traversal.root : reference.address;
    });
  const inner = body.blocks.flatMap(({ type, labels, body: nested }) => {
    const iterator = nested.attributes.find(({ name }) => name === "iterator")?.value;
    const named =
      iterator?.kind === "traversal" ? iterator.root : iterator?.kind === "string" ? iterator.value : labels[0];
    return referencesIn(nested, type === "dynamic" && named ? [...bound, named] : bound);
  });
  return [...own, ...inner];
}
