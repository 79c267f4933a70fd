import type { Range } from "../../base/index.ts";
import { bodyOf, isNestedBlock, memberOf, membersOf } from "../../schema/index.ts";
import { excerpt } from "../draw/window.ts";
import { counted, listing } from "../draw/words.ts";
import { withoutKeys } from "../read/address.ts";
import { within } from "../read/source.ts";
import { surroundingsOf, type Surroundings } from "../read/surroundings.ts";
import { asArgument, asBlocks, indentAt } from "./forms.ts";
import { lifeOf, schemaAt } from "./members.ts";
import { upperFirst } from "./names.ts";
import { meantAs } from "./near.ts";
import type { Told } from "./refusal.ts";
import { around, renamed, rewrite } from "./rewrites.ts";
import type { Scene } from "./scene.ts";

/** What a body belongs to, in words: `aws_vpc`, `the ingress block of aws_security_group`, `module.a`. */
function ownerOf(scene: Scene, { address }: Surroundings): string {
  const type = scene.trace.place(address).resource?.type ?? address;
  const block = scene.argument.path.slice(0, -1).findLast((step) => typeof step === "string");
  return block ? `the ${block} block of ${type}` : type;
}

/** An argument or a block that the schema does not have, or has as the other. */
export function misplacedMember(scene: Scene, range: Range): Told {
  const { name = "" } = scene.operands;
  const { trace, argument, error } = scene;
  const written = surroundingsOf(trace, range);
  const { attribute, blocks, address } = written;
  const owner = ownerOf(scene, written);
  const isArgument = error?.code === "block-as-argument" || error?.code === "unsupported-argument";
  const [form, otherForm] = isArgument ? ["an argument", "a block"] : ["a block", "an argument"];
  scene.beside("Written", [{ id: "member", text: isArgument ? `${name} = …` : `${name} { … }`, note: form }]);
  scene.step("Written", [`${name} is written as ${form}, ${isArgument ? "with" : "without"} an equals sign.`], range);

  // Terraform takes its own blocks out of a body before the schema sees it.
  const isOwnBlock = isArgument && blocks.length === 1 && (name === "lifecycle" || name === "connection");
  if (isOwnBlock || error?.code === "block-as-argument" || error?.code === "argument-as-block") {
    scene.drawRefusal("The schema", { text: isArgument ? `${name} { … }` : `${name} = …`, note: otherForm }, [
      `In ${owner}, ${name} is ${otherForm}. From Terraform 0.12 the two forms do not stand for each other.`,
    ]);
    return scene.done({
      title: `${name} is ${otherForm}, and is written as ${form}`,
      summary: [
        `In ${owner}, ${name} is ${otherForm}, so it is written ${isArgument ? "without" : "with"} an equals sign: ${isArgument ? `${name} { … }` : `${name} = { … }`}.`,
      ],
      advice: isArgument
        ? `Write a ${name} block for each element, or make them with a dynamic block.`
        : `Write ${name} = …, with a for expression in place of a dynamic block.`,
      fixes: [
        isArgument
          ? attribute && asBlocks(scene, attribute, address, schemaAt(trace, address, argument.path))
          : asArgument(scene, blocks, name),
      ],
    });
  }

  const parent = argument.path.slice(0, -1);
  const schema = schemaAt(trace, address, parent);
  const life = lifeOf(trace, address, argument.path);
  const siblings = new Set((isArgument ? blocks.at(-1) : blocks.at(-2))?.body.attributes.map((each) => each.name));
  const inputs = trace.source.call(address)
    ? [...(trace.source.module(`${address}.var.x`)?.variables.keys() ?? [])]
    : [];
  const names = [
    ...inputs,
    ...(schema
      ? membersOf(schema)
          .filter(([, member]) => isNestedBlock(member) || member.optional || member.required)
          .map(([each]) => each)
      : []),
  ].filter((each) => !siblings.has(each));
  const near = life ? undefined : (meantAs(name, names) ?? scene.operands.near);
  const holder =
    life || near || !schema
      ? undefined
      : membersOf(schema).find(([, member]) => isNestedBlock(member) && memberOf(bodyOf(member)!, name))?.[0];
  const noun = trace.source.call(address) ? "variable" : isArgument ? "argument" : "block";
  scene.drawRefusal("The schema", { text: name, note: `no such ${noun}` }, [
    `${upperFirst(owner)} has no ${noun} of that name.`,
    life?.text,
  ]);
  const { successor } = life ?? {};
  const value = attribute && scene.code(attribute.value.range);
  const moved = successor?.block ?? holder;
  const isFree = !(isArgument ? blocks.at(-1) : undefined)?.body.blocks.some(({ type }) => type === moved);
  return scene.done({
    title: life?.text.startsWith("It was removed")
      ? `${owner} no longer has ${name}`
      : `${owner} has no ${noun} ${name}`,
    summary: [
      `${owner} has no ${noun} named ${name}.`,
      life?.text,
      near && `Was ${near} meant?`,
      holder && `It belongs in the ${holder} block.`,
    ],
    advice: noun === "variable" ? `Correct the name, or declare a variable ${name} in the module.` : undefined,
    fixes: [
      !!near && renamed(scene, range, name, near),
      successor?.value
        ? attribute &&
          rewrite(
            scene,
            `Write ${successor.name} = ${successor.value}`,
            attribute.range,
            `${successor.name} = ${value === "true" ? successor.value : `${value} ? ${successor.value} : null`}`,
          )
        : successor && !moved && renamed(scene, range, name, successor.name),
      !!moved &&
        isFree &&
        attribute &&
        rewrite(
          scene,
          `Move it into a ${moved} block`,
          attribute.range,
          [`${moved} {`, `  ${successor?.name ?? name} = ${value}`, "}"].join(`\n${indentAt(scene, range)}`),
        ),
      life?.fix,
    ],
  });
}

export function missingArgument(scene: Scene, range: Range): Told {
  const { name = "" } = scene.operands;
  const written = surroundingsOf(scene.trace, range);
  const block = written.blocks.at(-1);
  const owner = ownerOf(scene, written);
  const set = block?.body.attributes.map((each) => each.name) ?? [];
  const isCall = !!scene.trace.source.call(written.address);
  scene.beside(written.address, [
    {
      id: "block",
      text: block?.type ?? "block",
      children: excerpt("set", set, (each) => ({ id: each, text: `${each} = …` })),
    },
  ]);
  scene.step(
    "Written",
    [set.length > 0 ? `The block sets ${listing(set, 6)}.` : "The block sets no arguments."],
    block?.headerRange ?? range,
  );
  scene.drawRefusal("Required", { text: name, note: "not set" }, [`${upperFirst(owner)} requires ${name}.`]);
  return scene.done({
    title: `${written.address} does not set ${name}`,
    summary: [
      isCall
        ? `The module's variable ${name} has no default, and ${written.address} does not set it.`
        : `${owner} requires ${name}, and ${written.address} does not set it.`,
    ],
    advice: `Set ${name}${isCall ? ", or give the variable a default" : ""}.`,
  });
}

/** There are more or fewer blocks of one type than the schema allows. */
export function blockCount(scene: Scene, range: Range): Told {
  const { name = "", count = 0, limit = 0 } = scene.operands;
  const { trace, argument, occurrences } = scene;
  const isMany = scene.error?.code === "too-many-blocks";
  const address = withoutKeys(argument.address);
  const resource = trace.source.resource(address);
  const expansions = trace
    .events("dynamic-expanded")
    .filter(
      ({ event, site }) =>
        withoutKeys(site.address) === address &&
        event.path.at(-1) === name &&
        event.all.length === count &&
        within(range, resource?.blockRange),
    );
  const expansion = expansions.toSorted((a, b) => b.event.blocks.length - a.event.blocks.length)[0];
  const occurrence =
    expansion &&
    occurrences
      .at(expansion.site.address, expansion.site.phase)
      .find(({ event }) => event.value === expansion.event.forEach);
  const forEach =
    occurrence &&
    scene.search.operand({ occurrence, around: [], reduction: occurrences.reduction(occurrence), path: [] });
  const made = expansion?.event.blocks.length ?? 0;
  const rule = `${trace.place(address).resource?.type ?? address} ${isMany ? "allows at most" : "needs at least"} ${limit}`;
  const source =
    forEach &&
    `${forEach.name} has ${made === 0 ? "no elements" : counted(made, "element")}, so the dynamic block makes ${counted(made, `${name} block`)}${count > made ? `, beside ${count - made} more` : ""}`;
  const has = `${address} has ${count === 0 ? `no ${name} block` : counted(count, `${name} block`)}`;
  const isOneObject =
    isMany && forEach?.value.kind === "object" && [...forEach.value.entries.values()].some((part) => "value" in part);
  if (forEach) scene.drawTrail(forEach).drawOperand(forEach, [`${upperFirst(source!)}.`]);
  else scene.drawSource(resource?.range ?? range, [`${has}.`]);
  scene.drawRefusal("Counted", { text: counted(count, "block"), note: `${isMany ? "at most" : "at least"} ${limit}` }, [
    `${rule}.`,
  ]);
  return scene.done({
    title: `${has}, and ${isMany ? "may have only" : "needs"} ${limit}`,
    summary: [
      `${source ?? has}, and ${rule}.`,
      isOneObject && "Over an object, a dynamic block makes a block for each attribute.",
      forEach && scene.names.provenance(forEach),
    ],
    advice: isMany
      ? `Keep ${limit === 1 ? "one" : limit} of them, or make a resource for each.`
      : `Add ${limit - count === 1 ? "a" : limit - count} ${name} block${limit - count === 1 ? "" : "s"}.`,
    fixes: [isOneObject && around(scene, "Put the object in brackets", forEach.range, "[", "]")],
  });
}
