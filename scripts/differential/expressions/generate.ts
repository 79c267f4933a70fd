import type { Random } from "../random.ts";
import { SAMPLES } from "./samples.ts";
import { SIGNATURES, type Signature, type Sort } from "./signatures.ts";

const ANY: readonly Sort[] = ["string", "string", "number", "number", "bool", "strings", "sequence", "record"];
const TYPED_NULLS = ["tostring(null)", "tonumber(null)", "tolist(null)", '(true ? null : { a = "x" })'];

/** Names that every generated expression may use: `local.maybe` is an unknown bool, `local.vague` has no type. */
export const PRELUDE = new Map([
  ["maybe", 'timestamp() == "x"'],
  ["vague", "jsondecode(timestamp())"],
]);

/** Makes expressions that are mostly well typed, with unknown, null, sensitive and ill-typed operands mixed in. */
export class Generator {
  private readonly random: Random;
  private readonly has: (name: string) => boolean;
  private made = 0;

  /** `has` says which functions the release has. The others are called only at the top of an expression. */
  constructor(random: Random, has: (name: string) => boolean) {
    this.random = random;
    this.has = has;
  }

  /** Two in three call each function in turn, and the rest begin with an operator or another construct. */
  next(): string {
    const depth = this.random.pick([0, 0, 1, 1, 2]);
    if (this.random.chance(1 / 3)) return this.construct(this.random.pick(ANY), depth);
    return this.call(SIGNATURES[this.made++ % SIGNATURES.length]!, depth);
  }

  private operand(wanted: Sort, depth: number): string {
    const { random } = this;
    if (wanted === "type") return random.pick(SAMPLES.type);
    const sort = wanted === "any" || random.chance(0.025) ? random.pick(ANY) : wanted;
    const roll = random.fraction();
    if (roll < 0.03) return random.chance(0.6) ? "null" : random.pick(TYPED_NULLS);
    if (roll < 0.05) return "local.vague";
    if (roll < 0.09) return `(local.maybe ? ${this.plain(sort, 0)} : null)`;
    if (roll < 0.13) return `(local.maybe ? ${this.plain(sort, 0)} : ${this.plain(sort, 0)})`;
    if (roll < 0.19 && this.has("sensitive")) return `sensitive(${this.operand(sort, depth)})`;
    return this.plain(sort, depth);
  }

  private plain(sort: Sort, depth: number): string {
    const { random } = this;
    if (depth <= 0 || random.chance(0.3)) return this.literal(sort, depth);
    const calls = SIGNATURES.filter(({ name, gives }) => gives === sort && this.has(name));
    if (calls.length === 0) return this.literal(sort, depth);
    return random.chance(0.6) ? this.call(random.pick(calls), depth - 1) : `(${this.construct(sort, depth - 1)})`;
  }

  private literal(sort: Sort, depth: number): string {
    const { random } = this;
    switch (sort) {
      case "strings":
        return this.sequence(() => this.operand(random.pick(["key", "string"]), depth - 1));
      case "numbers":
        return this.sequence(() => this.operand("number", depth - 1));
      case "bools":
        return this.sequence(() => this.operand("bool", depth - 1));
      case "sequence":
        return this.sequence(this.elements(depth));
      case "record":
        return this.record(this.elements(depth));
      case "groups":
        return this.record(() => this.operand("strings", depth - 1));
      case "variables":
        return `{ a = ${this.operand(random.pick(["string", "any"]), depth)}, b = ${this.operand("strings", depth)} }`;
      case "any":
        return this.literal(random.pick(ANY), depth);
      default:
        return random.pick(SAMPLES[sort]);
    }
  }

  /** Elements are mostly of one sort, and hold collections only near the top. */
  private elements(depth: number): () => string {
    const sorts: readonly Sort[] = depth < 0 ? ["key", "small", "bool"] : [...ANY, "any"];
    const sort = this.random.pick(sorts);
    return () => this.operand(sort, depth - 1);
  }

  private sequence(element: () => string): string {
    const tuple = `[${this.random.several(0, 3, element).join(", ")}]`;
    return this.random.pick([tuple, tuple, `tolist(${tuple})`, `toset(${tuple})`]);
  }

  private record(element: () => string): string {
    const key = (): string => (this.random.chance(0.1) ? `(${this.operand("key", 0)})` : this.random.pick(SAMPLES.key));
    const object = `{ ${this.random.several(0, 3, () => `${key()} = ${element()}`).join(", ")} }`;
    return this.random.chance(0.35) ? `tomap(${object})` : object;
  }

  private call({ name, takes }: Signature, depth: number): string {
    const { random } = this;
    const args = takes.flatMap((written) => {
      const [least, most] = written.endsWith("*") ? [0, 2] : written.endsWith("?") ? [0, 1] : [1, 1];
      return random.several(least, most, () => this.operand(written.replace(/[*?]$/, "") as Sort, depth));
    });
    if (name === "templatestring") return `[for text in [${args[0]}] : templatestring(text, ${args[1]})]`;
    if (random.chance(0.01)) args.push("1");
    if (random.chance(0.01)) args.shift();
    return random.chance(0.03) && name !== "convert"
      ? `${name}([${args.join(", ")}]...)`
      : `${name}(${args.join(", ")})`;
  }

  private construct(sort: Sort, depth: number): string {
    const { random } = this;
    const of = (wanted: Sort): string => this.operand(wanted, depth);
    const general = [
      () => `${of("bool")} ? ${of(sort)} : ${of(sort)}`,
      () => `${of("bool")} ? ${of(sort)} : ${of("any")}`,
      () => `(${of("sequence")})[${of("small")}]`,
      () => `(${of("record")})${random.pick([".a", ".b", `[${of("key")}]`])}`,
    ];
    const particular = this.constructsOf(sort, of);
    return random.pick(random.chance(0.3) ? general : particular)();
  }

  private constructsOf(sort: Sort, of: (sort: Sort) => string): (() => string)[] {
    const { random } = this;
    const collection = (): string => of(random.pick(["strings", "sequence", "record"]));
    const filter = (): string => random.pick(["", "", ` if ${of("bool")}`, ' if v != "a"', " if v != null"]);
    switch (sort) {
      case "number":
        return [
          () => `${of("number")} ${random.pick(["+", "-", "*", "/", "%"])} ${of("number")}`,
          () => `-(${of("number")})`,
          () => `length(${of("strings")}) ${random.pick(["+", "*", "/"])} length(${of("string")})`,
        ];
      case "bool":
        return [
          () => `${of("bool")} ${random.pick(["&&", "||"])} ${of("bool")}`,
          () => `!${of("bool")}`,
          () => `${of("number")} ${random.pick(["<", "<=", ">", ">=", "=="])} ${of("number")}`,
          () => `${of("any")} ${random.pick(["==", "!="])} ${of("any")}`,
          () => `${of("strings")} == ${of("strings")}`,
        ];
      case "string":
        return [
          () => `"${random.pick(["", "id-", "ab"])}\${${of("string")}}/\${${of("number")}}"`,
          () => `"x \${${of("any")}}"`,
          () => `"%{ if ${of("bool")} } yes %{~ else ~} no \${${of("string")}}%{ endif }"`,
          () => `"%{ for k, v in ${collection()} }\${k}=\${v};%{ endfor }"`,
        ];
      case "record":
        return [
          () => `{ for k, v in ${collection()} : ${random.pick(["k", "v", of("key")])} => v${filter()} }`,
          () => `{ for k, v in ${collection()} : ${random.pick(["v", of("key")])} => k...${filter()} }`,
        ];
      default:
        return [
          () => `[for k, v in ${collection()} : ${random.pick(["v", "k", "[k, v]", '"${v}!"', of("any")])}${filter()}]`,
          () => `(${of("any")})[*]`,
          () =>
            `${this.sequence(() => `{ a = ${of("strings")} }`)}${random.pick(["[*].a", ".*.a", "[*].a[0]", ".*.a[0]", "[*].b"])}`,
        ];
    }
  }
}
