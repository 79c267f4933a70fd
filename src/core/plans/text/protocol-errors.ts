import { ADDRESS } from "./address.ts";
import { readPath } from "./mismatch.ts";
import type { Wording } from "./wording.ts";

// Errors about a provider that breaks the plugin protocol: it contradicts its own plan, or crashes.

/** `.tags["a"]: was …` after a provider's name, or `ADDRESS.tags: planned value …`. */
function contradiction(code: "inconsistent-plan" | "inconsistent-result"): Wording["decode"] {
  return (detail) => {
    const address = new RegExp(String.raw`(?:changes to|the plan for) (${ADDRESS})`, "u").exec(detail)?.[1];
    const by = /provider\s+"(?:provider\[\\?")?([\w./-]+)/i.exec(detail)?.[1];
    const problem =
      /(?:unexpected new value|invalid new value)(?: for was)?(?::| for)? ?(.*)/.exec(detail)?.[1] ??
      /(?:\.\w\S*: )?inconsistent values for sensitive attribute/.exec(detail)?.[0];
    const action = /changed the planned action from \w+ to \w+/.exec(detail)?.[0];
    if (problem === undefined && !action && !address) return undefined;
    const { path, rest } = readPath(problem ?? "");
    return { code, address, by, path, reason: action ?? (detail.includes("for was ") ? `was ${rest}` : rest) };
  };
}

/** For the errors that print the address and the path as one: `planned an invalid value for aws_x.y.tags`. */
function atAttribute(code: "inconsistent-plan" | "inconsistent-result", reason?: string): Wording["decode"] {
  const resource = String.raw`(?:module\.[\w-]+(?:\[.*?\])?\.)*(?:data\.)?[\w-]+\.[\w-]+(?:\[.*?\])?`;
  return (detail) => {
    const [, address, problem] = new RegExp(`value for (${resource})(.*)`).exec(detail) ?? [];
    if (problem === undefined) return undefined;
    const { path, rest } = readPath(problem);
    return { code, address, by: /Provider "([\w./-]+)"/.exec(detail)?.[1], path, reason: reason ?? rest };
  };
}

export const PROTOCOL_WORDINGS: readonly Wording[] = [
  {
    titles: "Provider produced inconsistent result after apply",
    untitled: [
      /When applying (?:the )?changes to \S|produced an unexpected new value:/,
      "Provider produced inconsistent result after apply",
    ],
    decode: contradiction("inconsistent-result"),
  },
  {
    titles: "Provider produced inconsistent final plan",
    untitled: [
      /When expanding the plan for|produced an invalid new value for/,
      "Provider produced inconsistent final plan",
    ],
    decode: contradiction("inconsistent-plan"),
  },
  {
    titles: "Provider produced invalid plan",
    untitled: [/planned an invalid value for/, "Provider produced invalid plan"],
    decode: atAttribute("inconsistent-plan"),
  },
  {
    titles: "Provider returned invalid result object after apply",
    untitled: [/After the apply operation, the provider still/, "Provider returned invalid result object after apply"],
    decode: atAttribute("inconsistent-result", "is still unknown"),
  },
  {
    titles: String.raw`Plugin did not respond|Request cancelled|Plugin error|The terraform-provider-\S+ plugin crashed!|rpc error: code = Unavailable`,
    untitled: [/^panic: \S|\berror: could not read plugin \[.*\]:? (?:stdout: )?EOF/, "Plugin did not respond"],
    decode: (detail) => ({
      code: "provider-crashed",
      by: /GRPCProvider\w*\)\.(\w+)/.exec(detail)?.[1],
      reason: /panic: (.{1,300}?)(?: \[| goroutine |$)/.exec(detail)?.[1],
    }),
  },
  {
    titles: "(?:TERRAFORM|OPENTOFU) CRASH",
    untitled: [/!{5} (?:TERRAFORM|OPENTOFU) CRASH !{5}|^\W*Terraform crashed! This is always/, "TERRAFORM CRASH"],
    decode: () => ({ code: "provider-crashed", name: "Terraform" }),
  },
  {
    titles: "The Pulumi CLI encountered a fatal error",
    untitled: [/The Pulumi CLI encountered a fatal error/, "The Pulumi CLI encountered a fatal error"],
    decode: (detail) => ({
      code: "provider-crashed",
      name: "Pulumi",
      reason: /Panic: (.{1,300}?)(?: goroutine |$)/.exec(detail)?.[1],
    }),
  },
  {
    titles: "Value Conversion Error",
    decode: (detail) => {
      const given =
        /Received (unknown|null) value, however|unhandled (unknown|null) value/.exec(detail)?.findLast(Boolean) ??
        (/mismatch between struct|Expected framework type|[Cc]annot use|can't unmarshal/.test(detail)
          ? "shape"
          : /converting \w+Value to \w+Valuable/.test(detail)
            ? "custom"
            : "some");
      const reason = /(?:Struct|Object) defines fields not found in .*/.exec(detail)?.[0];
      return {
        code: "provider-crashed",
        given,
        reason,
        path: readPath(`.${/Path: (\S*)/.exec(detail)?.[1] ?? ""}`).path,
      };
    },
  },
];
