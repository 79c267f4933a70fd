import { bodyOf, isNestedBlock, membersOf, nestedBlockType, type Block, type Member } from "../../../schema/index.ts";
import { isCollectionType, type Type } from "../../../values/index.ts";
import { camelCase, letters, plural } from "../spelling.ts";

/** An attribute or a nested block, as the bridge shows it to Pulumi. */
export interface Field {
  /** Terraform's name. */
  readonly name: string;
  /** Pulumi's name. */
  readonly key: string;
  readonly member: Member;
  readonly type: Type;
  /** A list or set of at most one element is a single value in Pulumi. */
  readonly single: boolean;
  readonly isInput: boolean;
  /** The fields of the object that it is, or that its elements are. */
  readonly body: Block | undefined;
}

/** Top-level arguments that pulumi-aws renames, in one type or in all. */
const RENAMED = new Map(
  Object.entries({
    "*.rest_api_id": "restApi",
    "aws_api_gateway_stage.deployment_id": "deployment",
    "aws_autoscaling_group.tags": "tagsCollection",
    "aws_cloudwatch_log_subscription_filter.log_group_name": "logGroup",
    "aws_cloudwatch_metric_alarm.alarm_name": "name",
    "aws_lambda_function.function_name": "name",
    "aws_lambda_permission.function_name": "function",
    "aws_sns_topic_subscription.topic_arn": "topic",
  }),
);

export interface Fields {
  readonly all: readonly Field[];
  /** Takes a name in the spelling of either language, and in the singular too. */
  find(key: string): Field | undefined;
}

/** Where two fields share a spelling, the later kind wins. */
const SPELLINGS: readonly ((field: Field) => string)[] = [
  ({ name }) => `${name}s`,
  ({ name }) => plural(name),
  ({ name }) => name,
  ({ key }) => key,
];

const known = new WeakMap<Block, Fields>();

/** `type` is given for a resource's own block. */
export function fieldsOf(block: Block, type?: string): Fields {
  let fields = known.get(block);
  if (!fields) {
    const renamed = (name: string): string | undefined =>
      type && (RENAMED.get(`${type}.${name}`) ?? RENAMED.get(`*.${name}`));
    const all = membersOf(block).map(([name, member]) => fieldOf(name, member, renamed(name)));
    const index = new Map(SPELLINGS.flatMap((spell) => all.map((field) => [letters(spell(field)), field] as const)));
    known.set(block, (fields = { all, find: (key) => index.get(letters(key)) }));
  }
  return fields;
}

function fieldOf(name: string, member: Member, renamed: string | undefined): Field {
  const type = isNestedBlock(member) ? nestedBlockType(member) : member.type;
  const isSequence = type.kind === "list" || type.kind === "set";
  const single = isSequence && (member.maxItems ?? member.size?.max) === 1;
  const key = renamed ?? (isSequence && !single ? plural(camelCase(name)) : camelCase(name));
  const isInput = name !== "id" && (isNestedBlock(member) || member.optional === true || member.required === true);
  return { name, key, member, type, single, isInput, body: bodyOf(member) ?? impliedBody(type) };
}

function impliedBody(type: Type): Block | undefined {
  const object = isCollectionType(type) ? type.element : type;
  if (object.kind !== "object") return undefined;
  const attributes = [...object.attributes].map(([name, part]) => [name, { type: part, optional: true }] as const);
  return { attributes: new Map(attributes), blocks: new Map() };
}
