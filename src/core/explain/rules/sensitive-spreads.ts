import type { Path } from "../../base/index.ts";
import { visitBody } from "../../syntax/index.ts";
import { holdsMark, isSensitive, partsOf, unmarked, visitDeep, type Value } from "../../values/index.ts";
import { markChange } from "../causes/mark-change.ts";
import { listing } from "../draw/words.ts";
import { anyError } from "../errors/general.ts";
import { upperFirst } from "../errors/names.ts";
import { suspectsFor, type Refusal, type Told } from "../errors/refusal.ts";
import { isMapType, rewrite, wrapIn } from "../errors/rewrites.ts";
import { Scene } from "../errors/scene.ts";
import type { Operand } from "../errors/search.ts";
import type { Fix, Suspect } from "../finding.ts";
import { releaseFixes } from "../read/eras.ts";
import { hiddenIn } from "../read/hidden.ts";
import { argumentAt, type Trace } from "../read/trace.ts";
import type { Rule } from "../rule.ts";
import { occurrencesOf } from "../stepper/occurrences.ts";
import { isLiteral } from "../stepper/reductions.ts";
import { insertion } from "./edits.ts";

/** A sensitive mark is refused, or hides a value that holds nothing of the secret. */
export const rule: Rule = {
  kind: "sensitive-spreads",
  rank: 205,
  detect: (inquiry) => [
    ...suspectsFor(inquiry, ({ code }) => code === "sensitive-refused", tellRefused),
    ...(inquiry.trace ? hiddenForNothing(inquiry.trace) : []),
  ],
  cause: markChange,
};

function holdsSecret(value: Value): boolean {
  return holdsMark(value, "sensitive");
}

/** The way of the mark into the scene's value, back to the variable, attribute or call that sets it. */
function followMark(scene: Scene): { operand: Operand; source: string; way: string } | undefined {
  const whole = scene.search.whole();
  if (!whole) return undefined;
  let path: Path | undefined;
  visitDeep(whole.reduction.value, (part, at) => {
    if (isSensitive(part)) path ??= at;
    return !path;
  });
  const followed = scene.search.operand({ ...whole, path: path ?? [] }, holdsSecret);
  const { source: declared } = scene.trace;
  const inVariable = followed.trail.hops.findIndex(({ name }) => declared.variable(name)?.sensitive);
  const elsewhere = followed.trail.hops.findLastIndex(
    ({ whole: { value }, occurrence }) => !holdsSecret(value) || hiddenIn(scene.trace).isSecretPlace(occurrence.site),
  );
  const setsMark = inVariable === -1 ? elsewhere : inVariable;
  const hops = followed.trail.hops.slice(Math.max(0, setsMark));
  const operand = { ...followed, value: whole.reduction.value, trail: { ...followed.trail, hops } };
  const end = (hops[0] ?? followed.trail).end;
  const marker = [...end.around, end.reduction].findLast(
    ({ expression }) => expression.kind === "call" && expression.name === "sensitive",
  );
  const source =
    setsMark !== -1
      ? hops[0]!.name
      : marker
        ? `sensitive() in ${hops[0]?.name ?? scene.argument.address}`
        : scene.names.nameAt(end.reduction.expression);
  const passed = hops.map(({ name }) => name).filter((name) => !source.endsWith(name) && name !== operand.name);
  return { operand, source, way: passed.length > 0 ? `, by way of ${listing(passed, 3)}` : "" };
}

function drawMark(scene: Scene, operand: Operand, source: string): void {
  const { hops } = operand.trail;
  if (hops[0]?.name !== source)
    scene
      .beside("The mark", [{ id: "mark", text: source, note: "sensitive" }])
      .step("Marked", [`${source} is sensitive.`], (hops[0] ?? operand.trail).end.reduction.expression.range);
  for (const hop of hops) {
    const declared = hop.name === source;
    const range = (declared && scene.trace.source.variable(source)?.range) || hop.whole.expression.range;
    scene.beside(hop.name, [
      { id: `mark ${hop.name}`, text: "(sensitive value)", note: declared ? "marked here" : "the mark spreads" },
    ]);
    scene.step(
      declared ? "Marked" : "Spreads",
      [
        declared
          ? `${source} is declared sensitive.`
          : `${hop.name} is computed from it, so it is sensitive too${hop.maker && isSensitive(hop.whole.value) ? ", as a whole" : ""}.`,
      ],
      range,
    );
  }
}

function tellRefused(refusal: Refusal): Told {
  const scene = new Scene(refusal);
  const mark = followMark(scene);
  if (!mark) return anyError(scene);
  const { operand, source, way } = mark;
  const { trace, argument } = refusal;
  const output = trace.source.output(argument.address);
  drawMark(scene, operand, source);
  if (output) {
    scene.drawRefusal(argument.address, { text: operand.name, note: "not declared sensitive" }, [
      "An output that holds any part of a sensitive value must say so itself.",
    ]);
    const { range } = output.value;
    const text = trace.history.files.get(range.file) ?? "";
    const line = text.slice(text.lastIndexOf("\n", range.start) + 1, range.start);
    const start = range.start - line.length;
    const added = /^\s*value\s*=\s*$/.test(line)
      ? insertion(range, start, `${/^\s*/.exec(line)![0]}sensitive = true\n`)
      : {
          range: output.blockRange,
          text: `output "${output.name}" {\n  value     = ${scene.code(range)}\n  sensitive = true\n}`,
        };
    const written = /\bsensitive\s*=\s*false\b/.exec(trace.source.text(output.blockRange));
    const at = output.blockRange.start + (written?.index ?? 0);
    return scene.done({
      title: `${argument.address} holds ${source}, which is sensitive`,
      summary: [
        `${argument.address} is computed from ${source}${way}.`,
        "That is sensitive, so the output is too, and it must say so.",
      ],
      advice: "Add sensitive = true to the output, or leave the sensitive part out of it.",
      fixes: [
        scene.code(range) !== undefined && {
          title: "Declare the output sensitive",
          edits: [
            written ? { range: { ...range, start: at, end: at + written[0].length }, text: "sensitive = true" } : added,
          ],
        },
      ],
    });
  }
  const refuses =
    scene.operands.by === "dynamic"
      ? `${trace.tool} refuses that in a dynamic block, since the plan shows how many blocks there are.`
      : "for_each refuses that, since keys are printed in addresses.";
  scene.drawRefusal("for_each", { text: operand.name, note: "sensitive" }, [refuses]);
  return scene.done({
    title: `for_each is sensitive, because ${source} is`,
    summary: [
      `${operand.name === source ? `${source} is sensitive as a whole, its keys included` : `${upperFirst(operand.name)} is computed from ${source}${way}. That is sensitive, so all that is computed from it is`}.`,
      refuses,
    ],
    advice:
      isMapType(operand.value.type) || scene.operands.by !== "dynamic"
        ? "If the keys are no secret, go through nonsensitive(toset(keys(…))), and look each value up by its key."
        : "If their number is no secret, go through the indexes with nonsensitive(range(length(…))).",
    fixes: [
      keysOnly(scene, operand),
      ...(scene.operands.by === "dynamic" ? releaseFixes(trace, "sensitiveDynamicBlock") : []),
    ],
  });
}

/** Takes the mark off the keys alone. It is never taken off a value, which would then be printed. */
function keysOnly(scene: Scene, { spot, trail, value, range }: Operand): Fix | undefined {
  const title = "Take the mark off the keys only";
  const calls = [trail.end, ...trail.hops.map(({ end }) => end)].flatMap(({ around }) =>
    around.map(({ expression }) => expression),
  );
  if (value.type.kind === "set" && calls.some((each) => each.kind === "call" && each.name === "keys"))
    return wrapIn(scene, title, range, "nonsensitive");
  const source = scene.code(range);
  const block = scene.trace.source.resource(scene.argument.address) ?? scene.trace.source.call(scene.argument.address);
  if (
    !isMapType(value.type) ||
    spot.reduction.expression.kind !== "traversal" ||
    !block ||
    scene.operands.by !== "for_each"
  )
    return undefined;
  const edits = [...(rewrite(scene, title, range, `nonsensitive(toset(keys(${source})))`)?.edits ?? [])];
  visitBody(block.body, (expression) => {
    const step = expression.kind === "traversal" && expression.root === "each" ? expression.steps[0] : undefined;
    if (step?.kind === "attribute" && step.name === "value")
      edits.push({ range: { ...expression.range, end: step.range.end }, text: `${source}[each.key]` });
  });
  return { title, edits };
}

/** Arguments that the plan hides although all that they hold is written in plain text, and never declared sensitive. */
function hiddenForNothing(trace: Trace): Suspect[] {
  const hidden = trace
    .events("argument-set", "plan")
    .filter(
      ({ event, site }) =>
        isSensitive(event.written) &&
        site.attribute &&
        trace.place(site.address).resource?.mode === "managed" &&
        trace.place(site.address).modules.length === 0,
    );
  return hidden.flatMap(({ event, site }): Suspect | [] => {
    const secrets = hiddenIn(trace);
    const isPlain = (value: Value): boolean => {
      const written = trace.source.expression(value.origin?.range);
      const parts = [...partsOf(value)];
      if (parts.length > 0) return parts.every(isPlain);
      const isDeclared =
        !value.origin || secrets.hides(unmarked(value)) || !!trace.source.variable(value.origin.instance)?.sensitive;
      return !!written && value.kind !== "null" && isLiteral(written) && !isDeclared;
    };
    const occurrence =
      isPlain(event.written) && !secrets.isSecretPlace(site)
        ? occurrencesOf(trace)
            .at(site.address)
            .find((each) => each.event.value === event.written)
        : undefined;
    if (!occurrence) return [];
    const argument = argumentAt(site);
    return { argument, tell: () => tellHidden(new Scene({ trace, argument, occurrence })) };
  });
}

function tellHidden(scene: Scene): Told {
  const { operand, source, way } = followMark(scene)!;
  drawMark(scene, operand, source);
  scene
    .beside("In the plan", [{ id: "hidden", text: `${scene.taker} = (sensitive value)` }])
    .step("Hidden", [`So the plan hides ${scene.taker}, though it holds nothing of ${source}.`], operand.range);
  return scene.done({
    title: `The plan hides ${scene.taker}, which holds no secret`,
    summary: [
      `${scene.taker} is decided by ${source}${way}, which is sensitive.`,
      "The mark spreads to the result, so the plan hides a value that is written in plain text.",
    ],
    advice: "If the choice gives nothing away, put nonsensitive() around the test.",
  });
}
