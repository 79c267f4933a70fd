import { error, isFailure, type Work } from "../../base/index.ts";
import { Failure } from "../../evaluate/hil/index.ts";
import type { Host } from "../../functions/index.ts";
import { standInsOf, STRING, unknownValue, withMarks, type Mark, type Value } from "../../values/index.ts";
import type { PlanEvent } from "../terraform/events.ts";
import type { PlanInput } from "../terraform/input.ts";
import { StandIns } from "../terraform/stand-in/stand-ins.ts";
import type { Attributes } from "./attributes.ts";
import type { Graph, Node, ResourceNode } from "./graph.ts";
import type { Model, Models } from "./models.ts";
import type { Diagnostic011 } from "./plan.ts";
import type { Store } from "./store.ts";

/** What stays the same through all walks. */
export interface Project {
  readonly input: PlanInput;
  readonly graph: Graph;
  readonly models: Models;
  /** The root variables that tfvars and flags set, as raw values. */
  readonly given: ReadonlyMap<string, Value>;
}

export type Operation = "validate" | "refresh" | "plan" | "apply";

/** A resource as references find it. */
export interface Instances {
  readonly model: Model;
  /** By index; undefined for one that has no state. */
  readonly states: readonly (Attributes | undefined)[];
  /** It is a data source that needs the cloud, so whatever is asked of it gets a stand-in. */
  readonly standsIn?: boolean;
}

/** One pass over the graph. */
export class Walk {
  readonly project: Project;
  readonly operation: Operation;
  readonly work: Work<PlanEvent>;
  readonly store: Store;
  readonly host: Host;
  readonly standIns: StandIns;
  readonly diagnostics: Diagnostic011[] = [];
  /** Of variables, locals, outputs and provider blocks, and of any node whose error rests on a stand-in. */
  readonly values = new Map<Node, Value>();
  readonly resources = new Map<ResourceNode, Instances>();
  /** By the full text of the reference, since every instance of a resource may read the same long list or map. */
  readonly readings = new Map<string, Value>();
  /** How many instances `count` has made so far. */
  instances = 0;
  private readonly failed = new Set<Node>();

  constructor(project: Project, operation: Operation, store: Store, work: Work<PlanEvent>) {
    this.project = project;
    this.operation = operation;
    this.store = store;
    this.work = work;
    const { input } = project;
    this.standIns = new StandIns(input, work, (warning) => this.diagnostics.push(warning));
    this.host =
      input.missingVariables === "error" ? input : { ...input, missingFile: (path) => this.standIns.file(path) };
  }

  /** A node that fails stops only the nodes that need it. */
  run(visit: (node: Node) => void): void {
    const { order, needs } = this.project.graph;
    for (const node of order) {
      if (needs.get(node)!.some((needed) => this.failed.has(needed))) this.failed.add(node);
      else this.attempt(node, node.address, () => visit(node));
    }
  }

  /** `instance` says that Terraform lists this failure with those of the resource's other instances. */
  attempt<Result>(node: Node, address: string, task: () => Result, instance = false): Result | undefined {
    try {
      return task();
    } catch (thrown) {
      if (!(thrown instanceof Failure)) throw thrown;
      const { message, detail, range, marks, unsupported } = thrown;
      const group = instance ? node.address : undefined;
      const counts = this.report(
        { ...error(`${address}: ${message}`, detail, range), address, group, unsupported },
        marks,
      );
      if (counts) this.failed.add(node);
      else this.values.set(node, withMarks(unknownValue(STRING), marks));
      return undefined;
    }
  }

  /** An error that rests on a stand-in is listed as an assumption. Says whether it is Terraform's own. */
  report(diagnostic: Diagnostic011, marks?: readonly Mark[]): boolean {
    const restsOn = [...(diagnostic.restsOn ?? []), ...standInsOf(marks)];
    this.diagnostics.push(restsOn.length > 0 ? { ...diagnostic, restsOn } : diagnostic);
    if (restsOn.length === 0) return true;
    const { title, range } = diagnostic;
    const text = `With what stands in for ${restsOn.join(" and ")}, Terraform would stop here: ${title.replace(/ in:\n[^]*/, "")}`;
    this.work.assume({ id: `error:${title}`, text, range });
    return false;
  }

  hasErrors(): boolean {
    return this.diagnostics.some(isFailure);
  }
}
