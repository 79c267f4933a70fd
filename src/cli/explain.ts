import { stepText } from "../core/internal.ts";
import { answer, pinnedVersions, replyTo, type Answer } from "../core/triage/index.ts";
import { baseUrl, type Call } from "./arguments.ts";
import { discloseFor } from "./disclosing.ts";
import { readInput } from "./input.ts";
import { Refusal } from "./refusal.ts";
import type { Terminal } from "./terminal.ts";

export async function explain(call: Call, terminal: Terminal): Promise<number> {
  const base = baseUrl(call.flags);
  const input = await readInput(call, terminal);
  const { reading } = input;
  const disclosure = await discloseFor(call, input, terminal);
  const { explained: scenario, session } = disclosure;
  const repairs = reading?.repairs ?? [];
  const answered = await answer(scenario, terminal.loader, session);
  if (answered.refusal) throw new Refusal(disclosure.conceal(answered.refusal));
  if (!call.flags.json) {
    terminal.out(await replyTo(disclosure, answered, terminal.loader, { base, repairs }));
    return 0;
  }
  const shown = (found: Answer["findings"]) =>
    found.map(
      ({ kind, address, attribute, title, summary, layer, basis, steps, fixes, rejected, advice, postedBy }) => ({
        kind,
        address,
        attribute,
        title,
        summary,
        layer,
        basis,
        postedBy,
        advice,
        rejectedFixes: rejected,
        steps: steps.map((step) => ({ key: step.key, label: step.label, caption: step.caption, text: stepText(step) })),
        fixes: fixes.map((fix) => ({
          ...fix,
          edits: fix.edits.map(({ range, text }) => ({ range: disclosure.originalRange(range), text })),
        })),
      }),
    );
  const report = {
    reported: reading?.versions ?? pinnedVersions(scenario),
    releases: answered.releases,
    causes: answered.causes.map((cause) => {
      const { changes, counts, losesData } = cause;
      return { ...shown([cause])[0], changes, counts, losesData };
    }),
    findings: shown(answered.findings),
    unrelatedFindings: shown(answered.aside),
    checked: answered.checked?.text ?? null,
    errors: answered.errors,
    reproduction: answered.reproduction ?? null,
    questions: answered.questions,
    repairs: repairs.map(({ title }) => title),
    assumptions: answered.assumptions.map(({ text }) => text),
    withheld: disclosure.withheld,
  };
  terminal.out(`${JSON.stringify(disclosure.concealAll(report), undefined, 2)}\n`);
  return 0;
}
