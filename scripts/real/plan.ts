import type { Answer, Shell } from "./working-directory.ts";

/** A state cannot be refreshed offline. Without one the refresh stays on, since up to 0.13 it reads the data sources. */
const PLAN = "terraform plan -no-color -input=false -lock=false -out=saved";
const REFRESH = "$(test -f terraform.tfstate && echo -refresh=false)";

/** The advice on applying the saved plan, which a plain `terraform plan` does not print. */
const FOOTER = /\n+[─-]{40,}\n+(?:Saved the plan|This plan was saved)[^]*/;

/** What `terraform plan` prints. The plan itself is left in the file `saved`. */
export function realPlan(shell: Shell, flags: string = ""): Answer {
  const { status, text } = shell(`${PLAN} ${REFRESH} ${flags}`);
  return { status, text: `${text.replace(FOOTER, "").trimEnd()}\n` };
}

/** The parts of the saved plan's JSON that are the same in every run. Undefined up to 0.11, which has no JSON. */
export function realChanges(shell: Shell): string | undefined {
  const { status, text } = shell("terraform show -json saved 2>/dev/null");
  if (status !== 0) return undefined;
  // Parsing and printing would round large numbers, so each passes through as a marked string.
  const marked = text.replaceAll(/"(?:[^"\\]|\\.)*"|(-?\d[\d.eE+-]*)/g, (token, number?: string) =>
    number ? `"\\u0000${number}"` : token,
  );
  const { resource_changes, output_changes } = JSON.parse(marked) as Record<string, unknown>;
  return `${JSON.stringify({ resource_changes, output_changes }, null, 1).replaceAll(/"\\u0000([\d.eE+-]+)"/g, "$1")}\n`;
}
