import { meets, parseTypeKey, PROVIDER_KEY, type Validator } from "../../core/harvest.ts";
import type { Declared, Opaque } from "../declared/validators.ts";
import { kindOf, primitiveOf, type Field, type Harvest } from "../model.ts";
import { completed } from "../plugin/data.ts";
import { written } from "../probes/limits.ts";
import type { Asking } from "../probes/session.ts";
import { GIANT, sitesOf, sizeOf, type Site } from "../probes/sites.ts";
import { Examination, type Ask } from "./examination.ts";
import { learn } from "./learn.ts";

/** One argument that has a validator. */
interface Use {
  readonly key: string;
  readonly body: readonly Field[];
  readonly site: Site;
  readonly declared: Declared;
  /** What it costs the provider to answer about the type. */
  readonly cost: number;
}

const MOST_CRASHES = 2;

/** Errors about which arguments are set, as opposed to their values. */
const STRUCTURAL =
  /^(Missing|Invalid (Attribute )?[Cc]ombination|Conflict|Not enough|Too many|Insufficient|AtLeastOne|ExactlyOne|RequiredWith|Required attribute)|required field is not set|must be specified$|attribute supports/;

const AZURE_TAGS: Validator = {
  kind: "all",
  of: [
    { kind: "size", max: 50, title: "a maximum of 50 tags can be applied to each ARM resource" },
    {
      kind: "keys",
      of: [
        {
          kind: "bytes",
          max: 512,
          title: "the maximum length for a tag key is 512 characters: {quoted} is {length} characters",
        },
      ],
    },
    { kind: "each", of: [{ kind: "bytes", max: 256, title: "the maximum length for a tag value is 256 characters" }] },
  ],
};

/** Shared validators that probes cannot describe, since they take a map or accept nothing but the empty text. */
const BY_NAME: Readonly<Record<string, Validator>> = {
  "tags.Validate": AZURE_TAGS,
  "validation.StringIsEmpty": {
    kind: "bytes",
    max: 0,
    title: 'expected "{key}" to be an empty string: got {value}',
    must: "be empty",
  },
};

/** Gives each validated argument its `validator`: what is declared, with what probes find of the opaque functions in it. */
export async function probeValidators(
  harvest: Harvest,
  provider: Asking,
  progress: (done: number) => void,
): Promise<void> {
  const learnt = new Map<string, Validator>();
  const uses = usesIn(harvest).toSorted((a, b) => a.cost - b.cost);
  const unknownIn = (declared: Declared): Opaque[] => opaquesIn(resolved(declared, learnt));
  const total = new Set(uses.flatMap(({ declared }) => unknownIn(declared).map(({ identity }) => identity))).size;
  // A function is best seen where it stands alone, since another beside it hides some of its answers.
  for (const alone of [true, false, false]) {
    for (const use of uses) {
      const [opaque, ...others] = unknownIn(use.declared);
      const type = primitiveOf(use.site.field);
      if (!opaque || others.length > 0 || !type || type === "bool" || use.cost > GIANT) continue;
      const rest = resolved(use.declared, learnt);
      if (
        (alone && leavesOf(rest).length > 1) ||
        (kindOf(use.site.field) === "map" && !/"(each|keys)"/.test(JSON.stringify(rest)))
      )
        continue;
      if (JSON.stringify(rest).includes('"keys"')) continue;
      const exam = new Examination(await askerFor(use, rest, provider), keyOf(use.site));
      const found = await learn(opaque, exam, type === "string" ? type : use.site.field.integer ? "int" : "float");
      if (exam.refused.size > 0 || opaque.isType || !alone) learnt.set(opaque.identity, found);
      progress(learnt.size / total);
    }
  }
  for (const [key, { body }] of harvest) if (key !== PROVIDER_KEY) settle(body, learnt);
}

function usesIn(harvest: Harvest): Use[] {
  return [...harvest].flatMap(([key, { body }]) => {
    const size = sizeOf(body);
    return (key === PROVIDER_KEY ? [] : sitesOf(body)).flatMap((site) => {
      const declared = site.field.code?.declared;
      // The SDK does not look into a list that is too short, and the probes write one element.
      const hidden = [...site.parents, site.field].some((field) => (field.minItems ?? field.size?.min ?? 0) > 1);
      return declared && !hidden ? [{ key, body, site, declared, cost: size + 20 * site.parents.length }] : [];
    });
  });
}

function keyOf({ parents, field }: Site): string {
  return [...parents, field].flatMap((step) => (/list|set/.test(kindOf(step)) ? [step.name, 0] : step.name)).join(".");
}

function leavesOf(declared: Declared): Declared[] {
  return "of" in declared ? declared.of.flatMap(leavesOf) : [declared];
}

function opaquesIn(declared: Declared): Opaque[] {
  return leavesOf(declared).filter((leaf) => "identity" in leaf);
}

/** With what is known of each opaque function in its place. */
function resolved(declared: Declared, learnt: ReadonlyMap<string, Validator>): Declared {
  if ("identity" in declared)
    return (BY_NAME[declared.name ?? ""] ?? learnt.get(declared.identity) ?? declared) as Declared;
  return "of" in declared
    ? ({ ...declared, of: declared.of.map((part) => resolved(part, learnt)) } as Declared)
    : declared;
}

/** Whether the validator passes a text, if its opaque function does or does not. Undefined where something unmodelled decides. */
function passes(declared: Declared, text: string, opaque: boolean): boolean | undefined {
  if (declared.kind === "unmodelled") return "identity" in declared ? opaque : undefined;
  if (!("of" in declared)) return meets(declared, text);
  if (declared.kind === "unless-empty" && text === "") return true;
  const parts = declared.of.map((part) => passes(part, text, opaque));
  const decisive = declared.kind === "any";
  return parts.includes(decisive) ? decisive : parts.includes(undefined) ? undefined : !decisive;
}

async function askerFor({ key, body, site }: Use, validator: Declared, provider: Asking): Promise<Ask> {
  const { mode, type } = parseTypeKey(key);
  const sites = sitesOf(body);
  const validate = (value?: string | number) =>
    provider.validate(mode, type, completed(body, written({}, site, value, sites)));
  const always = new Set((await validate()).errors);
  const isAlternative = JSON.stringify(validator).includes('"any"');
  let crashes = 0;
  return async (text) => {
    if (crashes >= MOST_CRASHES || passes(validator, text, true) !== true || passes(validator, text, false) !== false)
      return undefined;
    const { errors, crashed } = await validate(primitiveOf(site.field) === "number" ? Number(text) : text);
    if (crashed) {
      crashes++;
      return undefined;
    }
    const own = errors.filter((error) => !always.has(error) && !STRUCTURAL.test(error));
    // Every alternative gives an error, in their order.
    const position = leavesOf(validator).findIndex((leaf) => "identity" in leaf);
    return isAlternative && position > 0 ? own.toReversed() : own;
  };
}

function settle(body: readonly Field[], learnt: ReadonlyMap<string, Validator>): void {
  for (const field of body) {
    const declared = field.computed && !field.optional ? undefined : field.code?.declared;
    const validator = declared && stored(resolved(declared, learnt), false);
    field.validator = validator && "of" in validator && validator.of.length === 0 ? undefined : validator;
    field.validated = undefined;
    settle(field.body ?? [], learnt);
  }
}

/** Without what only the harvest needs, and without combinations of one part or none. */
function stored(declared: Declared, byLastName: boolean): Validator {
  if (declared.kind === "unmodelled") return { kind: "unmodelled", name: declared.name };
  if (!("of" in declared))
    return byLastName ? { ...declared, title: declared.title.replaceAll("{key}", "{name}") } : declared;
  const kind = declared.kind === "by-last-name" ? "all" : declared.kind;
  const parts = declared.of.map((part) => stored(part, byLastName || declared.kind === "by-last-name"));
  const of = parts.filter((part) => kind === "any" || !("of" in part) || part.of.length > 0);
  return of.length === 1 && /^(all|any|first)$/.test(kind) ? of[0]! : { kind, of };
}

/** A stored release with the validators of a fresh reading of it, and with the types that only that reading has. */
export function withValidators(stored: Harvest, fresh: Harvest): Harvest {
  const merged = (old: readonly Field[], read: readonly Field[]): Field[] =>
    old.map((field) => {
      const { validator, body = [] } = read.find(({ name }) => name === field.name) ?? {};
      return { ...field, validator, validated: undefined, body: field.body && merged(field.body, body) };
    });
  return new Map(
    Array.from(fresh, ([key, type]) => {
      const old = stored.get(key);
      return [key, old ? { ...old, identity: type.identity, body: merged(old.body, type.body) } : type];
    }),
  );
}
