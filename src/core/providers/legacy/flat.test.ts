import { expect, test } from "vitest";
import {
  listType,
  nullValue,
  objectValue,
  sameValue,
  STRING,
  tupleValue,
  unknownValue,
  valueFromJson,
} from "../../values/index.ts";
import { providerFor, recordingWork } from "../providers.testing.ts";

const group = () => providerFor("aws_db_subnet_group", "2.70.0").flat("aws_db_subnet_group");

function titles(config) {
  const { work, events } = recordingWork();
  return {
    titles: group()
      .validate({ config, work })
      .map(({ title }) => title),
    events,
  };
}

test("an unknown list passes only in brackets", () => {
  const lost = unknownValue(listType(STRING));
  expect(titles(objectValue([["subnet_ids", lost]]))).toMatchObject({
    titles: ["subnet_ids: should be a list"],
    events: [{ kind: "list-lost-type", bracketed: false, accepted: false }],
  });
  expect(titles(objectValue([["subnet_ids", tupleValue([lost])]]))).toMatchObject({
    titles: [],
    events: [{ bracketed: true, accepted: true }],
  });
});

test.each([
  [{}, '"subnet_ids": required field is not set'],
  [{ subnet_ids: [["a"]] }, "subnet_ids.0 must be a single value, not a list"],
  [{ subnet_ids: ["a"], colour: "red" }, ": invalid or unknown key: colour"],
  [{ subnet_ids: ["a"], arn: "a" }, '"arn": this field cannot be set'],
  [{ subnet_ids: ["a"], tags: "a" }, "tags: should be a map"],
])("%j is refused with %j", (config, title) => {
  expect(titles(valueFromJson(config)).titles).toEqual([title]);
});

test("a state is saved under hash codes, read back the same, and then has no diff", () => {
  const call = {
    config: valueFromJson({ name: "db", subnet_ids: ["subnet1", "subnet2"] }),
    work: recordingWork().work,
  };
  const { state } = group().apply({ ...call, prior: nullValue(), serial: 1 });
  const flat = group().flatten(state);
  expect(Object.fromEntries(flat)).toMatchObject({ id: "db", "subnet_ids.#": "2", "subnet_ids.2006554788": "subnet1" });
  expect(sameValue(group().expand(flat), state)).toBe(true);
  expect(group().diff({ ...call, prior: state }).attributes.size).toBe(0);
});

test("a replacement lists the unchanged attributes too, and marks only its cause", () => {
  const { work } = recordingWork();
  const named = (name) => valueFromJson({ name, subnet_ids: ["subnet1"] });
  const { state } = group().apply({ config: named("db"), work, prior: nullValue(), serial: 1 });
  const { attributes } = group().diff({ config: named("other"), work, prior: state });
  expect(attributes.get("name")).toMatchObject({ old: "db", new: "other", requiresNew: true });
  expect(attributes.get("subnet_ids.2006554788")).toMatchObject({ old: "subnet1", new: "subnet1", requiresNew: false });
});
