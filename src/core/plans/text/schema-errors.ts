import { providerProblem } from "./provider-errors.ts";
import { named, near, type Wording } from "./wording.ts";

// Errors about arguments and blocks that are not those which their block takes.

export const SCHEMA_WORDINGS: readonly Wording[] = [
  {
    titles: "Unsupported argument",
    untitled: [/An argument named "[\w-]+" is not expected/, "Unsupported argument"],
    decode: (detail, { argument, within }) => {
      const name = named(detail, "named") ?? argument;
      const code = detail.includes("define a block of type") ? "block-as-argument" : "unsupported-argument";
      // Where the name was cut off, the kind of block still tells whose schema refuses it.
      return name || /^(?:resource|data|module|provider)$/.test(within ?? "")
        ? { code, name, near: near(detail) }
        : undefined;
    },
  },
  {
    titles: "Unsupported block type",
    untitled: [/Blocks of type "[\w-]+" are not expected/, "Unsupported block type"],
    decode: (detail, { source = "" }) => {
      const name = named(detail, "of type") ?? /^\s*(?:dynamic ")?([\w-]+)/.exec(source)?.[1];
      const code = detail.includes("define argument") ? "argument-as-block" : "unsupported-block";
      return name ? { code, name, near: near(detail) } : undefined;
    },
  },
  {
    titles: String.raw`Unexpected "[\w-]+" block`,
    decode: (_, __, title) => ({ code: "unsupported-block", name: named(title, "Unexpected") }),
  },
  {
    titles: "Missing required argument",
    untitled: [/The argument "[\w.-]+" is required, but/, "Missing required argument"],
    decode: (detail, shown) => {
      const name = named(detail, "The argument");
      return name ? { code: "missing-argument", name } : providerProblem("", detail, shown, false);
    },
  },
  {
    titles: String.raw`(?:Insufficient|Too many) \w+ blocks`,
    decode: (detail, _, title) => {
      const name = title.split(" ").at(-2);
      const limit = /(?:At least|No more than) (\d+)/.exec(detail)?.[1];
      const code = title.startsWith("Too") ? "too-many-blocks" : "too-few-blocks";
      return { code, name, argument: name, limit: limit === undefined ? undefined : Number(limit) };
    },
  },
];
