import { checkLimit, goQuote, positionAt } from "../../base/index.ts";
import { Refusal, type Template } from "../../functions/index.ts";
import { isIdentifier, parseTemplate, traversalsIn } from "../../syntax/index.ts";
import { isRecord, withOrigin, type Value } from "../../values/index.ts";
import { Evaluator } from "./evaluator.ts";
import type { Scope } from "./scope.ts";

/** Why a function may not be called from the template that `outer` is rendering, if it may not. */
export function callInside(outer: string | undefined, name: string, { release }: Evaluator): string | undefined {
  if (!outer || release.does("nestedTemplates")) return undefined;
  if (name.startsWith("template")) return `${name} cannot be called from inside a template.`;
  if (outer === "templatestring" && name.startsWith("file")) return "A templatestring template cannot read files.";
  return undefined;
}

/** Evaluates a template in a scope of its own, which holds `variables` and nothing else. Throws `Refusal`. */
export function renderTemplate({ file, text }: Template, variables: Value, by: string, outer: Evaluator): Value {
  const { tree, diagnostics } = parseTemplate(file, text);
  outer.work.budget.spend(text.length);
  const complaint = ([first]: typeof diagnostics): string => {
    const line = first?.range ? ` line ${positionAt(text, first.range.start).line}` : "";
    return `${file}${line}: ${first?.title}. ${first?.detail.replace(/\.$/, "")}`;
  };
  if (diagnostics.length > 0) throw new Refusal(complaint(diagnostics), by === "templatestring" ? 0 : undefined);
  if (!isRecord(variables)) throw new Refusal("it must be a map or an object", 1);
  const { entries } = variables;
  const badName = [...entries.keys()].find((name) => !isIdentifier(name));
  if (badName !== undefined) throw new Refusal(`${goQuote(badName)} cannot be the name of a variable`, 1);
  const missing = traversalsIn(tree).find(({ root }) => !entries.has(root));
  if (missing) throw new Refusal(`it has no key ${goQuote(missing.root)}, which the template uses`, 1);

  const depth = (outer.run.template?.depth ?? 0) + 1;
  checkLimit("templateDepth", depth);
  const { host, instance, providers } = outer.scope;
  const scope: Scope = {
    host,
    instance,
    providers,
    resolve: ({ root, steps }) => ({ value: entries.get(root)!, rest: steps }),
  };
  const inner = new Evaluator({ ...outer.run, errors: [], template: { by, depth } }, scope, outer.rounds);
  const { value, diagnostics: errors } = inner.attempt(tree);
  if (errors.length > 0) throw new Refusal(complaint(errors));
  if (value.kind === "null") throw new Refusal("the template's result is null");
  // What the template made belongs to the call, whose place the reader can see.
  return value.origin?.range?.file === file ? withOrigin(value, undefined) : value;
}
