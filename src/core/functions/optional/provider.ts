import { goQuote } from "../../base/index.ts";
import { isIdentifier, parseFile } from "../../syntax/index.ts";
import {
  BOOL,
  boolValue,
  DYNAMIC,
  isRecord,
  isWhollyKnown,
  objectType,
  objectValue,
  STRING,
  stringValue,
  unknownValue,
  type StringValue,
  type Value,
} from "../../values/index.ts";
import { payFor } from "../arguments.ts";
import { builtin, cannotSimulate, param, refuse, type Family } from "../builtin.ts";
import { unknownText } from "../families/json.ts";
import { writeAttributes, writeExpression } from "../formats/hcl-write.ts";
import { AZURERM, GOOGLE } from "./provider-ids.ts";
import { TIME } from "./provider-time.ts";
import { pathsIn, scenarioPath } from "./reading.ts";

const VALUE = param("value", DYNAMIC, "unknown", "untyped");

const TERRAFORM: Family = {
  "provider::terraform::encode_expr": builtin<[Value]>({
    params: [VALUE],
    returns: STRING,
    run([value], call) {
      payFor([value], call);
      return isWhollyKnown(value) ? stringValue(writeExpression(value)) : unknownText(value);
    },
  }),
  "provider::terraform::encode_tfvars": builtin<[Value]>({
    params: [VALUE],
    returns: STRING,
    run([value], call) {
      payFor([value], call);
      if (!isWhollyKnown(value)) return unknownValue(STRING);
      if (!isRecord(value)) return refuse("it takes an object");
      const badName = [...value.entries.keys()].find((name) => !isIdentifier(name));
      if (badName !== undefined) refuse(`${goQuote(badName)} cannot be the name of a variable`);
      return stringValue(writeAttributes(value.entries));
    },
  }),
  "provider::terraform::decode_tfvars": builtin<[StringValue]>({
    params: [param("src", STRING)],
    returns: DYNAMIC,
    run([{ value: text }], { work, constant }) {
      work.budget.spend(text.length * 4);
      const { tree, diagnostics } = parseFile("the argument of decode_tfvars", text);
      if (diagnostics.length > 0 || tree.blocks.length > 0) refuse("the text is not a valid tfvars file");
      if (!constant) return cannotSimulate("whyplan cannot evaluate a tfvars file here.");
      return objectValue(
        tree.attributes.map(({ name, value }) => [name, constant(value) ?? refuse(`${name} is not a fixed value`)]),
      );
    },
  }),
};

const ARN_PARTS = ["partition", "service", "region", "account_id", "resource"];
const ARN = objectType(new Map(ARN_PARTS.map((name) => [name, STRING])));

function partsOfArn(text: string): string[] {
  return /^arn:([^:]*):([^:]*):([^:]*):([^:]*):(.*)$/s.exec(text)?.slice(1) ?? refuse(`${goQuote(text)} is not an ARN`);
}

const AWS: Family = {
  "provider::aws::arn_parse": builtin<[StringValue]>({
    params: [param("arn", STRING)],
    returns: ARN,
    maybeNull: true,
    run: ([arn]) =>
      objectValue(
        partsOfArn(arn.value).map((part, at) => [ARN_PARTS[at]!, stringValue(part)]),
        ARN,
      ),
  }),
  "provider::aws::arn_build": builtin<StringValue[]>({
    params: ARN_PARTS.map((name) => param(name, STRING)),
    returns: STRING,
    maybeNull: true,
    run: (parts) => stringValue(`arn:${parts.map(({ value }) => value).join(":")}`),
  }),
  "provider::aws::trim_iam_role_path": builtin<[StringValue]>({
    params: [param("arn", STRING)],
    returns: STRING,
    maybeNull: true,
    run([arn]) {
      const [partition, service, region, account, resource = ""] = partsOfArn(arn.value);
      if (service !== "iam" || region !== "" || !resource.startsWith("role/"))
        refuse("this is not the ARN of an IAM role");
      return stringValue(`arn:${partition}:iam::${account}:role/${resource.split("/").at(-1)}`);
    },
  }),
};

const LOCAL: Family = {
  "provider::local::direxists": builtin<[StringValue]>({
    params: [param("path", STRING)],
    returns: BOOL,
    maybeNull: true,
    run([{ value: written }], { host: { files }, work }) {
      const path = scenarioPath(written);
      const matches = (file: string): boolean => file.startsWith(`${path}/`);
      if (path === ".") return boolValue(true);
      files.onRequest?.({ wants: "names", path, written, pattern: `${written}/*`, depth: 2, matches });
      const paths = pathsIn(files);
      work.budget.spend(paths.length);
      return paths.includes(path) ? refuse(`${goQuote(written)} is a file`, 0) : boolValue(paths.some(matches));
    },
  }),
};

export const FUNCTIONS: Family = { ...TERRAFORM, ...AWS, ...AZURERM, ...GOOGLE, ...LOCAL, ...TIME };
