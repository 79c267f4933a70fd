import { Release } from "../../../releases/index.ts";
import { formatAddress, decodeObject, type StoredObject } from "../../../state/index.ts";
import type { Value } from "../../../values/index.ts";
import type { Walk } from "../walk/walk.ts";
import type { Model } from "./model.ts";
import { withProviderSensitivity } from "./sensitive.ts";

/** A stored object as the provider in use reads it. Undefined if that provider is too old to. */
export function priorValue(walk: Walk, stored: StoredObject, model: Model): Value | undefined {
  const { instance, schemaVersion, movedFrom } = stored;
  const address = formatAddress(instance);
  const { version = schemaVersion } = model;
  if (instance.mode === "managed" && model.exact && schemaVersion > version) {
    const detail = `The state of ${address} was written by a newer release of its provider than the one in use. Pick that release, or a later one.`;
    return void walk.refuse("Resource instance managed by newer provider version", detail);
  }
  if (instance.mode === "managed" && !model.inferred && schemaVersion !== version) {
    const text = `The state has ${instance.type} in schema version ${schemaVersion}, not ${version}. The provider would convert it; here its attributes are matched by name.`;
    walk.work.assume({ id: `state:${instance.type}:${schemaVersion}`, text });
  }
  if (instance.mode === "managed" && stored.sensitive.length > 0) noteLaterMarks(walk);
  return marked(walk, decodeObject(stored, model.block, movedFrom ?? address), model);
}

function noteLaterMarks({ project: { release, priorState }, work }: Walk): void {
  const { writtenBy } = priorState.state;
  if (!writtenBy || !release.does("tracksSensitivity") || release.does("savesProviderSensitivity")) return;
  if (!new Release(writtenBy).does("savesProviderSensitivity")) return;
  const text = `The state was written by ${writtenBy}, which saves the attributes that a provider calls sensitive. ${release.product} ${release.version} would plan an update to drop those marks, which changes no value and is not shown here.`;
  work.assume({ id: "state:sensitive", text });
}

/** With the marks that its schema asks for. */
export function marked({ project }: Walk, value: Value, { block }: Model): Value {
  return withProviderSensitivity(value, block, project.release.does("sensitiveBlocksHideTheirSet"));
}
