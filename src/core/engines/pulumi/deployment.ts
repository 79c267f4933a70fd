import { error, hasErrors, warning, type Diagnostic, type Files, type Range, type Work } from "../../base/index.ts";
import type { AppliedChange, OutputChange } from "../../plans/index.ts";
import { createProvider, type CloudSettings, type ProviderParts } from "../../providers/index.ts";
import type { Release } from "../../releases/index.ts";
import type { ResourceSchema, Schemas } from "../../schema/index.ts";
import {
  isRecord,
  isWhollyKnown,
  nullValue,
  objectValue,
  partAt,
  sameValue,
  stringValue,
  type Value,
} from "../../values/index.ts";
import { payForOutput, type PlanEvent } from "../terraform/index.ts";
import { objectOf, withoutNulls } from "./bridge/properties.ts";
import { Bridged, NOWHERE, type Bridging, type Step } from "./bridge/resource.ts";
import { classOf, terraformType, tokenOf, type ResourceClass } from "./bridge/types.ts";
import { storedKey, type Checkpoint, type Stored } from "./checkpoint.ts";
import { NotSimulated } from "./program/datum.ts";
import type { Host, Registration } from "./program/library.ts";
import { runProgram } from "./program/program.ts";
import type { Program } from "./program/tree.ts";
import type { Project } from "./project.ts";
import type { PulumiRelease } from "./releases.ts";

/** All that a preview depends on, besides the state. */
export interface Surroundings {
  readonly files: Files;
  readonly program: Program;
  readonly project: Project;
  readonly release: PulumiRelease;
  readonly schemas: Schemas;
  /** Has the harvested aws types as its keys. */
  readonly names: object;
  readonly providerParts: ProviderParts;
  readonly cloud: CloudSettings;
  readonly terraform: Release;
}

/** One run of a program against a stack: a preview, or an update that carries each step out as it comes. */
export class Deployment implements Host {
  readonly project: string;
  readonly stack: string;
  readonly steps: Step[] = [];
  readonly applied: AppliedChange[] = [];
  readonly diagnostics: Diagnostic[] = [];
  /** The stack's resources after the steps so far. */
  readonly resources: Map<string, Stored>;
  private readonly exported = new Map<string, { readonly value: Value; readonly range: Range }>();
  private readonly registered = new Set<string>();
  private readonly surroundings: Surroundings;
  private readonly checkpoint: Checkpoint;
  private readonly bridging: Bridging;
  private readonly isComplete: boolean;

  constructor(surroundings: Surroundings, checkpoint: Checkpoint, work: Work<PlanEvent>) {
    const { files, project, release, schemas, providerParts, cloud, terraform } = surroundings;
    this.project = project.name;
    this.stack = project.stack;
    this.surroundings = surroundings;
    this.checkpoint = checkpoint;
    this.resources = new Map(checkpoint.resources);
    const config = project.region ? objectValue([["region", stringValue(project.region)]]) : undefined;
    const provider = createProvider({
      name: "aws",
      release: release.aws,
      schemas,
      providerParts,
      config,
      cloud,
      terraform,
    });
    this.bridging = { provider, release, serial: checkpoint.serial, work, report: (found) => this.report(found) };

    const leftOut = runProgram(surroundings.program, files, this, work.budget);
    for (const diagnostic of leftOut) this.diagnostics.push(diagnostic);
    // A statement that was left out may still make its resources, so none is deleted.
    this.isComplete = leftOut.length === 0;
    if (this.isComplete && !hasErrors(this.diagnostics)) this.deleteTheRest();
    if (!this.isComplete) {
      work.assume({
        id: "pulumi:left-out",
        text: "Some statements of the program are not simulated, so the preview lacks what they make, and deletes nothing.",
      });
    }
  }

  register(registration: Registration): Value {
    const { name, range } = registration;
    const token = tokenOf(registration);
    const key = storedKey({ token, name });
    const bridged = new Bridged(
      this.schemaOf(registration, range),
      name,
      this.checkpoint.resources.get(key),
      this.bridging,
    );
    const step = bridged.preview(registration);
    if (this.registered.has(key)) {
      this.report(
        error(
          "Duplicate resource URN",
          `Another ${token} is called "${name}" already. Give each a name of its own.`,
          range,
        ),
      );
    } else this.steps.push(step);
    this.registered.add(key);
    if (this.bridging.work.site.phase !== "apply" || hasErrors(this.diagnostics))
      return bridged.outputsOf(step.change.after);

    const saved = this.carryOut(bridged, step);
    const outputs = bridged.outputsOf(saved);
    const id = partAt(saved, "id");
    if (id?.kind === "string")
      this.resources.set(key, {
        token,
        name,
        id: id.value,
        inputs: objectOf(step.inputs),
        outputs: withoutNulls(outputs),
      });
    return outputs;
  }

  export(name: string, value: Value, range: Range): void {
    payForOutput(value, this.bridging.work.budget);
    this.exported.set(name, { value, range });
  }

  /** The stack's outputs, in order of their names. */
  outputs(): OutputChange[] {
    const { outputs: old } = this.checkpoint;
    const names = new Set([...this.exported.keys(), ...(old && isRecord(old) ? old.entries.keys() : [])]);
    return [...names].toSorted().map((name) => {
      const before = (old && partAt(old, name)) ?? nullValue();
      const { value: after, range } = this.exported.get(name) ?? { value: this.isComplete ? nullValue() : before };
      const same =
        isWhollyKnown(after) && (sameValue(before, after) || (before.kind === "null" && after.kind === "null"));
      const action = same ? "no-op" : before.kind === "null" ? "create" : after.kind === "null" ? "delete" : "update";
      return { name, action, before, after, range };
    });
  }

  private report(diagnostic: Diagnostic): void {
    const isSame = ({ title, address }: Diagnostic): boolean =>
      title === diagnostic.title && address === diagnostic.address;
    if (!this.diagnostics.slice(-20).some(isSame)) this.diagnostics.push(diagnostic);
  }

  private carryOut(bridged: Bridged, step: Step): Value {
    const saved = bridged.apply(step);
    if (step.change.action !== "no-op") this.applied.push({ change: step.change, saved });
    return saved;
  }

  private schemaOf(resource: ResourceClass, range: Range): ResourceSchema {
    const { names, schemas, release } = this.surroundings;
    const type = terraformType(resource, names);
    const found = type === undefined ? undefined : schemas.lookup("aws", release.aws, "managed", type);
    if (found?.kind !== "found") {
      throw new NotSimulated(
        `No resource type of aws ${release.aws} fits aws.${resource.module}.${resource.className}.`,
        range,
      );
    }
    found.assumptions.forEach(this.bridging.work.assume);
    return found.schema;
  }

  private deleteTheRest(): void {
    for (const [key, stored] of [...this.checkpoint.resources].toReversed()) {
      const resource = classOf(stored.token);
      if (this.registered.has(key) || !resource) continue;
      try {
        const bridged = new Bridged(this.schemaOf(resource, NOWHERE), stored.name, stored, this.bridging);
        const step = bridged.removal(stored);
        this.steps.push(step);
        if (this.bridging.work.site.phase === "apply") this.carryOut(bridged, step);
        this.resources.delete(key);
      } catch (problem) {
        if (!(problem instanceof NotSimulated)) throw problem;
        this.report(
          warning("Not simulated", `${problem.message} The deletion of ${stored.name} is left out of the preview.`),
        );
      }
    }
  }
}
