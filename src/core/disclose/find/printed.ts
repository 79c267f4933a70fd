import { isSecretName, mayBeSecret } from "../looks.ts";
import type { SecretSpan } from "../secret.ts";
import { quotedValuesIn } from "./patterns.ts";
import { bodiesIn, isSecretIn, type Bodies, type SecretSchemas } from "./schemas.ts";

// Resources in text that cannot be parsed: a printed plan, a diff, a block that is cut short. It goes line by line.

/** `resource "aws_x" "y" {`, or before 0.12 `~ aws_x.y`. */
const HEADER =
  /\b(resource|data) +["“]?([a-z\d]+_\w+)|^\s*(?:[-+~]|-\/\+|<=) (?:module\.[\w-]+\.)*(data\.)?([a-z\d]+_\w+)\.[\w-]+\S*(?: \(.*\))?$/;
const OTHER_BLOCK = /^\W*(?:variable|output|module|locals|provider|terraform)\b[^=]*\{|^\s*```/;
/** An argument, the start of a block, or before 0.12 a whole path. */
const MEMBER = /^"?([\w.-]+)"? *(?:[=:] *|(?=\{))(.*)/;

export interface PrintedSecrets {
  readonly spans: readonly SecretSpan[];
  /** The variables and locals that a secret is taken from. */
  readonly names: readonly string[];
}

export function secretsInPrinted(text: string, schemas: SecretSchemas): PrintedSecrets {
  const spans: SecretSpan[] = [];
  const names: string[] = [];
  let resource = "";
  /** The resource's body, and the blocks in it that are still open. */
  let blocks: { readonly indent: number; readonly bodies: Bodies }[] = [{ indent: -1, bodies: [] }];
  /** A secret value that goes on over the lines that are indented further than its name. */
  let open: { readonly what: string; readonly indent: number; readonly isHeredoc: boolean } | undefined;

  for (const { 0: line, index: start } of text.matchAll(/^.{1,20000}/gm)) {
    const indent = /^[\s>│+~-]*/.exec(line)![0].length;
    if (open && indent > open.indent) {
      const [value, what] = [line.slice(indent).trimEnd(), open.what];
      if (!open.isHeredoc) spans.push(...quotedValuesIn(line, start, what).map((span) => ({ ...span, isPiece: true })));
      else if (mayBeSecret(value))
        spans.push({ value, what, isPiece: true, start: start + indent, end: start + indent + value.length });
      continue;
    }
    open = undefined;
    const [, block, declared, flatMode, printed] = HEADER.exec(line) ?? [];
    const type = declared ?? printed;
    if (type || OTHER_BLOCK.test(line)) {
      resource = type ?? "";
      blocks = [
        { indent: -1, bodies: type ? schemas.ofResource(block === "data" || flatMode ? "data" : "managed", type) : [] },
      ];
    }
    while (blocks.at(-1)!.indent >= indent) blocks.pop();
    const [, path = "", value = ""] = MEMBER.exec(line.slice(indent)) ?? [];
    const steps = path.split(".").filter((step) => !/^\d+$/.test(step));
    let { bodies } = blocks.at(-1)!;
    let name: string | undefined;
    for (const step of steps) {
      if (isSecretIn(bodies, step)) name ??= step;
      bodies = bodiesIn(bodies, step);
    }
    if (name === undefined && steps[0] && /[[{]\s*(?:#.*)?$/.test(value)) blocks.push({ indent, bodies });
    const source = /^(?:"\$\{)?(?:var|local)\.([\w-]+)\}?"?\s*$/.exec(value)?.[1];
    if (source && (name !== undefined || isSecretName(path))) names.push(source);
    if (name === undefined) continue;
    const what = `the sensitive argument ${name} of ${resource}`;
    spans.push(...quotedValuesIn(value, start + line.length - value.length, what));
    if (/[[({]\s*$|<<-?\w+\s*$/.test(value)) open = { what, indent, isHeredoc: value.includes("<<") };
  }
  return { spans, names };
}
