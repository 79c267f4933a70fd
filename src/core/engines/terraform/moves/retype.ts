import type { Work } from "../../../base/index.ts";
import type { StoredObject } from "../../../state/index.ts";
import { entriesOf } from "../../../state/shapes.ts";
import { resourceOf, type Graph } from "../graph/graph.ts";

/** An object that was moved to a resource of another type, as that type's provider converts it. */
export function retyped(moved: StoredObject, from: string, graph: Graph, work: Work): StoredObject {
  const { instance } = moved;
  const provider = resourceOf(graph.root, instance)?.source ?? moved.provider;
  const converted = { ...moved, provider, schemaVersion: 0 };
  if (from === "null_resource" && instance.type === "terraform_data") {
    const attributes = new Map(entriesOf(moved.attributes));
    return { ...converted, attributes: { id: attributes.get("id"), triggers_replace: attributes.get("triggers") } };
  }
  const text = `A provider accepts only some moves between types, and converts the object itself. Here ${from} becomes ${instance.type} with its attributes matched by name.`;
  work.assume({ id: `move:${from}:${instance.type}`, text });
  return converted;
}
