import { parseAllDocuments, stringify } from "yaml";
import {
  DYNAMIC,
  isWhollyKnown,
  STRING,
  stringValue,
  tupleValue,
  unknownValue,
  valueFromJson,
  valueToJson,
  type StringValue,
  type Value,
} from "../../values/index.ts";
import { payFor } from "../arguments.ts";
import { builtin, param, refuse, type Caller, type Family } from "../builtin.ts";

/** Kubernetes reads YAML 1.1, where `yes` is true, but leaves dates and times as text. */
const DIALECT = {
  version: "1.1",
  customTags: (tags) =>
    tags.filter((tag) => typeof tag === "string" || !(tag.tag.endsWith("timestamp") || tag.format === "TIME")),
} satisfies Parameters<typeof parseAllDocuments>[1];

function checked(manifest: unknown): unknown {
  const missing = ["apiVersion", "kind", "metadata"].find((key) => !Object.hasOwn(Object(manifest) as object, key));
  return missing ? refuse(`a manifest must have ${missing}`, 0) : manifest;
}

function manifestsIn(text: string, { work }: Caller): Value[] {
  work.budget.spend(200 + text.length * 20);
  return parseAllDocuments(text, { ...DIALECT, uniqueKeys: false }).flatMap((document) => {
    if (document.errors.length > 0) refuse("the text is not YAML", 0);
    let manifest: unknown;
    try {
      manifest = JSON.parse(JSON.stringify(document.toJS()));
    } catch {
      refuse("the aliases in the text cannot be resolved", 0);
    }
    return manifest === null ? [] : [valueFromJson(checked(manifest))];
  });
}

export const FUNCTIONS: Family = {
  "provider::kubernetes::manifest_decode": builtin<[StringValue]>({
    params: [param("manifest", STRING)],
    returns: DYNAMIC,
    maybeNull: true,
    run([text], call) {
      const [manifest, other] = manifestsIn(text.value, call);
      return manifest && !other ? manifest : refuse("it takes one manifest; manifest_decode_multi takes any number", 0);
    },
  }),
  "provider::kubernetes::manifest_decode_multi": builtin<[StringValue]>({
    params: [param("manifest", STRING)],
    returns: DYNAMIC,
    maybeNull: true,
    run: ([text], call) => tupleValue(manifestsIn(text.value, call)),
  }),
  "provider::kubernetes::manifest_encode": builtin<[Value]>({
    params: [param("manifest", DYNAMIC)],
    returns: STRING,
    maybeNull: true,
    run([value], call) {
      if (!isWhollyKnown(value)) return unknownValue(STRING);
      payFor([value], call);
      const json: unknown = JSON.parse(valueToJson(value));
      const write = (manifest: unknown): string =>
        stringify(checked(manifest), { version: "1.1", indentSeq: false, lineWidth: 0 });
      const text = Array.isArray(json) ? json.map((manifest) => `---\n${write(manifest)}`).join("") : write(json);
      if (/^.{81,} \S/m.test(text))
        call.work.assume({
          id: "manifest_encode",
          text: "kubernetes folds long lines of YAML, and here they stay whole.",
          range: call.origin.range,
        });
      return stringValue(text);
    },
  }),
};
