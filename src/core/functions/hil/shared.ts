import { Release } from "../../releases/index.ts";
import { numToDouble } from "../../values/index.ts";
import { Refusal as LaterRefusal } from "../builtin.ts";
import { callFunction } from "../call.ts";
import { findFunction } from "../catalogue.ts";
import { define, refuse, type HilCall, type HilFunction, type ParameterType } from "./define.ts";
import { asValue, Refusal, text, type HilValue } from "./value.ts";

/** The release nearest to these whose functions whyplan has. */
const FIRST_TYPED_RELEASE = new Release("0.12.0");

/** Terraform's own words for a refusal, where they are known. */
type Wording = (first: string) => string;

const BASE64 = /^(?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/;
const FILE: Wording = (path) => `open ${path}: no such file or directory`;

/** Here even `uuid` and `timestamp` have a value while planning, as they later have only during apply. */
function callLater(
  name: string,
  args: readonly HilValue[],
  { host, work, origin }: HilCall,
  wording?: Wording,
): HilValue {
  const later = { ...host, release: FIRST_TYPED_RELEASE };
  const values = args.map(asValue);
  const caller = {
    host: later,
    work: { ...work, trace: undefined, site: { ...work.site, phase: "apply" as const } },
    origin: { ...origin, path: [work.site.phase === "next" ? 1 : 0] },
  };
  const result = callFunction(findFunction(name, later)!, values, caller);
  if (!(result instanceof LaterRefusal)) return { ...result, origin: undefined };
  const [first] = values;
  const own = !result.unsupported && first?.kind === "string" ? wording?.(first.value) : undefined;
  throw Object.assign(new Refusal(own ?? result.message), { unsupported: result.unsupported });
}

/** Functions that give a string, and that later releases kept as they were. */
function kept(names: string, parameters: readonly ParameterType[], wording?: Wording): [string, HilFunction][] {
  return names
    .split(" ")
    .map((name) => [
      name,
      { parameters, returns: "string", call: (args, call) => callLater(name, args, call, wording) },
    ]);
}

export const SHARED_FUNCTIONS: Record<string, HilFunction> = {
  ...Object.fromEntries([
    ...kept("timestamp uuid", []),
    ...kept("base64encode base64gzip base64sha256 base64sha512 md5 sha1 sha256 sha512 urlencode", ["string"]),
    ...kept("basename dirname pathexpand chomp lower upper title trimspace", ["string"]),
    ...kept("file filebase64sha256 filebase64sha512 filemd5 filesha1 filesha256 filesha512", ["string"], FILE),
    ...kept("rsadecrypt timeadd", ["string", "string"]),
    ...kept("replace", ["string", "string", "string"]),
    ...kept("indent", ["int", "string"]),
  ]),
  base64decode: define({ takes: ["string"], returns: "string" }, ([data], call) => {
    if (!BASE64.test(data.replaceAll(/[\r\n]/g, ""))) refuse(`failed to decode base64 data '${data}'`);
    try {
      return asValue(callLater("base64decode", [text(data)], call));
    } catch (thrown) {
      if (!(thrown instanceof Refusal)) throw thrown;
      throw Object.assign(new Refusal("whyplan cannot hold a string that is not UTF-8"), { unsupported: true });
    }
  }),
  pow: define({ takes: ["float", "float"], returns: "float" }, ([base, power], call) => {
    const result =
      Number.isFinite(base ** power) && !Number.isNaN(base + power)
        ? asValue(callLater("pow", [base, power], call))
        : undefined;
    return result?.kind === "number" ? numToDouble(result.value) : base ** power;
  }),
  bcrypt: define({ takes: ["string"], rest: "string", returns: "string" }, ([secret, ...costs], call) =>
    costs.length > 1
      ? refuse("bcrypt() takes no more than two arguments")
      : asValue(callLater("bcrypt", [text(secret)], call)),
  ),
};
