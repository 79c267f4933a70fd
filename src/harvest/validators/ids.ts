import type { Examination } from "./examination.ts";
import { pattern, UUID, type Hypothesis } from "./formats.ts";
import { escaped } from "./re2.ts";

const MOST_SEGMENTS = 8;

/**
 * An Azure resource id that the validator accepts, from the example in its error, or else built up from the segments
 * that its errors miss. `choices` are the positions that hold one of several constants.
 */
async function findId(exam: Examination): Promise<{ segments: string[]; choices: number[] } | undefined> {
  const first = exam.refused.get("qzword") ?? "";
  const example = /^\s*> (\/\S+)/m.exec(first)?.[1];
  let id = example ?? `/subscriptions/${UUID}/resourceGroups/qzword/providers/Microsoft.Qz`;
  if (!example && !/Azure ID|invalid URI for request/i.test(first)) return undefined;
  for (let added = 0; added < MOST_SEGMENTS; added++) {
    if (await exam.accepts(id)) {
      const choices = [...first.matchAll(/Segment (\d+) - this should be a Constant/gi)].map(([, at]) => Number(at));
      return { segments: id.split("/").slice(1), choices };
    }
    const missing = /missing the [`'"](\w+)[`'"] element/.exec(exam.refused.get(id) ?? "")?.[1];
    if (!missing) return undefined;
    id += `/${missing}/qzword`;
  }
  return undefined;
}

/** For a validator of one kind of Azure resource id: which segments are fixed, and whether there may be others. */
export async function idHypotheses(exam: Examination): Promise<Hypothesis[] | undefined> {
  const found = await findId(exam);
  if (!found) return undefined;
  const { segments, choices } = found;
  const joined = (parts: readonly string[]): string => `/${parts.join("/")}`;
  const fixed: boolean[] = [];
  for (const [at, segment] of segments.entries()) {
    // A segment that names something may have a form of its own, but only a key or a namespace is ever a constant.
    const mayBeFixed =
      !choices.includes(at) && (at % 2 === 0 || segments[at - 1] === "providers" || segment === "default");
    fixed.push(mayBeFixed && !(await exam.accepts(joined(segments.with(at, "qzother")))));
    if (fixed[at])
      await exam.among([segment.toLowerCase(), segment.toUpperCase()].map((other) => joined(segments.with(at, other))));
  }
  const id = joined(segments);
  const [more, fewer] = [["qzkeys", "qzname"], segments.slice(0, -2)];
  await exam.among([
    "",
    "mvexatb",
    `${id}/`,
    id.slice(1),
    `https://management.azure.com${id}`,
    ...[[...segments, ...more], segments.toSpliced(2, 0, ...more), segments.toSpliced(2, 2), fewer].map(joined),
  ]);
  const must = `be an id of the form ${joined(segments.map((segment, at) => (fixed[at] || at % 2 === 0 ? segment : "…")))}`;
  const literal = (segment: string): string => Array.from(segment, (character) => escaped(character)).join("");
  const whole = segments.map((segment, at) => (fixed[at] ? literal(segment) : "[^/]+")).join("/");
  const anywhere = segments
    .flatMap((segment, at) => (fixed[at] ? [`(?=(.*/)?${literal(segment)}(/|$))`] : []))
    .join("");
  const shapes = [`^/${whole}$`, `^/${whole}/?$`, `^/?${whole}/?$`, `^${anywhere}`, "/"];
  // These two are implied by the shapes, but the parsers have messages of their own for them.
  const coarse = [pattern(/^\/|:\//, must), pattern(`^/?([^/]*/){${segments.length - 1}}`, must)];
  return [...coarse, ...shapes.flatMap((source) => [pattern(source, must), pattern(source, must, "i")])];
}
