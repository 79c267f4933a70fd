import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { untraced, utf8Bytes } from "../../base/index.ts";
import { evaluateExpression, type Scope } from "../../evaluate/index.ts";
import { recorded } from "../../releases/index.ts";
import { parseTemplate, traversalsIn } from "../../syntax/index.ts";
import { convert, STRING } from "../../values/index.ts";
import { get, pairsOf, textOf } from "../access.ts";
import type { DataRead, Model } from "../model.ts";

/** The provider has an evaluator of its own, of Terraform 0.12's language, and every variable reaches it as a string. */
function readTemplate({ config, host, work, fail }: DataRead): Record<string, unknown> | undefined {
  const template = get(config, "template");
  if (!host || template.kind !== "string") return undefined;
  work.budget.spend(template.value.length);
  const variables = new Map(pairsOf(get(config, "vars")));
  const { tree, diagnostics } = parseTemplate("<template_file>", template.value);
  const refuse = (why: string): undefined => {
    fail(`failed to render : <template_file>: ${why}`);
    return undefined;
  };
  if (diagnostics[0]) return refuse(diagnostics[0].title);
  const missing = traversalsIn(tree).find(({ root }) => !variables.has(root));
  if (missing) return refuse(`Unknown variable; There is no variable named "${missing.root}".`);
  const scope: Scope = {
    host,
    instance: work.site.address,
    resolve: ({ root, steps }) => ({ value: variables.get(root)!, rest: steps }),
  };
  const { value, diagnostics: errors } = evaluateExpression(tree, scope, untraced(work));
  if (errors[0]) return errors[0].unsupported ? undefined : refuse(errors[0].title);
  const converted = convert(value, STRING, untraced(work));
  if (!converted.ok) return refuse("its result is not a string");
  if (converted.value.kind !== "string") return undefined;
  const rendered = textOf(converted.value);
  return { rendered, id: bytesToHex(sha256(utf8Bytes(rendered))) };
}

export const MODEL: Model = {
  entries: [{ types: ["data.template_file"], from: "2.0.0", evidence: recorded("template 2.2.0"), read: readTemplate }],
};
