import { formatPath, positionAt, type Path, type Range } from "../../base/index.ts";
import { isReplacement, type OutputChange, type ResourceChange } from "../../plans/index.ts";
import { lineText, type Line } from "../../render/index.ts";
import { memberAt } from "../../schema/index.ts";
import { isSequence, isWhollyKnown, valueAt, type Value } from "../../values/index.ts";
import type { TracedCause } from "../causes/find-causes.ts";
import { inflowsOf } from "../causes/inflow.ts";
import { nameOfResource } from "../causes/wording.ts";
import { Storyboard, type Drawn } from "../draw/storyboard.ts";
import { basisOf, type Inquiry } from "../inquiry.ts";
import { chainTo, rootReason } from "../read/causes.ts";
import { alike, isEmpty, overlap } from "../read/compare.ts";
import type { Argument } from "../read/flow.ts";
import { isSecretPart } from "../read/secrets.ts";
import { within } from "../read/source.ts";
import type { Trace } from "../read/trace.ts";
import type { Story } from "../step.ts";
import { drawChain, unknownItem } from "./unknown.ts";
import { nameOf, untold } from "./untold.ts";
import { actionSteps, editAt, placeOfPart } from "./why-action.ts";
import { drawInner, driftSteps, innerDifferences, realOrigin, stepsFromCause } from "./why-cause.ts";

/** What a line of the plan prints. */
interface PrintedPart {
  readonly argument: Argument;
  readonly before?: Value;
  readonly after?: Value;
  /** Absent for an output. */
  readonly change?: ResourceChange;
  readonly board: Storyboard;
}

/** A closing bracket, or a count of what is hidden. */
const SAYS_NOTHING = /^[\s\]}),]*( -> null)?$|hidden\)$/;

/** Why a line of the plan says what it says, from the cause of its change on. The last step can be read alone. */
export function whyStory(inquiry: Inquiry, causes: readonly TracedCause[], line: Line): Story | undefined {
  const { plan } = inquiry;
  const { address, path = [] } = line;
  if (address === undefined || (path.length === 0 && line.spans.length > 0 && SAYS_NOTHING.test(lineText(line))))
    return undefined;
  const drifted = line.drift ? plan.drift?.find((resource) => resource.address === address) : undefined;
  if (drifted)
    return untold("why", { address, path }, `What the refresh found in ${address}`, () =>
      driftSteps(drifted, path, causes),
    ).tell();
  const change = plan.resources.find((resource) => resource.address === address);
  const whole = change ?? plan.outputs.find(({ name }) => `output.${name}` === address);
  if (!whole) return undefined;
  const block = change && inflowsOf(inquiry).block(change);
  const range =
    placeOfPart(inquiry.trace, address, path) ??
    block?.arguments.get(String(path[0]))?.range ??
    whole.range ??
    block?.range;
  const argument = { address, path, range };
  const story =
    change && path.length === 0
      ? untold("why", argument, `Why ${nameOfResource(address)} is in the plan`, () =>
          actionSteps(inquiry, change),
        ).tell()
      : partStory(inquiry, whole, change, argument, line.side);
  return change ? { ...story, steps: [...stepsFromCause(inquiry, causes, change, path), ...story.steps] } : story;
}

function partStory(
  inquiry: Inquiry,
  whole: ResourceChange | OutputChange,
  change: ResourceChange | undefined,
  argument: Argument,
  side: Line["side"],
): Story {
  const { address, path } = argument;
  // Positions in a list or set differ between the two sides, so only the line's own side is looked up there.
  const isElement = path.some((step) => typeof step === "number");
  const before = side === "before" || !isElement || isSameSlot(whole, path) ? valueAt(whole.before, path) : undefined;
  const after = side === "before" && isElement && !isSameSlot(whole, path) ? undefined : valueAt(whole.after, path);
  const board = new Storyboard(isSecretPart(whole, path));
  const part = { argument, before, after, change, board };
  const forcing =
    change && isReplacement(change.action) ? change.replacePaths.find((forced) => overlap(forced, path)) : undefined;
  const name = path.length > 0 ? formatPath(path) : address;
  const title = forcing
    ? `Why ${name} forces replacement`
    : after?.kind === "unknown"
      ? `Why ${name} is unknown`
      : `Where ${name} comes from`;
  const draw = (): Drawn => {
    drawValue(inquiry, part);
    if (forcing) drawRule(inquiry.trace, change!, forcing, board);
    return board.done();
  };
  return untold("why", argument, title, draw).tell();
}

/** No step of the path goes into a set, or into a list that changes its length. */
function isSameSlot({ before, after }: { before: Value; after: Value }, path: Path): boolean {
  return path.every((step, index) => {
    if (typeof step !== "number") return true;
    const [was, is] = [valueAt(before, path.slice(0, index)), valueAt(after, path.slice(0, index))];
    return was?.kind === "list" && is?.kind === "list" && was.items.length === is.items.length;
  });
}

function drawValue(inquiry: Inquiry, part: PrintedPart): void {
  const { argument, before, after, change, board } = part;
  const name = typeof argument.path.at(-1) === "number" ? `this element of ${nameOf(argument)}` : nameOf(argument);
  const trace = basisOf(inquiry) === "simulated" ? inquiry.trace : undefined;
  const changes = before && before.kind !== "null" && !alike(before, after);
  const inner = changes && after && change ? innerDifferences(change, argument.path, before, after) : [];
  if (inner.length > 0) {
    drawInner(board, change!, inner, argument.range);
    return;
  }
  if (changes)
    board
      .column("state", "In the state", [board.item("before", before)])
      .step("state", "In the state", `The state has ${board.text(before)}.`);

  if (!after || after.kind === "null") {
    board.column("plan", "In the plan", [
      { id: "before", text: before ? board.text(before) : "null", state: "removed" },
    ]);
    board.step("planned", "Removed", whyRemoved(part), argument.range);
  } else if (!trace) {
    const caption = realOrigin(inquiry, change, argument.path, after, board.text(after));
    board.column("plan", "In the plan", [
      board.item("value", after, {
        note: formatPath(argument.path),
        state: after.kind === "unknown" ? "unknown" : changes ? "changed" : undefined,
      }),
    ]);
    board.step(
      "planned",
      "Planned",
      before && alike(before, after) ? `${caption} The state has the same.` : caption,
      argument.range,
    );
  } else if (after.kind === "unknown") {
    // The legacy SDK makes a whole collection unknown for one unknown element, which is then the cause.
    const configured = change?.config && valueAt(change.config, argument.path);
    drawUnknown(trace, part, configured && !isWhollyKnown(configured) ? configured : after);
  } else {
    const { title, caption, range } = provenance(trace, part, after);
    board.column("origin", title, [board.item("value", after)]);
    const pending = isWhollyKnown(after) ? "" : " Parts of it are not known until apply.";
    const outcome = changes
      ? `The state has ${board.text(before)}, so ${name} changes.`
      : before && before.kind !== "null"
        ? `The state has the same, so ${name} does not change.`
        : "";
    board.column("plan", "In the plan", [
      board.item("value", after, { note: formatPath(argument.path), state: changes ? "changed" : undefined }),
    ]);
    board.step("planned", "Planned", `${caption} ${outcome}`.trim() + pending, argument.range, range);
  }
}

function whyRemoved({ argument, change, before }: PrintedPart): string {
  if (change?.after.kind === "null") return "The resource is destroyed, and this goes with it.";
  const { path } = argument;
  const depth = change
    ? path.findIndex((_, index) => valueAt(change.before, path.slice(0, index))?.kind === "set")
    : -1;
  if (depth !== -1 && (depth < path.length - 1 || before?.kind === "object")) {
    const set = formatPath(path.slice(0, depth));
    return `${set} is a set, and the plan has no element that equals this one in every field. So it is removed whole, even if one much like it is added.`;
  }
  if (typeof path.at(-1) === "number")
    return `The plan has no such element at this place in ${nameOf(argument)}, so it goes.`;
  return `The configuration does not set ${nameOf(argument)}${isEmpty(before) ? ", and null takes the place of an empty value" : ", so it goes"}.`;
}

function drawUnknown(trace: Trace, { argument, change, board }: PrintedPart, after: Value): void {
  const name = nameOf(argument);
  const chain = chainTo(after);
  const isOwn = change && chain.length <= 1 && (chain[0]?.address ?? change.address) === change.address;
  if (isOwn && change.action !== "read") {
    const member = memberAt(change.schema, argument.path);
    const optional =
      member &&
      (!("optional" in member) || member.optional) &&
      isEmpty(change.config && valueAt(change.config, argument.path));
    const why =
      optional && "optional" in member
        ? `You did not set ${name}, and the provider picks a value when it is unset.`
        : `${name} is set by the provider, not by you.`;
    const when = isReplacement(change.action)
      ? "The resource is replaced, so the new one's value"
      : change.action === "update"
        ? "The provider says that this update may change it, so its value"
        : "Its value";
    board
      .column("cause", "The provider", [unknownItem(name)])
      .step("cause", "The cause", `${why} ${when} is known only after apply.`, change.range);
    return;
  }
  drawChain(board, trace, after);
  board.column("plan", "In the plan", [unknownItem(formatPath(argument.path) || argument.address)]);
  board.step(
    "planned",
    "Planned",
    `${name} is known only after apply, because ${rootReason(chain[0])}.`,
    argument.range,
  );
}

/** A part without an origin has that of the nearest value around it. */
function provenance(
  trace: Trace,
  { argument, change, board, before }: PrintedPart,
  after: Value,
): { title: string; caption: string; range?: Range } {
  const text = board.text(after);
  const name = nameOf(argument);
  const around =
    change &&
    argument.path.map((_, index) => valueAt(change.after, argument.path.slice(0, index + 1))?.origin).findLast(Boolean);
  const configured = !change || !isEmpty(change.config && valueAt(change.config, argument.path.slice(0, 1)));
  const fallback = {
    source: configured ? "configuration" : before && alike(before, after) ? "state" : "provider",
    range: undefined,
  };
  // A configured collection of blocks is the user's, though the provider fills in parts of it.
  const isWritten = configured && argument.path.length === 1 && isSequence(after) && !after.origin?.range;
  const { source, range } = isWritten ? fallback : (after.origin ?? around ?? fallback);
  if (source === "default")
    return { title: "A default", caption: `You did not set ${name}, so it takes its default, ${text}.`, range };
  if (source === "state")
    return {
      title: "From the state",
      caption: `${text} comes from the state${configured ? "" : `: you did not set ${name}, so it keeps what it has`}.`,
      range,
    };
  if (source === "provider")
    return { title: "From the provider", caption: `${text} is filled in by the provider while it plans.`, range };
  if (source === "stand-in")
    return {
      title: "A stand-in",
      caption: `${text} is a stand-in for a value that whyplan cannot know. You can edit it among the assumptions.`,
      range,
    };
  const place = range ?? argument.range;
  const where = place
    ? ` in ${place.file}, line ${positionAt(trace.history.files.get(place.file) ?? "", place.start).line}`
    : "";
  const isLiteral = ["string", "number", "bool", "tuple", "object", undefined].includes(
    trace.source.expression(place)?.kind,
  );
  const how = isLiteral
    ? after.kind === "set"
      ? "is the sorted set of what is written"
      : "is written"
    : `is the result of ${board.derived(trace.source.text(place), "an expression")}`;
  const route =
    range && argument.range && !within(range, argument.range) && change && argument.range !== change.range
      ? ` It gets here through ${board.derived(trace.source.text(argument.range), "an expression")}.`
      : "";
  return { title: "Configuration", caption: `${text} ${how}${where}.${route}`, range: place };
}

function drawRule(trace: Trace | undefined, change: ResourceChange, forcing: Path, board: Storyboard): void {
  const { provider = "the provider", type } = trace?.typeName(change.address) ?? {
    type: change.instance.type || "object",
  };
  const release = [provider, trace?.history.providers.get(provider)].filter(Boolean).join(" ");
  const member = memberAt(change.schema, forcing);
  const rule = member?.replacesIf && !member.forcesReplacement ? "cannot make this change to" : "cannot change";
  const unknown = isWhollyKnown(valueAt(change.after, forcing) ?? change.before)
    ? ""
    : " An unknown value counts as a change, even if it turns out the same.";
  const edit = `${formatPath(forcing)} goes from ${editAt(change, forcing, " to ")}.`;
  board.column("rule", "The outcome", [
    { id: "outcome", text: change.address, note: "replaced", state: "removed", from: ["value", "unknown", "before"] },
  ]);
  board.step(
    "rule",
    "Forces replacement",
    `${edit} ${release === "the provider" ? "The provider" : release} ${rule} ${formatPath(forcing)} of an existing ${type}, so the whole resource is replaced.${unknown}`,
    change.range,
  );
}
