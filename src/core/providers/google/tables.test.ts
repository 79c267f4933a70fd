import { expect, test } from "vitest";
import { edited } from "../providers.testing.ts";

function table(...columns) {
  return `resource "google_bigquery_table" "a" {
    dataset_id = "shop"
    table_id   = "orders"
    schema     = jsonencode(${JSON.stringify(columns.map((column) => ({ type: "STRING", ...column })))})
  }`;
}

const [a, b, c] = [{ name: "a" }, { name: "b" }, { name: "c" }];

test.each([
  ["a new column rests on nothing", [a], [a, b], ["update"], []],
  ["a dropped column rests on the API", [a, b], [a], ["update"], ["asks the API"]],
  ["a renamed column rests on the API", [a, b], [a, c], ["delete", "create"], ["asks the API"]],
  ["a collation is not modelled", [{ ...a, collation: "und:ci" }], [a], ["update"], ["only partly modelled"]],
])("in a BigQuery table, %s", async (_, before, after, actions, doubts) => {
  const { change, assumptions } = await edited(table(...before), table(...after));
  expect(change.actions).toEqual(actions);
  expect(assumptions.filter((text) => /columns? of google_bigquery_table/.test(text))).toEqual(
    doubts.map((doubt) => expect.stringContaining(doubt)),
  );
});
