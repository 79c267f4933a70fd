import { startsWithPath, type Path } from "../base/index.ts";
import type { Plan, ResourceChange } from "../plans/index.ts";
import type { Release } from "../releases/index.ts";
import { formatAddress } from "../state/index.ts";
import { isRecord, isSequence, nullValue, partAt, sameValue, valueAt, type Value } from "../values/index.ts";
import { printClassicResource } from "./classic/block.ts";
import { printHeading } from "./heading.ts";
import { BLANK, plainLine, type Line } from "./line.ts";
import { Sheet } from "./sheet.ts";
import { compareResource } from "./structured/compare-block.ts";
import { printDiff } from "./structured/print.ts";
import { wrapped } from "./wrap.ts";

const EVERYTHING: readonly Path[] = [[]];

/** The note "Objects have changed outside of Terraform", or nothing. `hasChanges` is of the plan that follows it. */
export function renderDrift({ drift = [], relevantAttributes }: Plan, release: Release, hasChanges: boolean): Line[] {
  const shown = drift.length === 0 ? "none" : release.does("driftInPlan");
  if (shown === "none" || (shown === "relevant" && !hasChanges)) return [];
  const objects = drift.flatMap((change) => {
    const paths = shown === "all" || !relevantAttributes ? EVERYTHING : pathsFor(change, relevantAttributes, release);
    const lines = paths.length > 0 ? printed(change, paths, release) : [];
    return lines.length > 0 ? [BLANK, ...lines.map((line) => ({ ...line, drift: true }))] : [];
  });
  if (objects.length === 0) return [];

  const { product } = release;
  const since = `since the last "${product === "OpenTofu" ? "tofu" : "terraform"} apply"`;
  const effect = shown === "relevant" ? " which may have affected this plan" : "";
  return [
    {
      spans: [
        { text: "Note:", style: "read" },
        { text: ` Objects have changed outside of ${product}`, style: "heading" },
      ],
    },
    BLANK,
    ...wrapped(`${product} detected the following changes made outside of ${product} ${since}${effect}:`),
    ...objects,
    BLANK,
    BLANK,
    ...wrapped(ADVICE),
    BLANK,
    plainLine("─".repeat(77), "muted"),
  ];
}

const ADVICE =
  "Unless you have made equivalent changes to your configuration, or ignored the relevant attributes using ignore_changes, the following plan may include actions to undo or respond to these changes.";

/** The older renderer takes a reference without a key to mean every instance. The newer one takes it to mean none. */
function pathsFor(
  { address, instance }: ResourceChange,
  attributes: NonNullable<Plan["relevantAttributes"]>,
  release: Release,
): Path[] {
  const whole = release.does("planRenderer") === "classic" ? formatAddress({ ...instance, key: undefined }) : address;
  return attributes.filter(({ resource }) => resource === address || resource === whole).map(({ path }) => path);
}

function printed(change: ResourceChange, paths: readonly Path[], release: Release): Line[] {
  const lines: Line[] = [];
  const sheet = new Sheet(lines, release, change.address);
  printHeading(sheet, change, true);
  if (release.does("planRenderer") === "classic") {
    const after = withChangesAt(change.before, change.after, paths, []);
    if (sameValue(change.before, after)) return [];
    printClassicResource(sheet, { ...change, after });
  } else {
    const diff = compareResource(change, release, paths);
    if (diff.edit === "keep") return [];
    printDiff(sheet, 0, diff, {});
  }
  return lines;
}

/** `before`, with what `whole` has at each of the paths, or at as much of a path as `before` has. */
function withChangesAt(before: Value, whole: Value, paths: readonly Path[], here: Path): Value {
  const below = paths.filter((path) => startsWithPath(path, here));
  if (below.length === 0) return before;
  const change = (part: Value, step: string | number): Value => withChangesAt(part, whole, below, [...here, step]);
  const goesOn = below.every((path) => path.length > here.length && partAt(before, path[here.length]!));
  if (goesOn && isRecord(before))
    return { ...before, entries: new Map(Array.from(before.entries, ([key, part]) => [key, change(part, key)])) };
  if (goesOn && isSequence(before) && before.kind !== "set") return { ...before, items: before.items.map(change) };
  return valueAt(whole, here) ?? nullValue(before.type);
}
