import { append } from "../../../src/core/base/index.ts";
import { annotateParts, partAt, withMarks, type Value } from "../../../src/core/values/index.ts";
import { askOracle } from "../oracle.ts";
import { describeErrors, describeValue, type Detail, type Mistake } from "./answer.ts";
import { PRELUDE } from "./generate.ts";
import { FILES } from "./samples.ts";
import { outputsOf } from "./saved-plan.ts";

/** Terraform itself failed: a panic, or a value that it cannot save. */
export const CRASH = "crash";

const SEPARATOR = "\n=====\n";

/** Asks one release of Terraform about many expressions at once. */
export class RealTerraform {
  readonly detail: Detail;
  private readonly release: string;
  private readonly namespaces: boolean;

  constructor(release: string) {
    this.release = release;
    const accepts = (text: string, flags = ""): boolean =>
      askOracle({ files: new Map([["main.tf", text]]), terraform: release, shell: `terraform plan ${flags}` })
        .status === 0;
    this.detail = { places: accepts("locals {}", "-json"), sensitivity: accepts('resource "terraform_data" "a" {}') };
    this.namespaces = accepts("locals {\n  a = core::abs(1)\n}");
  }

  /** A plan reports every failing expression; those are taken out, and the next plan gives the others' values. */
  answer(expressions: readonly string[]): Map<string, string> {
    if (expressions.length === 0) return new Map();
    const [log = "", planFile, shown] = this.plan(expressions).split(SEPARATOR);
    if (planFile) return this.values(expressions, planFile, shown);
    const mistakes = this.mistakes(log);
    if (mistakes.size > 0) {
      const failed = [...mistakes].map(([index, own]) => [expressions[index]!, describeErrors(own)] as const);
      return new Map([...failed, ...this.answer(expressions.filter((_, index) => !mistakes.has(index)))]);
    }
    if (expressions.length === 1) return new Map([[expressions[0]!, CRASH]]);
    const half = expressions.length >> 1;
    return new Map([...this.answer(expressions.slice(0, half)), ...this.answer(expressions.slice(half))]);
  }

  /** Each expression has a file of its own. The variable hides it from the validate walk, where variables are unknown. */
  private plan(expressions: readonly string[]): string {
    const files = new Map(FILES);
    const prelude = [...PRELUDE].map(([name, source]) => `  ${name} = ${source}\n`).join("");
    const builtIn =
      'terraform {\n  required_providers {\n    terraform = { source = "terraform.io/builtin/terraform" }\n  }\n}';
    files.set(
      "main.tf",
      `variable "once" {\n  default = [0]\n}\nlocals {\n${prelude}}\n${this.namespaces ? builtIn : ""}\n`,
    );
    for (const [index, expression] of expressions.entries()) {
      const output = `output "e${index}" {\n  value = local.e${index}\n  sensitive = true\n}`;
      files.set(`e${index}.tf`, `${opening(index)}${expression}\n]\n}\n${output}\n`);
    }
    if (this.detail.sensitivity) {
      const all = expressions.map((_, index) => `local.e${index}`).join(", ");
      files.set("marks.tf", `resource "terraform_data" "all" {\n  input = [${all}]\n}\n`);
    }
    const flags = `-no-color -input=false -refresh=false -out=saved ${this.detail.places ? "-json" : ""}`;
    const show = this.detail.sensitivity ? "terraform show -json saved" : "true";
    const shell = `terraform plan ${flags} >log 2>&1 && printf '${SEPARATOR}%s${SEPARATOR}' "$(base64 saved)" && ${show} || cat log`;
    return askOracle({ files, terraform: this.release, shell }).text;
  }

  private values(expressions: readonly string[], planFile: string, shown: string | undefined): Map<string, string> {
    const outputs = outputsOf(Buffer.from(planFile, "base64"));
    const marks: unknown[] = shown?.startsWith("{")
      ? JSON.parse(shown).resource_changes[0].change.after_sensitive.input
      : [];
    const answerAt = (index: number): string =>
      describeValue(partAt(withSensitive(outputs.get(`e${index}`)!, marks[index]), 0)!);
    return new Map(expressions.map((expression, index) => [expression, answerAt(index)]));
  }

  private mistakes(log: string): Map<number, Mistake[]> {
    const found = new Map<number, Mistake[]>();
    for (const [, title = "", index] of log.matchAll(/^Error: (.*)\n\n {2}on e(\d+)\.tf /gm))
      append(found, Number(index), { title });
    for (const [line] of log.matchAll(/^\{"@level":"error".*/gm)) {
      const { summary, range } = JSON.parse(line).diagnostic;
      const index = Number(/^e(\d+)\.tf$/.exec(range?.filename)?.[1]);
      if (index >= 0) append(found, index, { title: summary, offset: range.start.byte - opening(index).length });
    }
    return found;
  }
}

function opening(index: number): string {
  return `locals {\n  e${index} = [for once in var.once :\n`;
}

/** `marks` mirrors the value's shape, with `true` where it is sensitive. */
function withSensitive(value: Value, marks: unknown): Value {
  if (marks === true) return withMarks(value, ["sensitive"]);
  return marks
    ? annotateParts(value, (part, step) => withSensitive(part, (marks as Record<string, unknown>)[step]))
    : value;
}
