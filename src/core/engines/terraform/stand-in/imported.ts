import { untraced } from "../../../base/index.ts";
import { emptyValue, objectOf } from "../../../evaluate/index.ts";
import { BUILT_IN_PROVIDER } from "../../../state/index.ts";
import { isRecord, stringValue, type RecordValue, type Value } from "../../../values/index.ts";
import { callFor } from "../resource/calls.ts";
import type { Importing } from "../resource/imports.ts";
import type { ResourceInstance } from "../resource/instance.ts";
import { marked } from "../resource/prior.ts";
import { absent } from "../resource/propose.ts";
import { filledIn } from "./fill.ts";

/** The cloud cannot be asked, so the object is taken to be what creating it from this configuration would give. */
export function importedObject(resourceInstance: ResourceInstance, config: Value, { id, block }: Importing): Value {
  const { walk, node, model, provider, address, evalContext } = resourceInstance;
  const withId = ({ entries }: RecordValue): Value =>
    objectOf(model.block, entries.has("id") ? new Map(entries).set("id", stringValue(id)) : entries);
  // There is nothing to a terraform_data but what the state says, so importing one gives only its id.
  if (node.source === BUILT_IN_PROVIDER) return withId(emptyValue(model.block));

  const known = filledIn(config, { id: address, name: node.resource.type });
  const call = {
    ...callFor(resourceInstance, known),
    work: untraced(evalContext.work),
    prior: absent(resourceInstance),
  };
  const { planned } = provider.plan({ ...call, proposed: call.config });
  const { state } = provider.apply({ ...call, planned, serial: 0 });
  const guess = withId(isRecord(state) ? state : emptyValue(model.block));
  const text = `${address} is imported from the cloud, which whyplan cannot ask. It is taken to match its configuration.`;
  return marked(
    walk,
    walk.standIns.object({ id: `import.${address}`, text, range: block.range }, guess, config),
    model,
  );
}
