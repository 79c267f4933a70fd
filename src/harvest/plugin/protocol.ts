import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadSync, type MethodDefinition, type ServiceDefinition } from "@grpc/proto-loader";

export interface WireAttribute {
  readonly name: string;
  readonly type?: string;
  readonly nested?: { readonly attributes: WireAttribute[]; readonly nesting: number };
  readonly required?: boolean;
  readonly optional?: boolean;
  readonly computed?: boolean;
  readonly sensitive?: boolean;
  readonly deprecated?: boolean;
  readonly writeOnly?: boolean;
}

export interface WireBlock {
  readonly attributes: WireAttribute[];
  readonly blocks?: { name: string; block: WireBlock; nesting: number; minItems?: number; maxItems?: number }[];
  readonly deprecated?: boolean;
}

export interface WireSchema {
  readonly version?: number;
  readonly block: WireBlock;
}

export interface WirePath {
  readonly steps: { name?: string; key?: string; index?: number }[];
}

export interface WireDiagnostic {
  readonly severity: number;
  readonly summary?: string;
  readonly detail?: string;
  readonly path?: WirePath;
}

export const SEVERITY_ERROR = 1;

interface Packed {
  readonly msgpack: Uint8Array;
}

export interface Calls {
  Schemas: [
    object,
    { provider: WireSchema; resources: Record<string, WireSchema>; dataSources: Record<string, WireSchema> },
  ];
  Prepare: [{ config: Packed }, { config?: Packed }];
  Configure: [{ terraformVersion: string; config: Packed }, { diagnostics: WireDiagnostic[] }];
  Validate: [{ type: string; config: Packed }, { diagnostics: WireDiagnostic[] }];
  ValidateData: Calls["Validate"];
  Plan: [
    { type: string; prior: Packed; proposed: Packed; config: Packed },
    { planned?: Packed; replace: WirePath[]; diagnostics: WireDiagnostic[] },
  ];
}

export type Call = keyof Calls;

/** Each call's name in versions 5 and 6. */
const NAMES: Record<Call, readonly [string, string]> = {
  Schemas: ["GetSchema", "GetProviderSchema"],
  Prepare: ["PrepareProviderConfig", "ValidateProviderConfig"],
  Configure: ["Configure", "ConfigureProvider"],
  Validate: ["ValidateResourceTypeConfig", "ValidateResourceConfig"],
  ValidateData: ["ValidateDataSourceConfig", "ValidateDataResourceConfig"],
  Plan: ["PlanResourceChange", "PlanResourceChange"],
};

const services = new Map<number, ServiceDefinition>();

export function methodOf(version: number, call: Call): MethodDefinition<object, object> {
  if (!services.has(version)) services.set(version, loadService(version));
  return { ...services.get(version)![call]!, path: `/tfplugin${version}.Provider/${NAMES[call][version - 5]}` };
}

function loadService(version: number): ServiceDefinition {
  const source = readFileSync(new URL("plugin.proto", import.meta.url), "utf8");
  const folder = mkdtempSync(join(tmpdir(), "whyplan-proto-"));
  const file = join(folder, "plugin.proto");
  writeFileSync(file, version === 6 ? source.replace(/^.*\/\/ version 6:/m, "") : source);
  const definition = loadSync(file, { longs: Number, arrays: true, objects: true });
  rmSync(folder, { recursive: true });
  return definition["plugin.Provider"] as ServiceDefinition;
}
