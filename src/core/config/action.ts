import { asCode, keywordOf, type Block, type Expression } from "../syntax/index.ts";
import { checkLabel, staticList } from "./constants.ts";
import { declarationOf, layout, onlyBlock, readBody } from "./content.ts";
import type { Loading } from "./loading.ts";
import type { ActionBlock, ActionEvent, ActionTrigger } from "./module.ts";
import { decodeProviderReference, impliedProvider } from "./provider.ts";
import { checkRepetition } from "./repetition.ts";

const ACTION = layout({ count: {}, for_each: {}, provider: {} }, { config: {} });
const TRIGGER = layout({ events: { required: true }, actions: { required: true }, condition: {} });
const EVENTS: readonly ActionEvent[] = ["before_create", "after_create", "before_update", "after_update"];

export function decodeAction(loading: Loading, block: Block): ActionBlock {
  const type = checkLabel(loading, block, 0, "Invalid action type name");
  const name = checkLabel(loading, block, 1, "Invalid action name");
  const content = readBody(loading, block.body, ACTION);
  checkRepetition(loading, content);
  const provider = content.value("provider");
  return {
    ...declarationOf(block),
    type,
    name,
    address: `action.${type}.${name}`,
    count: content.value("count"),
    forEach: content.value("for_each"),
    provider: (provider && decodeProviderReference(loading, provider)) ?? { name: impliedProvider(type) },
    config: onlyBlock(loading, content, "config")?.body,
  };
}

export function decodeActionTrigger(loading: Loading, block: Block): ActionTrigger {
  const content = readBody(loading, block.body, TRIGGER);
  const events: ActionEvent[] = [];
  for (const item of staticList(loading, content.value("events"))) {
    const word = keywordOf(item) ?? "";
    const event = EVENTS.find((known) => known === word);
    if (!event) loading.error(`Invalid "event" value ${word}`, `The events are ${EVENTS.join(", ")}.`, item.range);
    else if (events.includes(event)) loading.error(`Duplicate "${event}" event`, "Name it only once.", item.range);
    else events.push(event);
  }
  const items = staticList(loading, content.value("actions"));
  for (const [noun, { length }] of [
    ["actions", items],
    ["events", events],
  ] as const) {
    if (length === 0) loading.error(`No ${noun} specified`, "A trigger needs at least one.", block.headerRange);
  }
  const actions = items.flatMap((item) => decodeActionReference(loading, asCode(item)) ?? []);
  return { events, actions, condition: content.value("condition") };
}

function decodeActionReference(loading: Loading, item: Expression): ActionTrigger["actions"][number] | undefined {
  const { range } = item;
  const named = item.kind === "index" ? item.collection : item;
  const root = named.kind === "traversal" ? named.root : undefined;
  const [type, name, step] = named.kind === "traversal" ? named.steps : [];
  if (root === "action" && type?.kind === "attribute" && name?.kind === "attribute") {
    const key = item.kind === "index" ? item.key : step?.kind === "index" ? step.key : undefined;
    return { address: `action.${type.name}.${name.name}`, key, range };
  }
  const detail = "Name an action of this module, as in action.TYPE.NAME.";
  if (root === "module") loading.error("Invalid reference to action outside this module", detail, range);
  else if (root && root !== "var" && root !== "local")
    loading.error("Invalid action argument inside action_triggers", detail, range);
  return loading.error("No actions specified", detail, range);
}
