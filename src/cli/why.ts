import { hasCode, stepText, type Story } from "../core/internal.ts";
import type { Call } from "./arguments.ts";
import { discloseFor } from "./disclosing.ts";
import { readInput } from "./input.ts";
import { Refusal } from "./refusal.ts";
import type { Terminal } from "./terminal.ts";

const MOST_LISTED = 8;

export async function why(call: Call, terminal: Terminal): Promise<number> {
  const subject = call.operands[1]!.trim();
  const input = await readInput(call, terminal);
  const { scenario } = input;
  const disclosure = await discloseFor(call, input, terminal);
  const { session } = disclosure;
  const { outcome, diagnostics } = session.plan();
  if (outcome === "refused")
    throw new Refusal(disclosure.conceal(diagnostics.map(({ title, detail }) => `${title}. ${detail}`).join("\n")));

  // An argument has both: how its expression is evaluated, and what the plan then makes of the value.
  const evaluated = session.stepThrough({ subject });
  const planned = evaluated?.address.match(/(^|\.)(local|var|output)\./) ? undefined : session.whySubject(subject);
  const isAbout = ({ address, range }: Story): boolean =>
    evaluated
      ? range?.file === evaluated.range?.file &&
        range!.start >= evaluated.range!.start &&
        range!.end <= evaluated.range!.end
      : address === subject || address.startsWith(`${subject}[`) || subject.startsWith(`${address}.`);
  const failed =
    outcome === "errors"
      ? session.explain().findings.find((finding) => finding.shows === "error" && isAbout(finding))
      : undefined;
  const stories = [evaluated, failed ?? planned].filter((story) => story !== undefined);
  if (stories.length === 0) {
    const [error] = diagnostics.filter(({ severity }) => severity === "error");
    const reason = error
      ? `Terraform stops with "${error.title}" before it comes to that, or there is nothing of that name. whyplan explain tells why it stops.`
      : `Name a resource, ADDRESS.attribute${hasCode(scenario) ? ", local.NAME, var.NAME or output.NAME" : ""}. A resource whose count is 0 has no steps but those of ADDRESS.count.`;
    throw new Refusal(disclosure.conceal(`There are no steps for ${subject}. ${reason}`));
  }

  const steps = stories.flatMap((story, index) =>
    story.steps.map((step) => ({
      key: index === 0 ? step.key : `then-${step.key}`,
      label: step.label,
      caption: step.caption,
      text: stepText(step),
      value: step.focus?.value,
      into: step.into?.label,
    })),
  );
  const { value, type, instances = [] } = evaluated?.expression ?? {};
  const answer = disclosure.concealAll({
    subject,
    title: stories[0]!.title,
    value,
    type,
    instances: instances.map(({ label }) => label),
    steps,
  });
  terminal.out(call.flags.json ? `${JSON.stringify(answer, undefined, 2)}\n` : asText(answer));
  return 0;
}

interface Answer {
  readonly title: string;
  readonly value?: string;
  readonly instances: readonly string[];
  readonly steps: readonly { readonly text: string; readonly into?: string }[];
}

function asText({ title, value, instances, steps }: Answer): string {
  const list = (heading: string, names: readonly string[]): string =>
    `${heading}: ${names.slice(0, MOST_LISTED).join(", ")}${names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : ""}`;
  const references = [...new Set(steps.flatMap(({ into }) => into ?? []))];
  const paragraphs = [
    title,
    ...steps.map(({ text }, index) => `${index + 1}. ${text.replaceAll("\n", "\n   ")}`),
    value !== undefined && `Value: ${value}`,
    references.length > 0 && list("To step in, ask about", references),
    instances.length > 1 && list("Its instances", instances),
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}
