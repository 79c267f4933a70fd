import type { Edge } from "../../base/index.ts";
import { Storyboard } from "../draw/storyboard.ts";
import { excerpt } from "../draw/window.ts";
import { clip, counted, listing } from "../draw/words.ts";
import { suspectsFor, type Refusal, type Told } from "../errors/refusal.ts";
import { surroundingsOf } from "../read/surroundings.ts";
import type { Rule } from "../rule.ts";
import type { Item } from "../step.ts";

/** Objects wait for each other. */
export const rule: Rule = {
  kind: "cycle",
  rank: 190,
  detect: (inquiry) => suspectsFor(inquiry, ({ code }) => code === "cycle", tell),
};

/** Of a longer cycle, the first and the last edges get a step. */
const MOST_EDGES = 8;

export const EITHER_BRANCH = " A reference counts even in the branch of a conditional that is not taken.";

export function cycleAdvice(members: readonly string[]): string {
  if (members.filter((member) => /\baws_security_group\./.test(member)).length > 1)
    return "Take the rules that name the other group out of the groups, and make each a resource of its own, such as aws_vpc_security_group_ingress_rule. Then both groups exist before either rule.";
  if (members.some((member) => /\bprovider[.[]/.test(member)))
    return "A provider cannot be configured from what it manages itself. Split the configuration in two.";
  if (members.length === 1) return "Compute the value in a local, and use that in both places.";
  return "Take one reference away: compute the value that both need in a local of its own, or move the part that refers back into a separate resource.";
}

function tell({ trace, error, argument }: Refusal): Told {
  const { addresses = [] } = error.operands!;
  const [only = argument.address] = addresses;
  const all = error.operands!.edges ?? [{ from: only, to: only, range: error.range }];
  // A module's opening and its closing have one address.
  const edges = all.length > 1 ? all.filter(({ from, to, range }) => from !== to || range) : all;
  const members = [...new Set(edges.map(({ from }) => from))];
  const how = ({ range }: Edge): { by?: string; text?: string } => {
    if (!range) return {};
    const by = surroundingsOf(trace, range)
      .path.filter((step) => typeof step === "string")
      .join(".");
    return { by: by || undefined, text: clip(trace.source.text(range)) };
  };
  const clause = (edge: Edge): string => {
    const { by, text } = how(edge);
    if (!text)
      return edge.to.startsWith(edge.from)
        ? `${edge.from} is complete only with ${edge.to}`
        : edge.from.startsWith(edge.to)
          ? `${edge.from} lies in ${edge.to}`
          : `${edge.from} needs ${edge.to}`;
    return by === "depends_on"
      ? `${edge.from} has depends_on ${text}`
      : `${edge.from} reads ${text}${by && !edge.from.endsWith(`.${by}`) ? ` in ${by}` : ""}`;
  };

  const board = new Storyboard();
  const draw = (count: number): void => {
    const shown = edges.slice(0, count);
    const current = [count - 1];
    const waiting = excerpt(
      "waits",
      shown,
      ({ from }, index): Item => ({
        id: `waits${index}`,
        text: from,
        state: count === edges.length ? (index === 0 ? "error" : undefined) : index === count - 1 ? undefined : "muted",
      }),
      current,
    );
    const awaited = excerpt(
      "for",
      shown,
      (edge, index): Item => {
        const closes = index === edges.length - 1;
        return {
          id: `for${index}`,
          text: edge.to,
          note: edge.range
            ? `${how(edge).text === edge.to ? "" : `${how(edge).text}, `}${trace.source.place(edge.range)}`
            : "through its module",
          from: [`waits${index}`],
          state: closes ? "error" : undefined,
        };
      },
      current,
    );
    board.column("waits", "This", waiting).column("for", "Waits for", awaited);
  };
  edges.forEach((edge, index) => {
    if (edges.length > MOST_EDGES && index >= MOST_EDGES - 2 && index < edges.length - 2) return;
    draw(index + 1);
    const closes = index === edges.length - 1 && index > 0;
    board.step(
      `edge${index}`,
      closes ? "Back again" : "Waits",
      `${clause(edge)}, so it waits for ${edge.from === edge.to ? "itself" : edge.to}.${closes ? " That is where this began." : ""}`,
      edge.range,
    );
  });
  board.step(
    "refused",
    "Refused",
    `Terraform evaluates each block whole, after all that it refers to, so ${members.length === 1 ? "this one can never start" : "none of these can go first"}. It stops with "${clip(error.title, 120)}".`,
    ...edges.slice(0, MOST_EDGES).map(({ range }) => range),
  );
  const isConditional = edges.some(
    ({ range }) => range && surroundingsOf(trace, range).expressions.some(({ kind }) => kind === "conditional"),
  );
  const others = addresses.length - members.length;
  const resources = members.filter((member) => trace.place(member).resource);
  return {
    title:
      members.length === 1
        ? `${only} refers to itself`
        : `${listing(resources.length > 1 ? resources : members, 3)} wait for each other`,
    summary: `${edges.slice(0, 6).map(clause).join(". ")}${edges.length > 6 ? `, and so on through ${counted(edges.length - 6, "more reference")}` : ""}. So ${members.length === 1 ? "it waits for itself" : "none of them can be evaluated first"}.${isConditional ? EITHER_BRANCH : ""}${others > 0 ? ` The error lists ${counted(others, "more object")}, on other ways round.` : ""}`,
    advice: cycleAdvice(members),
    layer: "configuration",
    shows: "error",
    fixes: [],
    ...board.done(),
  };
}
