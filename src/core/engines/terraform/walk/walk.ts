import {
  append,
  checkLimit,
  error,
  isFailure,
  type Diagnostic,
  type Problem,
  type Range,
  type Work,
} from "../../../base/index.ts";
import { restsOn } from "../../../evaluate/index.ts";
import type { Host } from "../../../functions/index.ts";
import type { Provider } from "../../../providers/index.ts";
import type { InstanceKey } from "../../../state/index.ts";
import type { Body } from "../../../syntax/index.ts";
import { deepMarks, type Value } from "../../../values/index.ts";
import type { PlanEvent } from "../events.ts";
import type { ModuleNode, Node, ProviderNode } from "../graph/node.ts";
import { StandIns } from "../stand-in/stand-ins.ts";
import { ModuleInstance } from "./module-instance.ts";
import type { Project } from "./project.ts";

export type CheckStatus = "pass" | "fail" | "unknown";

interface CheckResult {
  readonly status: CheckStatus;
  /** The author's message, for one that failed. */
  readonly message?: string;
}

/** In units of work. */
const COSTS = { visit: 60, diagnostic: 300 };

/** One pass over the graph, in the phase of its work: the values found so far, and what went wrong. */
export class Walk {
  readonly project: Project;
  readonly work: Work<PlanEvent>;
  /** Validation looks at each module once, with every variable and resource unknown. */
  readonly validating: boolean;
  readonly host: Host;
  readonly standIns: StandIns;
  readonly root: ModuleInstance;
  /** The instances of each provider configuration, by key. Only OpenTofu has more than one. */
  readonly providers = new Map<ProviderNode, ReadonlyMap<InstanceKey, Provider>>();
  /** How each condition came out, by the address of the instance that has it. */
  readonly checks = new Map<string, CheckResult[]>();
  /** Those that failed, and those that were skipped because they need one that did. */
  readonly unfinished = new Set<Node>();
  /** The content of each dynamic block whose references have been checked. */
  readonly soundContent = new Set<Body>();
  private readonly reported = new Map<string, Diagnostic>();
  private readonly instances = new Map<ModuleNode, ModuleInstance[]>();
  private failures = 0;
  private instanceCount = 0;

  constructor(project: Project, work: Work<PlanEvent>) {
    const { files, release, libraries, missingVariables } = project.input;
    this.project = project;
    this.work = work;
    this.validating = work.site.phase === "validate";
    this.standIns = new StandIns(project.input, work, (diagnostic) => this.report([diagnostic]));
    const missingFile = missingVariables === "stand-in" ? (path: string) => this.standIns.file(path) : undefined;
    this.host = { release, libraries, files, missingFile };
    this.root = new ModuleInstance(project.graph.root);
    this.add(this.root);
  }

  get diagnostics(): Diagnostic[] {
    return [...this.reported.values()];
  }

  /** Like Terraform, it goes on after an error with whatever does not depend on the node that failed. */
  run(visit: (node: Node) => void): void {
    const targeting = this.validating ? undefined : this.project.targeting;
    for (const node of this.project.graph.order) {
      if (targeting && !targeting.keeps(node)) continue;
      const before = this.failures;
      const blocked = this.unfinished.size > 0 && node.needs.some((needed) => this.unfinished.has(needed));
      if (!blocked) visit(node);
      if (blocked || this.failures > before) this.unfinished.add(node);
    }
  }

  /** False if one of them is an error of Terraform's own. One that rests on a stand-in is an assumption instead. */
  report(diagnostics: readonly Diagnostic[]): boolean {
    const before = this.failures;
    for (const diagnostic of diagnostics) {
      const { severity, title, detail, range, address = "", restsOn: ids = [] } = diagnostic;
      const place = range ? `${range.file}:${range.start}` : "";
      this.work.budget.spend(COSTS.diagnostic);
      this.reported.set(`${title} ${place} ${address} ${detail}`, diagnostic);
      if (isFailure(diagnostic)) this.failures++;
      else if (severity === "error") {
        const text = `"${title}" arises here, but only from what is assumed for ${ids.join(", ")}, so the plan goes on. ${detail}`;
        this.work.assume({ id: `error:${title}:${place}`, text, range });
      }
    }
    return this.failures === before;
  }

  /** Reports one error. It rests on whatever stand-ins the value that it is `about` holds; see `report` for the result. */
  refuse(title: string, detail: string, range?: Range, about?: Value, problem?: Problem): boolean {
    return this.report([
      { ...error(title, detail, range, problem), restsOn: about && restsOn({ marks: deepMarks(about) }) },
    ]);
  }

  instancesOf(module: ModuleNode): readonly ModuleInstance[] {
    return this.instances.get(module) ?? [];
  }

  /** Visits one declaration of a module in each of the module's instances. */
  eachInstanceOf(module: ModuleNode, visit: (instance: ModuleInstance) => void): void {
    this.work.budget.map(this.instancesOf(module), visit);
  }

  /** The visits to come are paid for at once, so that too many are refused before any is made. */
  add(instance: ModuleInstance): void {
    this.work.budget.spend(COSTS.visit * instance.node.nodes.length);
    append(this.instances, instance.node, instance);
  }

  /** Call it before making that many resource or module instances. */
  countInstances(count: number): void {
    checkLimit("instances", (this.instanceCount += count));
  }
}
