import { groupBy } from "../../base/index.ts";
import { explainPlan, isNamedIn, RULES, type Explained, type Finding } from "../../explain/index.ts";
import { isEdit } from "../../explain/read/compare.ts";
import { isPending, type ResourceChange } from "../../plans/index.ts";
import { partAt } from "../../values/index.ts";
import { localAddress, topAttribute } from "../simulation.ts";
import { FindingSet } from "./finding-set.ts";
import type { Post } from "./posts.ts";
import { relevanceIn } from "./relevance.ts";

/** What one post's output shows by itself. */
export class Testimony {
  readonly post: Post;
  /** One for each of its plans. */
  readonly plans: readonly Explained[];
  readonly ofErrors: readonly Finding[];
  readonly findings: readonly Finding[];
  readonly shown: FindingSet;
  /** Its plans update or replace something. */
  readonly hasEdits: boolean;
  private readonly changes: Map<string, ResourceChange[]>;
  readonly relevance: (finding: Finding) => number;

  constructor(post: Post) {
    const { output, said } = post;
    const { errors: diagnostics, tolerated } = output;
    const logged = { readFrom: "text", resources: [], outputs: [], diagnostics, tolerated } as const;
    const inLog = diagnostics.length + tolerated.length > 0 ? explainPlan(logged, { said }, RULES).findings : [];
    this.post = post;
    this.plans = output.plans.map((plan, index) => {
      // A first plan that is shown before the one in question is no part of the complaint.
      const isPrelude = index < output.plans.length - 1 && plan.resources.every(({ action }) => action === "create");
      return explainPlan(plan, { said: isPrelude ? undefined : said, applied: plan.applied }, RULES);
    });
    this.relevance = relevanceIn(said, output.plans, this.plans);
    this.ofErrors = inLog.filter(({ shows }) => shows === "error");
    this.findings = [
      ...this.ofErrors,
      ...this.plans.flatMap(({ findings }) => findings),
      // A taint or a trigger surprises nobody who asked for it, and is the answer to somebody who complains.
      ...this.plans.flatMap(({ causes }) =>
        causes.filter(({ kind, counts }) => said.complains && kind === "requested" && counts.replace > 0),
      ),
      ...inLog.filter(({ shows }) => shows !== "error"),
    ];
    this.hasEdits = output.plans.some(({ resources }) => resources.some(isEdit));
    this.shown = new FindingSet(this.findings);
    this.changes = groupBy(
      output.plans.flatMap(({ resources }) => resources.filter(isPending)),
      ({ address }) => localAddress(address),
    );
  }

  /** The last change that prints a finding's attribute. */
  changeFor({ address, attribute }: Finding): ResourceChange | undefined {
    return this.changes.get(localAddress(address))?.findLast(({ after }) => partAt(after, topAttribute(attribute)));
  }

  /** Whether its plans change a finding's resource, or the finding can bear on any other. */
  touches({ kind, address }: Finding): boolean {
    return kind === "deferred-read" || kind === "always-changes" || this.changes.has(localAddress(address));
  }

  /** Whether one of its errors points at a finding's resource and attribute. */
  hasErrorAt({ address, attribute }: Finding): boolean {
    return this.post.output.errors.some(
      ({ address: at, operands: { argument, path } }) =>
        at && localAddress(at) === localAddress(address) && (argument ?? path?.[0]) === topAttribute(attribute),
    );
  }

  mentions({ attribute }: Finding): boolean {
    return attribute !== "" && isNamedIn(this.post.said.code, topAttribute(attribute));
  }
}
