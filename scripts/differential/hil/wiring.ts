import { askOracle } from "../oracle.ts";
import type { Random } from "../random.ts";
import { essenceOf, printedBy, RELEASE, sessionOf, type Difference, type Tally, type Texts } from "./compare.ts";

/** What can be read so far in one module. */
interface Known {
  readonly strings: string[];
  readonly lists: string[];
  readonly maps: string[];
}

/** Small configurations in which strings, lists and maps, known or not, pass through locals, modules and counts. */
class Writer {
  readonly files: Texts = {};
  private readonly random: Random;

  constructor(random: Random) {
    this.random = random;
  }

  module(folder: string, known: Known): string {
    const { random } = this;
    const blocks = random.several(2, 5, (index) => {
      const roll = random.fraction();
      if (roll < 0.3) return this.local(`l${index}`, known);
      return roll < 0.5 && folder === "" ? this.call(`m${index}`, known) : this.resource(`r${index}`, known);
    });
    return blocks.join("");
  }

  private inner({ strings, lists, maps }: Known, kind: keyof Known): string {
    const { random } = this;
    const [string, list, map] = [random.pick(strings), random.pick(lists), random.pick(maps)];
    const forms = {
      strings: [
        string,
        string,
        `upper(${string})`,
        `join("-", ${list})`,
        `element(${list}, 1)`,
        `${list}[0]`,
        `length(${list})`,
        `lookup(${map}, "a", "none")`,
        `${map}["a"]`,
        `true ? "x" : ${string}`,
        `jsonencode(${random.pick([list, map])})`,
      ],
      lists: [
        list,
        list,
        list,
        `concat(${list}, list(${string}))`,
        `split(",", join(",", ${list}))`,
        `keys(${map})`,
        `formatlist("%s!", ${list})`,
      ],
      maps: [map, map, `merge(${map}, map("z", ${string}))`],
    };
    return random.pick(forms[random.chance(0.02) ? random.pick(["strings", "lists", "maps"] as const) : kind]);
  }

  private value(known: Known, kind: keyof Known): string {
    const { random } = this;
    const quoted = (wanted: keyof Known): string => `"\${${this.inner(known, wanted)}}"`;
    const string = (): string =>
      random.pick([quoted("strings"), quoted("strings"), `"p-\${${this.inner(known, "strings")}}"`, '"text"']);
    if (kind === "strings") return random.chance(0.1) ? random.pick(["true", "1.50", "7"]) : string();
    if (random.chance(0.4)) return quoted(kind);
    if (kind === "maps") return `{\n a = ${string()}\n b = ${this.value(known, "strings")}\n}`;
    return `[${random.several(1, 3, () => (random.chance(0.4) ? quoted("lists") : string())).join(", ")}]`;
  }

  private local(name: string, known: Known): string {
    const kind = this.random.pick(["strings", "lists", "maps"] as const);
    const text = `locals {\n ${name} = ${this.value(known, kind)}\n}\n`;
    known[kind].push(`local.${name}`, `local.${name}`);
    return text;
  }

  private resource(name: string, known: Known): string {
    const { random } = this;
    const count = random.chance(0.35)
      ? random.pick(["1", "2", "2", "0", `"\${length(${random.pick(known.lists)})}"`])
      : undefined;
    const own = count ? { ...known, strings: [...known.strings, "count.index"] } : known;
    const isData = random.chance(0.2);
    const ignoring =
      !isData && random.chance(0.15)
        ? ` lifecycle {\n ignore_changes = ["${random.pick(["triggers", "triggers.a", "*"])}"]\n}\n`
        : "";
    const body = `${count ? ` count = ${count}\n` : ""} ${isData ? "inputs" : "triggers"} = ${this.value(own, "maps")}\n${ignoring}`;
    const [address, field] = isData
      ? [`data.null_data_source.${name}`, "outputs"]
      : [`null_resource.${name}`, "triggers"];
    known.lists.push(`${address}.*.${field}.a`, ...(isData ? [] : [`${address}.*.id`]));
    if (!count || random.chance(0.2)) {
      known.strings.push(`${address}.${count ? "0." : ""}${field}.a`, ...(isData ? [] : [`${address}.id`]));
      known.maps.push(`${address}.${field}`);
    }
    return `${isData ? 'data "null_data_source"' : 'resource "null_resource"'} "${name}" {\n${body}}\n`;
  }

  private call(name: string, known: Known): string {
    const inside: Known = { strings: ["var.s"], lists: ["var.l"], maps: ["var.m"] };
    const kinds = Object.entries({ s: "strings", l: "lists", m: "maps" } as const);
    const body = this.module(name, inside);
    const outputs = kinds.map(([letter, kind]) => `output "${letter}" {\n value = ${this.value(inside, kind)}\n}\n`);
    this.files[`${name}/main.tf`] =
      `variable "s" {}\nvariable "l" { type = "list" }\nvariable "m" { type = "map" }\n${body}${outputs.join("")}`;
    const args = kinds.map(([letter, kind]) => ` ${letter} = ${this.value(known, kind)}\n`);
    for (const [letter, kind] of kinds) known[kind].push(`module.${name}.${letter}`);
    return `module "${name}" {\n source = "./${name}"\n${args.join("")}}\n`;
  }
}

function variables(random: Random): string {
  const list = JSON.stringify(random.shuffled(["a", "b", "c"]).slice(random.between(0, 2)));
  return `variable "s" { default = "${random.pick(["one", "two"])}" }\nvariable "l" { default = ${list} }\nvariable "m" { default = { a = "${random.between(1, 2)}" } }\n`;
}

const PROVIDERS = { null: "2.0.0" };

/** Half of the cases are planned against the state that the same blocks leave with other variables. */
async function generate(random: Random): Promise<Texts> {
  const writer = new Writer(random);
  const root = writer.module("", { strings: ["var.s"], lists: ["var.l"], maps: ["var.m"] });
  const filesWith = (declared: string): Texts => ({ ...writer.files, "main.tf": declared + root });
  const [before, after] = [filesWith(variables(random)), filesWith(variables(random))];
  const applied = random.chance(0.5) ? (await sessionOf(before, PROVIDERS)).apply() : undefined;
  return applied && !applied.failed ? { ...after, "terraform.tfstate": applied.state } : after;
}

/** As in recordings, a state is not refreshed, unless that is needed to read data sources. */
function refreshes(files: Texts): boolean {
  return !("terraform.tfstate" in files) || Object.values(files).some((text) => text.includes('data "'));
}

export async function compareWiring(random: Random, count: number): Promise<Tally> {
  const cases: Texts[] = [];
  while (cases.length < count) cases.push(await generate(random));
  const files = new Map(
    cases.flatMap((texts, index) => Object.entries(texts).map(([path, text]) => [`${index}/${path}`, text])),
  );
  const steps =
    'terraform init -no-color -plugin-dir="$HOME/plugins" >/dev/null && terraform plan -no-color -input=false -lock=false';
  const shell = `${cases.map((texts, index) => `echo =====; (cd ${index} && ${steps} -refresh=${refreshes(texts)})`).join("; ")}; true`;
  const answers = askOracle({ files, terraform: RELEASE, providers: PROVIDERS, shell }).text.split("=====\n").slice(1);
  const differences: Difference[] = [];
  for (const [index, texts] of cases.entries()) {
    const [real, simulated] = [essenceOf(answers[index]!), essenceOf(printedBy(await sessionOf(texts, PROVIDERS)))];
    if (real !== simulated) differences.push({ files: texts, real, simulated });
  }
  return { cases: count, errors: answers.filter((answer) => /^Error: /m.test(answer)).length, differences };
}
