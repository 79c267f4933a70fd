import { block } from "../plans/writer.ts";
import type { Random } from "../random.ts";
import type { Expected, KnownEdit } from "./edit.ts";
import { addressOf, filesOf, randomStack, WORDS, type Kind, type Part, type Stack } from "./stack.ts";

/** Changes the stack, or gives nothing if it does not fit this one. */
type Editor = (
  stack: Stack,
  part: Part,
  random: Random,
) => (Expected & Pick<KnownEdit, "flag" | "meanwhile">) | undefined;

const EDITED = ["edited"];

/** Its own instances differ in the cloud, so that they can be told apart. */
const isSingle = ({ repeat }: Part): boolean => repeat === "once";

const EDITORS: Record<string, Editor> = {
  "a variable in every name": (stack, _, random) => {
    stack.env = random.pick(["prod", "stage", "live2"]);
    return { kinds: EDITED, names: [`${stack.name}_env`] };
  },
  "a number in a variable": (stack) => {
    stack.size += 360;
    return stack.parts.some(({ size }) => size.startsWith("var."))
      ? { kinds: EDITED, names: [`${stack.name}_size`] }
      : undefined;
  },
  "a local in the tags": (stack) => {
    stack.team = "platform";
    return stack.parts[0]!.kind.type.startsWith("aws_") ? { kinds: EDITED, names: ["Team", "platform"] } : undefined;
  },
  "a word in one name": (stack, part) => {
    part.word = "fresh";
    return { kinds: EDITED, names: [`${stack.name}_${part.label}`, part.kind.nameIn, "fresh"] };
  },
  "a number in one resource": (stack, part) => {
    part.size = "780";
    return {
      kinds: EDITED,
      besides: ["set-element-replaced"],
      names: [`${stack.name}_${part.label}`, part.kind.sizeIn],
    };
  },
  "the case of one name": (stack, part) => {
    part.word = part.word.toUpperCase();
    return { kinds: ["value-rewritten"], names: [`${stack.name}_${part.label}`, "case"] };
  },
  "a timestamp in one name": (stack, part) => {
    part.stamped = true;
    return { kinds: ["always-changes"], names: [`${stack.name}_${part.label}`] };
  },
  "a new resource": (stack, part, random) => {
    const word = WORDS.find((each) => stack.parts.every(({ label }) => label !== each))!;
    stack.parts.push({ ...part, label: word, word, parent: random.between(0, stack.parts.length - 1) });
    return { kinds: ["added"], names: [`${stack.name}_${word}`] };
  },
  "a resource taken out": (stack) => ({ kinds: ["removed"], names: [addressOf(stack, stack.parts.pop()!)] }),
  "a renamed block": (stack, part) => {
    const old = addressOf(stack, part);
    part.label = "renamed";
    return { kinds: ["renamed"], names: [old] };
  },
  "a move into or out of a module": (stack, part) => {
    const old = addressOf(stack, part);
    part.inModule = !part.inModule;
    return { kinds: ["renamed"], names: [old] };
  },
  "count to for_each": (stack, part) => {
    if (
      part.repeat !== "zones" ||
      stack.parts.some(
        ({ parent, repeat }) =>
          repeat === "zones" &&
          (stack.parts[parent ?? -1] === part || stack.parts[part.parent ?? -1]?.repeat === "zones"),
      )
    )
      return undefined;
    part.repeat = "zone-keys";
    return { kinds: ["renamed"], names: [addressOf(stack, part)] };
  },
  "a rename with a moved block": (stack, part) => {
    const from = addressOf(stack, part);
    part.label = "renamed";
    stack.extra = block("moved", [`from = ${from}`, `to = ${addressOf(stack, part)}`]);
    return { kinds: ["requested"], names: [from] };
  },
  "an element out of a counted list": (stack, _, random) => {
    stack.zones.splice(random.between(0, stack.zones.length - 2), 1);
    return { kinds: ["index-shift"], names: [`${stack.name}_zones`] };
  },
  "an element into a counted list": (stack, _, random) => {
    stack.zones.splice(random.between(0, stack.zones.length - 2), 0, "centre");
    return { kinds: ["index-shift"], names: [`${stack.name}_zones`] };
  },
  "an element after a counted list": (stack) => {
    stack.zones.push("centre");
    return { kinds: ["added"], names: [`${stack.name}_zones`] };
  },
  "a key out of a map": (stack, _, random) => {
    const gone = random.pick(Object.keys(stack.services));
    stack.services = Object.fromEntries(Object.entries(stack.services).filter(([key]) => key !== gone));
    return { kinds: ["removed"], names: [`${stack.name}_services`, gone] };
  },
  "a key into a map": (stack) => {
    stack.services = { ...stack.services, mail: 300 };
    return { kinds: ["added"], names: [`${stack.name}_services`, "mail"] };
  },
  "a renamed key": (stack) => {
    stack.services = { api: 120, tasks: 180, web: 240 };
    return {
      kinds: stack.namesByKey ? ["removed"] : ["renamed"],
      besides: stack.namesByKey ? [] : ["removed"],
      names: ["jobs", "tasks"],
    };
  },
  "-replace": (stack, part) => {
    const address = addressOf(stack, part) + (part.inModule ? `.${part.kind.type}.this` : "");
    return isSingle(part) ? { kinds: ["requested"], names: [address], flag: `-replace=${address}` } : undefined;
  },
  "a file deleted by hand": (stack, part) =>
    part.kind.type === "local_file" && isSingle(part)
      ? {
          kinds: ["drift"],
          names: [addressOf(stack, part)],
          meanwhile: `rm out/${stack.name}-${stack.env}-${part.word}`,
        }
      : undefined,
};

export function stackEdit(name: string, kinds: readonly Kind[], random: Random): KnownEdit {
  for (;;) {
    const about = random.pick(Object.keys(EDITORS));
    // An edit that fits few stacks gets a few tries, so that it is not rare.
    for (let tries = 0; tries < 6; tries++) {
      const stack = randomStack(name, kinds, random);
      const before = filesOf(stack);
      const { flag, meanwhile, ...expected } = EDITORS[about]!(stack, random.pick(stack.parts), random) ?? {};
      if ("kinds" in expected) return { about, before, after: filesOf(stack), flag, meanwhile, expected };
    }
  }
}
