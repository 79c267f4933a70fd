import {
  DYNAMIC,
  isWhollyKnown,
  STRING,
  stringValue,
  unknownValue,
  type StringValue,
  type Value,
} from "../../values/index.ts";
import { payFor } from "../arguments.ts";
import { builtin, param, type Family } from "../builtin.ts";
import { readYaml } from "../formats/yaml-read.ts";
import { writeYaml } from "../formats/yaml-write.ts";

export const FUNCTIONS: Family = {
  yamldecode: builtin<[StringValue]>({
    params: [param("src", STRING)],
    returns: DYNAMIC,
    maybeNull: true,
    run([{ value: text }], { work, host: { release } }) {
      work.budget.spend(200 + text.length * 20);
      const value = readYaml(text, release.does("yamlIntegers"));
      return value.kind === "null" && !release.does("decodesNullYaml") ? unknownValue() : value;
    },
  }),
  yamlencode: builtin<[Value]>({
    params: [param("value", DYNAMIC, "null", "untyped")],
    returns: STRING,
    maybeNull: true,
    run([value], call) {
      if (!isWhollyKnown(value)) return unknownValue(STRING);
      payFor([value], call);
      return stringValue(writeYaml(value));
    },
  }),
};
