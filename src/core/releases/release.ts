import type { Assumption } from "../base/index.ts";
import type { Difference, Era } from "./difference.ts";
import { RECORDED_RELEASES } from "./recorded.ts";
import { LANGUAGE } from "./table/language.ts";
import { LAYOUT } from "./table/layout.ts";
import { PLANNING } from "./table/planning.ts";
import { SYNTAX } from "./table/syntax.ts";
import { TERRAFORM_011 } from "./table/terraform011.ts";
import { compareVersions, nearestVersion, normalVersion } from "./version.ts";

const TABLE = { ...TERRAFORM_011, ...SYNTAX, ...LANGUAGE, ...PLANNING, ...LAYOUT };

export type BehaviourName = keyof typeof TABLE;
export type Behaviour<Name extends BehaviourName> =
  (typeof TABLE)[Name] extends Difference<infer Value> ? Value : never;

export const NEWEST_RELEASE = "1.15.5";
const TOFU = "tofu-";
const FORKED_FROM = "1.5.7";

/** A release of Terraform or OpenTofu. Code asks it what it does, and never compares its number. */
export class Release {
  /** As in flags and links: `1.15.5`, `tofu-1.11.5`. */
  readonly id: string;
  readonly product: "Terraform" | "OpenTofu";
  readonly version: string;
  private readonly asked = new Map<BehaviourName, Era<unknown>>();

  constructor(id: string = NEWEST_RELEASE) {
    this.id = id;
    this.product = id.startsWith(TOFU) ? "OpenTofu" : "Terraform";
    this.version = id.replace(TOFU, "");
  }

  does<Name extends BehaviourName>(name: Name): Behaviour<Name> {
    return this.ask(name).value as Behaviour<Name>;
  }

  private ask(name: BehaviourName): Era<unknown> {
    let era = this.asked.get(name);
    if (!era) this.asked.set(name, (era = this.era(name)));
    return era;
  }

  /** The behaviours that were asked for so far: the only ones that can have shaped a result. */
  consulted(): BehaviourName[] {
    return [...this.asked.keys()];
  }

  era(name: BehaviourName): Era<unknown> {
    const { terraform, opentofu = [] }: Difference<unknown> = TABLE[name];
    const inForce = (eras: readonly Era<unknown>[], version: string): Era<unknown> | undefined =>
      eras.findLast((era) => compareVersions(era.from, version) <= 0);
    if (this.product === "Terraform") return inForce(terraform, this.version) ?? terraform[0]!;
    return inForce(opentofu, this.version) ?? inForce(terraform, FORKED_FROM) ?? terraform[0]!;
  }

  /** A provider's source address with the host that this product takes it from, if it names none. */
  qualifiedSource(source: string): string {
    if (source.split("/").length > 2) return source;
    return `${this.product === "OpenTofu" ? "registry.opentofu.org" : "registry.terraform.io"}/${source}`;
  }

  /** What a result must say if this release was never recorded. */
  assumption(): Assumption | undefined {
    if (RECORDED_RELEASES.includes(this.id)) return undefined;
    const siblings = RECORDED_RELEASES.filter((id) => id.startsWith(TOFU) === this.id.startsWith(TOFU));
    const nearest = new Release(nearestVersion(this.version, siblings));
    return {
      id: "release",
      text: `${this.product} ${this.version} was not recorded. It is taken to behave like ${nearest.version}, the nearest recorded release, apart from the differences that are documented between them.`,
    };
  }
}

/** `v1.5` as `1.5.0`, `opentofu-1.9` as `tofu-1.9.0`; undefined for text that names no release. */
export function releaseId(text: string): string | undefined {
  const [, tofu, number = ""] = /^(?:((?:open)?tofu)[- ]?|terraform[- ]?)?(.*)$/is.exec(text.trim()) ?? [];
  const version = normalVersion(number);
  return version && (tofu ? TOFU + version : version);
}

export function describeBehaviour(name: BehaviourName): string {
  return TABLE[name].about;
}

/** Every release that was recorded or that begins an era: Terraform's in order, then OpenTofu's. */
export function notableReleases(): string[] {
  const rows: Difference<unknown>[] = Object.values(TABLE);
  const boundaries = rows.flatMap((row) => row.terraform.slice(1).map((era) => era.from));
  const ids = [...new Set(["0.9.1", ...boundaries, ...RECORDED_RELEASES])].toSorted(compareVersions);
  return [...ids.filter((id) => !id.startsWith(TOFU)), ...ids.filter((id) => id.startsWith(TOFU))];
}
