import { readFileSync } from "node:fs";
import protobuf from "protobufjs";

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
    { provider: WireSchema } & Record<"resources" | "dataSources" | "ephemerals", Record<string, WireSchema>>,
  ];
  Identities: [object, { identities: Record<string, { attributes: WireAttribute[] }> }];
  Prepare: [{ config: Packed }, { config?: Packed }];
  Configure: [{ terraformVersion: string; config: Packed }, { diagnostics: WireDiagnostic[] }];
  Validate: [{ type: string; config: Packed }, { diagnostics: WireDiagnostic[] }];
  ValidateData: Calls["Validate"];
  ValidateEphemeral: Calls["Validate"];
  Plan: [
    { type: string; prior: Packed; proposed: Packed; config: Packed },
    { planned?: Packed; replace: WirePath[]; diagnostics: WireDiagnostic[] },
  ];
}

export type Call = keyof Calls;

export const VALIDATE = { managed: "Validate", data: "ValidateData", ephemeral: "ValidateEphemeral" } as const;

/** Each call's name in versions 5 and 6. */
const NAMES: Record<Call, readonly [string, string]> = {
  Schemas: ["GetSchema", "GetProviderSchema"],
  Identities: ["GetResourceIdentitySchemas", "GetResourceIdentitySchemas"],
  Prepare: ["PrepareProviderConfig", "ValidateProviderConfig"],
  Configure: ["Configure", "ConfigureProvider"],
  Validate: ["ValidateResourceTypeConfig", "ValidateResourceConfig"],
  ValidateData: ["ValidateDataSourceConfig", "ValidateDataResourceConfig"],
  ValidateEphemeral: ["ValidateEphemeralResourceConfig", "ValidateEphemeralResourceConfig"],
  Plan: ["PlanResourceChange", "PlanResourceChange"],
};

const SOURCE = readFileSync(new URL("plugin.proto", import.meta.url), "utf8");

const SERVICES = [SOURCE, SOURCE.replace(/^.*\/\/ version 6:/m, "")].map((source) =>
  protobuf.parse(source).root.resolveAll().root.lookupService("Provider"),
);

interface Method<Name extends Call> {
  readonly path: string;
  readonly encode: (request: Calls[Name][0]) => Uint8Array;
  readonly decode: (answer: Uint8Array) => Calls[Name][1];
}

export function methodOf<Name extends Call>(version: number, call: Name): Method<Name> {
  const method = SERVICES[version - 5]!.methods[call]!;
  const [request, answer] = [method.resolvedRequestType!, method.resolvedResponseType!];
  return {
    path: `/tfplugin${version}.Provider/${NAMES[call][version - 5]}`,
    encode: (message) => request.encode(message).finish(),
    decode: (bytes) => answer.toObject(answer.decode(bytes), { longs: Number, arrays: true, objects: true }),
  };
}
