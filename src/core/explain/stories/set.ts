import { capitalised } from "../../base/index.ts";
import type { Value } from "../../values/index.ts";
import { Storyboard, type Drawn } from "../draw/storyboard.ts";
import { choose, windowed } from "../draw/window.ts";
import { counted, ordinal } from "../draw/words.ts";
import { causesIn } from "../read/causes.ts";
import { cloudOf } from "../read/eras.ts";
import { inSameOrder, membersOf, rangesOf, setTrails, type Member, type Members, type SetTrail } from "../read/sets.ts";
import { argumentAt, type Trace } from "../read/trace.ts";
import type { Item, UntoldStory } from "../step.ts";
import { nameOf, untold } from "./untold.ts";

export function setStories(trace: Trace): UntoldStory[] {
  return setTrails(trace).map((trail) =>
    untold("set", trail.argument, `How ${nameOf(trail.argument)} becomes a set`, () =>
      new SetSteps(trace, trail).all(),
    ),
  );
}

/** The steps of a set: written, made a set, printed, hashed and sent, as far as it gets. */
export class SetSteps {
  readonly board: Storyboard;
  readonly members: Members;
  private readonly trace: Trace;
  private readonly trail: SetTrail;
  private readonly shown: ReadonlySet<Member>;

  constructor(trace: Trace, trail: SetTrail) {
    this.trace = trace;
    this.trail = trail;
    const { argument, built, written } = trail;
    const secret = trace.isSecret(argument, built?.event.set, ...written.slice(0, 1000));
    this.board = new Storyboard(secret || (!!built && trace.isSecret(argumentAt(built.site)))).tellApart(written);
    const { printed, sent } = (this.members = membersOf(trail));
    const lost = this.members.written.flatMap((member) =>
      (member.equal ?? member.collides) ? [member, member.equal ?? member.collides] : [],
    );
    this.shown = choose(this.members.written, [
      ...lost.slice(0, 4),
      printed[0],
      sent?.[0],
      sent?.at(-1),
      printed.at(-1),
    ]);
  }

  all(): Drawn {
    this.untilPrinted();
    // The placeholder for unknown blocks is replaced by the real ones before anything is sent.
    const isPlaceholder = (value: Value): boolean => causesIn(value).some(({ reason }) => reason === "placeholder");
    if (this.members.sent && !this.trail.written.some(isPlaceholder)) {
      this.hashed();
      this.sent(this.members.sent);
    }
    return this.board.done();
  }

  untilPrinted(): this {
    this.written();
    if (this.trail.built) {
      this.becomesSet();
      this.printed();
    }
    return this;
  }

  /** Members as items that keep their identity from column to column. */
  items(key: string, members: readonly Member[], more?: (member: Member, position: number) => Partial<Item>): Item[] {
    return windowed(key, members, this.shown, (member, position) =>
      this.board.item(member.id, member.value, more?.(member, position)),
    );
  }

  private text({ value }: Member): string {
    return this.board.text(value);
  }

  private written(): void {
    const { board, trail } = this;
    const several = trail.written.length > 1;
    board.column("written", "You wrote", this.items("written", this.members.written));
    const [first] = trail.written;
    const caption =
      trail.written.length > (first?.kind === "object" ? 2 : 4)
        ? `You wrote ${counted(trail.written.length, "element")}, beginning with ${board.text(first!)}.`
        : `You wrote ${board.list(trail.written)}${several ? ", in this order" : ""}.`;
    board.step("written", "Written", caption, ...rangesOf(trail.written));
  }

  private becomesSet(): void {
    const { written, printed } = this.members;
    const kept = written.filter(({ equal }) => !equal);
    const children = this.items("set", kept, (member) => merging(written, member, "equal"));
    const repeated = written.find(({ equal }) => equal);
    const effect = repeated
      ? `A set holds each value once: ${this.text(repeated)} is repeated, so ${written.length} elements become ${printed.length}.`
      : "A set knows which elements it holds, but not their order.";
    this.board.column("printed", "As a set", [{ id: "set", text: "set", note: "no order, no repeats", children }]);
    this.board.step("set", "Becomes a set", `${this.whoAsks()} ${effect}`, this.trail.built?.site.range);
  }

  private whoAsks(): string {
    const { built, argument } = this.trail;
    const { site, outcome } = built!;
    if (outcome?.kind === "called") return `${outcome.name}() turns them into a set.`;
    if (!this.trace.place(site.address).resource) return `The type of ${site.address} asks for a set.`;
    const provider = this.trace.typeName(argument.address)?.provider ?? "";
    const release = this.trace.history.providers.get(provider);
    return `${release ? `In ${provider} ${release}` : "In the schema"}, ${nameOf(argument)} is a set.`;
  }

  private printed(): void {
    const { written, printed } = this.members;
    const first = printed[0]!;
    const outcome =
      printed.length === 1
        ? "Here there is only one."
        : inSameOrder(written, printed)
          ? "Here that happens to be the order that you wrote."
          : this.firstMove(printed);
    const title = this.trace.place(this.trail.argument.address).resource ? "The plan prints" : "Terraform lists";
    this.board.column(
      "printed",
      `${title}, by value`,
      this.items("printed", printed, (member) => merging(written, member, "equal")),
    );
    this.board.step(
      "printed",
      "Printed",
      `Terraform lists a set ${sortingOf(first)}. ${outcome}`,
      this.trail.argument.range,
    );
  }

  private firstMove(order: readonly Member[]): string {
    const kept = this.members.written.filter(({ equal }) => !equal);
    const position = order.findIndex((member, index) => member !== kept[index]);
    const moved = order[position]!;
    return `So ${this.text(moved)} comes ${ordinal(position)}, though you wrote it ${ordinal(this.members.written.indexOf(moved))}.`;
  }

  private hashed(): void {
    const { board, members, trail } = this;
    const hashed = members.printed.filter(({ hash }) => hash);
    const text = ({ hash }: Member): string => board.derived(hash!.text) || "(empty)";
    const code = ({ hash }: Member): string => board.derived(hash!.code, "a hidden code");
    const items = this.items("hashed", hashed, (member) => ({
      text: `${text(member)} → ${code(member)}`,
      state: member.collides ? "error" : undefined,
      note: member.collides && "same code",
    }));
    const clash = hashed.find(({ collides }) => collides);
    const sample = clash ?? hashed[0]!;
    const sentences = [
      `The provider ${trail.built ? "keeps a set of its own" : "makes it a set"}, and knows each element by a CRC-32 code.`,
      `For ${this.text(sample)} it hashes the text ${text(sample)} and gets ${code(sample)}.`,
      clash && `${this.text(clash.collides!)} gets the same code.`,
      sample.hash!.code.startsWith("~") && "The ~ marks a code that changes once the unknown part is known.",
      trail.hashed?.evidence.level === "assumed" && "Which text this set hashes is assumed.",
    ];
    board.column("hashed", "CRC-32 of the text", items);
    board.step("hashed", "Hashed", sentences.filter(Boolean).join(" "), trail.argument.range);
  }

  private sent(sent: readonly Member[]): void {
    const { board, members, trail } = this;
    const isData = this.trace.place(trail.argument.address).resource?.mode === "data";
    const who = isData ? "the data source" : cloudOf(this.trace, trail.argument.address);
    const lost = members.printed.find(({ collides }) => collides);
    const sentences = [
      lost &&
        `Equal codes mean one element to the provider, so it keeps ${this.text(lost.collides!)} and drops ${this.text(lost)}.`,
      sent.length > 1 &&
        `The provider sorts the codes as text, so ${board.derived(sent.at(-1)!.hash!.code, "the highest")} goes last.`,
      sent.length > 1
        ? `${capitalised(who)} gets ${this.text(sent[0]!)} first: ${this.verdict(sent)}.`
        : `${capitalised(who)} gets only ${this.text(sent[0]!)}.`,
    ];
    board.column(
      "sent",
      `Sent to ${who}, by hash`,
      this.items("sent", sent, (member) => merging(members.printed, member, "collides")),
    );
    board.step("sent", "Sent", sentences.filter(Boolean).join(" "), trail.argument.range);
  }

  private verdict(sent: readonly Member[]): string {
    if (inSameOrder(this.members.written, sent)) return "your order, but only by chance";
    if (!this.trail.built) return "not the order that you wrote";
    if (inSameOrder(this.members.printed, sent)) return "by chance the order in the plan, but not yours";
    return "neither your order nor the one in the plan";
  }
}

function merging(all: readonly Member[], kept: Member, by: "equal" | "collides"): Partial<Item> {
  const from = all.filter((member) => member[by] === kept).map(({ id }) => id);
  return from.length > 0 ? { from, note: `${from.length + 1} became 1` } : {};
}

function sortingOf({ value }: Member): string {
  if (value.kind === "string") return "sorted as text, character by character";
  if (value.kind === "number") return "from the lowest number up";
  return value.kind === "object"
    ? "sorted by its elements' fields as text, taken in alphabetical order"
    : "sorted by value";
}
