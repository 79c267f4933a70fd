import type { HilValue } from "../../functions/hil/index.ts";
import { isRecord, isSequence, joinMarks, partsOf, type Cause, type Mark, type Value } from "../../values/index.ts";

/** What a value holds at any depth. */
export interface Summary {
  readonly unknown: boolean;
  /** Of its first few unknowns. */
  readonly causes: readonly Cause[];
  readonly marks: readonly Mark[] | undefined;
  /** How many values it is made of, counting a shared part each time. */
  readonly size: number;
}

const MOST_CAUSES = 8;
const PLAIN: Summary = { unknown: false, causes: [], marks: undefined, size: 1 };
const summaries = new WeakMap<Value, Summary>();

/** Each instance of a resource may read the same long list, so a collection is looked through only once. */
export function summaryOf(value: HilValue): Summary {
  if (typeof value !== "object") return PLAIN;
  const { marks } = value;
  if (value.kind === "unknown") return { unknown: true, causes: value.cause ? [value.cause] : [], marks, size: 1 };
  if (!isSequence(value) && !isRecord(value)) return marks ? { ...PLAIN, marks } : PLAIN;
  let summary = summaries.get(value);
  if (!summary)
    summaries.set(value, (summary = [...partsOf(value)].map(summaryOf).reduce(joined, { ...PLAIN, marks })));
  return summary;
}

function joined(a: Summary, b: Summary): Summary {
  return {
    unknown: a.unknown || b.unknown,
    causes: b.causes.length > 0 && a.causes.length < MOST_CAUSES ? [...a.causes, ...b.causes] : a.causes,
    marks: joinMarks(a.marks, b.marks),
    size: a.size + b.size,
  };
}
