import { Storyboard } from "../draw/storyboard.ts";
import { clip, listing } from "../draw/words.ts";
import type { Layer, Suspect } from "../finding.ts";
import type { Rule } from "../rule.ts";

/** A pasted error says that a provider, Terraform or Pulumi panicked, or that a provider's code could not hold a value. */
export const rule: Rule = {
  kind: "provider-crash",
  rank: 35,
  detect: ({ plan, said }) => {
    const crashes = plan.diagnostics.filter(({ code }) => code === "provider-crashed");
    // One crash fails every call that is under way, and only one of the errors holds the panic.
    const { reason, given } =
      crashes.find(({ operands }) => operands?.reason ?? (operands?.given && operands.given !== "some"))?.operands ??
      crashes[0]?.operands ??
      {};
    const call = crashes.find(({ operands }) => operands?.by)?.operands?.by;
    const address = crashes.find((crash) => crash.address)?.address ?? "";
    const argument = { address, path: crashes.find(({ operands }) => operands?.path?.length)?.operands?.path ?? [] };
    const banner = crashes.find(({ operands }) => operands?.name)?.operands?.name;
    const tell: Suspect["tell"] = () => {
      if (given) return unheld(given, reason);
      const isProviders = banner !== "Pulumi" && (said ? PROVIDER_DIED.test(said.code) : !banner);
      return isProviders ? panicked(reason, call) : crashedElsewhere(banner, reason, said?.code ?? "");
    };
    return crashes.length === 0 ? [] : [{ argument, errors: crashes, tell }];
  },
};

/** What Terraform or Pulumi says of a provider that is gone, and a provider's code in a stack trace. */
const PROVIDER_DIED =
  /Plugin did not respond|Plugin error|Request cancelled|plugin crashed|could not read plugin|rpc error|unexpected EOF|connection is shut down|(?:terraform-provider|pulumi-resource)-\S+ (?:panic|goroutine)\b|Stack trace from the terraform-provider|(?:terraform-provider-|terraform-plugin-|helper\/schema|builtin\/providers|pulumi-\w+\/provider)\S*\.go:\d|github\.com\/\S*terraform-(?:provider|plugin)-\S+\(/;
const TERRAFORM_FRAME = /github\.com\/(?:hashicorp\/terraform|opentofu\/opentofu)\/\S+\(/;

/** A crash for which the text shows no sign of a provider. `banner` is the program that announces it. */
function crashedElsewhere(
  banner: string | undefined,
  reason: string | undefined,
  text: string,
): ReturnType<Suspect["tell"]> {
  const panic = reason ? ` The panic is "${clip(reason, 160)}".` : "";
  // Up to 0.14, Terraform writes crash.log, and prints its banner after a provider's panic too.
  const isOwnCode = TERRAFORM_FRAME.test(text);
  const isProven = banner === "Pulumi" || (!!banner && (isOwnCode || (!!reason && !text.includes("crash.log"))));
  const program = banner === "Pulumi" ? "The Pulumi CLI" : "Terraform";
  const [title, cause] = isProven
    ? [
        `${program} itself crashed`,
        `The panic is in ${program.replace("The", "the")}'s own code, and not in a provider.`,
      ]
    : banner
      ? [
          "Most likely Terraform itself crashed",
          "Terraform prints its crash banner, and nothing shows that a provider failed. Most often the panic is in its own code, or it is a provider's, after which releases up to 0.14 print the same banner.",
        ]
      : isOwnCode
        ? [
            "Most likely Terraform itself crashed",
            "The stack trace shows Terraform's code, which some other tools build in too.",
          ]
        : ["Terraform or a provider crashed", "The text has a panic, and does not show whose."];
  return told(
    title,
    `${cause}${panic} That is a bug, and no configuration should cause it.`,
    {
      asked: `${program} runs.`,
      advice: isProven
        ? "Try its newest release, or the one before this began, and report the stack trace."
        : "The stack trace shows whose code it is. Try the newest release of that.",
    },
    "Terraform",
  );
}

const DOING = new Map(
  Object.entries({
    ReadResource: "while it read a resource",
    ReadDataSource: "while it read a data source",
    PlanResourceChange: "while it planned a change",
    ApplyResourceChange: "while it applied a change",
    ImportResourceState: "during an import",
    UpgradeResourceState: "while it upgraded a resource's state",
    ConfigureProvider: "while it was configured",
  }),
);

/** What Go's commonest panics mean in a provider. */
const PANICS: readonly (readonly [words: string, meaning: string])[] = [
  [
    "nil pointer",
    "Its code used something that is not there, most often a field that the API's answer or the configuration left out.",
  ],
  [
    "is nil, not",
    "Its code asserted the type of a value that is not there: most often a field that is null or missing in the API's answer, or an empty block in the configuration.",
  ],
  [
    "interface conversion",
    "Its code took a value for another type than it has, as happens with an empty block or a set.",
  ],
  ["index out of range", "Its code took an element of a list that is shorter than it expected."],
  ["nil map", "Its code wrote to a map that it never made."],
];

function panicked(reason: string | undefined, call: string | undefined): ReturnType<Suspect["tell"]> {
  const doing = DOING.get(call ?? "");
  const summary = reason
    ? `The provider panicked with "${clip(reason, 160)}". ${PANICS.find(([words]) => reason.includes(words))?.[1] ?? ""} No configuration should cause that.`
    : "The provider's process ended without an answer. Most often it panicked, or it was killed, as for lack of memory. A stack trace further down the output tells which.";
  return told(`The provider ${reason ? "crashed" : "stopped"}${doing ? ` ${doing}` : ""}`, summary, {
    asked: `Terraform calls the provider${call ? `'s ${call}` : ""}.`,
    advice:
      "Try the provider's newest release, or the one before this began. For its maintainer: the first line of the stack trace that lies in the provider's own code is the place.",
  });
}

/** The fields that only one of a provider's struct and its schema has, as a sentence with a space before it. */
function unmatchedFields(reason: string = ""): string {
  const sides = [
    ...reason.matchAll(/(Struct|Object) defines fields not found in \w+: (\w+(?:(?:,| and|, and) \w+)*)/g),
  ].map(
    ([, side, names]) =>
      `the ${side === "Struct" ? "Go struct" : "schema's object"} has ${listing(names!.split(/, and |, | and /), 4)}`,
  );
  return sides.length > 0 ? ` Only ${sides.join(", and only ")}.` : "";
}

function unheld(given: string, reason: string | undefined): ReturnType<Suspect["tell"]> {
  if (given === "custom")
    return told(
      "A type of the provider's own cannot parse the value",
      "The provider gives this attribute a type of its own, such as JSON or a time, and parses each value of it. Most often it also parses one that is left out or empty, or one that an earlier release saved in another form.",
      {
        asked: "Terraform passes the provider a value that fits its schema.",
        advice:
          "Try the release before this began. For its maintainer: pass over null, unknown and empty values in the type's conversion.",
      },
    );
  if (given !== "unknown" && given !== "null")
    return told(
      "The provider's Go types do not fit the value that it converts",
      given === "shape"
        ? `The provider copies a value between its schema and a Go type of its own, and the two differ in their fields or types.${unmatchedFields(reason)} No configuration should cause that.`
        : "The provider copies a value into a Go type of its own. Most often that type cannot hold an unknown or a null value, or it does not match the schema. The rest of the error tells which.",
      {
        asked: "Terraform passes the provider a value that fits its schema.",
        advice:
          "Try another release of the provider. For its maintainer: make the model match the schema, with the framework's own types.",
      },
    );
  const summary = `The provider copies its input into a Go type that cannot hold ${given === "unknown" ? "an unknown value. Every variable is unknown while Terraform validates, and so is whatever only apply can give" : "null. Most often that is an argument that is left out, or an attribute that the state lacks, as after an import"}.`;
  return told(`The provider cannot take ${given === "unknown" ? "an unknown" : "a null"} value here`, summary, {
    asked: `Terraform passes the provider a value that is ${given}, as it may.`,
    advice:
      "Writing the value out literally avoids it. For the provider's maintainer: use the framework's own types, such as types.List or types.Object, for this field.",
  });
}

function told(
  title: string,
  summary: string,
  { asked, advice }: Record<"asked" | "advice", string>,
  layer: Layer = "provider",
): ReturnType<Suspect["tell"]> {
  const board = new Storyboard()
    .column("call", "Terraform", [{ id: "call", text: "a call" }])
    .step("call", "Called", asked);
  board
    .column("provider", layer === "provider" ? "The provider" : "The program", [
      { id: "call", text: "no answer", state: "error" },
    ])
    .step("failed", "Failed", summary);
  return { title, summary, layer, shows: "error", fixes: [], advice, ...board.done() };
}
