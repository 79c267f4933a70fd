import { hasCode, joinLines, load, PlanSession } from "../core/internal.ts";
import type { Call } from "./arguments.ts";
import { readInput } from "./input.ts";
import { Refusal } from "./refusal.ts";
import { coloured, type Terminal } from "./terminal.ts";

export async function plan(call: Call, terminal: Terminal): Promise<number> {
  const { json, next, diff, color = terminal.colours } = call.flags;
  const { scenario, reading, memory } = await readInput(call, terminal, { forApply: Boolean(next) });
  if (scenario.plan !== undefined)
    throw new Refusal("This is a plan already, or other JSON that Terraform wrote. Try whyplan explain.");
  if (!hasCode(scenario)) {
    throw new Refusal(
      "No configuration was found in this text, so there is nothing to plan. If it holds plan output, try whyplan explain.",
    );
  }
  const session = new PlanSession(scenario, await load(scenario, terminal.loader, { memory }), {
    missingVariables: reading ? "stand-in" : "error",
  });
  const result = next ? session.nextPlan() : session.plan();
  const notes = [
    ...(reading?.repairs ?? []).map(({ title }) => `Repair: ${title}\n`),
    ...result.assumptions.map(({ text }) => `Assumption: ${text}\n`),
  ];
  // What is assumed about releases and schemas quotes nothing, and most plans have no other note.
  const mayQuote =
    reading !== undefined ||
    result.outcome === "refused" ||
    result.assumptions.some(({ id }) => !/^(?:schema|release)\b/.test(id));
  const conceal =
    mayQuote && !call.flags["with-secrets"]
      ? await (await import("../core/disclose/index.ts")).concealerFor(scenario, terminal.loader)
      : (text: string): string => text;
  for (const note of notes) terminal.err(conceal(note));
  for (const name of Object.keys(scenario.providers ?? {})) {
    const isKnown = Object.hasOwn(result.releases.providers, name) || session.choices(name).length > 0;
    if (!isKnown) terminal.err(`Warning: nothing here uses a provider called ${name}.\n`);
  }
  if (result.outcome === "refused") throw new Refusal(conceal(joinLines(result.lines).trim()));

  const which = next ? "next" : "plan";
  if (json && result.outcome !== "errors") {
    const text = session.planJson(which);
    if (text === undefined)
      throw new Refusal(
        `${result.releases.tool === "pulumi" ? "A Pulumi preview" : `Terraform ${result.releases.terraform}`} has no JSON form of a plan.`,
      );
    terminal.out(`${text.trimEnd()}\n`);
  } else {
    const lines = (diff && session.details(which)) || result.lines;
    terminal.out(color ? coloured(lines) : joinLines(lines));
  }
  return result.outcome === "errors" ? 1 : 0;
}
