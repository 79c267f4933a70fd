import type { CallCode, Operands } from "../../base/index.ts";
import { ACCESS_WORDINGS } from "./access-errors.ts";
import { SETUP_WORDINGS } from "./setup-errors.ts";
import { conversion, TYPE_WORDINGS } from "./type-errors.ts";
import { named, near, type Decoded, type Wording } from "./wording.ts";

// Errors about functions that do not exist, or that fail.

const CALL_FAILURES: readonly (readonly [RegExp, CallCode])[] = [
  [/no file exists at "?([^";]+)|open (\S+): (?:no such file|The system cannot find)/, "file-missing"],
  [/vars map does not contain key "([^"]+)"/, "template-variable"],
  [/function was deprecated in Terraform v0\.12/, "function-removed"],
  [/no non-null(?:, non-empty-string)? arguments/, "all-empty"],
  [/element function with an empty list/, "list-empty"],
  [/pattern did not match any part/, "no-regex-match"],
  [/insufficient address space|does not accommodate|not enough remaining address space/, "cidr-too-small"],
];

function refusedCall(detail: string, { by, source = "", values = [] }: Operands): Decoded | undefined {
  const failed = /call to function \W?([\w:]+)\W? failed: (.*)/i.exec(detail);
  const invalid = /Invalid value for "(\w+)" parameter: (.*)/.exec(detail);
  const reason = (failed?.[2] ?? invalid?.[2] ?? detail).replace(/\.$/, "");
  const calls = new Set(source.match(/\w+(?=\()/g));
  const called = failed?.[1] ?? by ?? (calls.size === 1 ? [...calls][0] : undefined);
  // Where the reason was cut off, the function and the listed values leave one likely way to fail.
  if (!failed && !invalid) {
    if (called === "element" && values.some(({ is }) => is.startsWith("empty")))
      return { code: "list-empty", by: called };
    if (called?.startsWith("coalesce") && values.length > 0 && values.every(({ is }) => /^(?:null|""|empty)/.test(is)))
      return { code: "all-empty", by: called };
    if (values.some(({ is }) => is === "null")) return { code: "null-value", by: called };
    if (called?.endsWith("decode")) return { code: "not-decodable", by: called };
    if (called === "map" || called === "list") return { code: "function-removed", by: called };
    return /^file(?:base64|md5|sha)?/.test(called ?? "") && called !== "fileset"
      ? { code: "file-missing", by: called, reason: "cut off" }
      : undefined;
  }
  // Before conditions existed, a module raised an error of its own by giving a function a sentence that it must refuse.
  const message = /no file exists at "?([^";]+)|cannot convert "([^"]+)" to bool/.exec(reason)?.findLast(Boolean);
  if (message && /^[^/\\]*(?: [^/\\ ]+){4}/.test(message) && !/\.\w{1,5}$/.test(message))
    return { code: "condition-failed", by: called, reason: message };
  for (const [pattern, code] of CALL_FAILURES) {
    const found = pattern.exec(reason);
    if (found) return { code, by: called, name: found[1] ?? found[2] };
  }
  // An error inside a template is passed on whole.
  const inner = failed && /:\d+,\d+-[\d,]+: ([A-Z][^;]{5,60}); (.*)/.exec(reason);
  const within = inner && called === "templatefile" && inTemplate(inner[1]!, inner[2]!);
  if (within) return { ...within, source: "", values: [] };
  if (failed && called!.endsWith("decode")) return { code: "not-decodable", by: called, reason };
  const key = /failed to find (?:key )?"([^"]*)"|given object has no attribute "([^"]*)"/.exec(reason);
  if (key) return { code: "missing-key", key: key[1] ?? key[2], by: "lookup" };
  if (/cannot read elements from set/.test(reason)) return { code: "set-indexed", by: called };
  if (reason.includes("must not be null")) return { code: "null-value", by: called };
  const { wanted, given, path } = conversion(reason);
  return { code: "function-refused", by: called, name: invalid?.[1], wanted, given, path, reason };
}

function inTemplate(title: string, detail: string): Decoded | undefined {
  return [...ACCESS_WORDINGS, ...TYPE_WORDINGS, ...CALL_WORDINGS, ...SETUP_WORDINGS]
    .find(({ titles }) => new RegExp(`^(?:${titles})`).test(title))
    ?.decode(detail, {}, title);
}

export const CALL_WORDINGS: readonly Wording[] = [
  {
    titles: "Invalid function argument|Error in function call",
    untitled: [/[Cc]all to function \W?\w+\W? failed|Invalid value for "\w+" parameter/, "Error in function call"],
    decode: refusedCall,
  },
  {
    titles: "Call to unknown function|Unknown provider function",
    untitled: [/There is no function named "/, "Call to unknown function"],
    decode: (detail) => ({ code: "unknown-function", name: named(detail, "named"), near: near(detail) }),
  },
  {
    titles: "(?:Too many|Not enough) function arguments",
    decode: (detail) => ({ code: "argument-count", by: named(detail, "Function") }),
  },
];
