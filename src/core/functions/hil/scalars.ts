import { checkLimit, utf8Bytes, utf8Text } from "../../base/index.ts";
import { valueToJson } from "../../values/index.ts";
import { strings } from "./collections.ts";
import { define, refuse, type HilFunction } from "./define.ts";
import { goTypeOf, sprintf } from "./printf.ts";
import { text, truncate, type HilValue } from "./value.ts";

const formatlist = define({ takes: ["any"], rest: "any", returns: "list" }, ([format, ...args], { work }) => {
  if (args.length === 0) refuse("no arguments to formatlist");
  let size: number | undefined;
  const columns = args.map((value): readonly HilValue[] | undefined => {
    if (typeof value !== "object" || value.kind !== "tuple") return undefined;
    if (value.items.some((item) => item.kind !== "string")) refuse("list has non-string element (string)");
    if (size && size !== value.items.length)
      refuse(`format: mismatched list lengths: ${size} != ${value.items.length}`);
    size = value.items.length;
    return value.items;
  });
  if (size === undefined) refuse("formatlist requires at least one list argument");
  if (
    typeof format !== "object" ||
    format.kind !== "string" ||
    columns.some((column) => column && column.length !== size)
  ) {
    refuse("the format must be a string, and the lists equally long; real Terraform crashes here");
  }
  return Array.from({ length: size }, (_, row) => {
    const line = sprintf(
      format.value,
      args.map((value, index) => columns[index]?.[row] ?? value),
    );
    work.budget.spend(line.length >> 4);
    return text(line);
  });
});

/** Offsets count bytes. */
const substr = define({ takes: ["string", "int", "int"], returns: "string" }, ([whole, offset, length]) => {
  const bytes = utf8Bytes(whole);
  const start = Number(offset) + (offset < 0n ? bytes.length : 0);
  if (length < -1n) refuse("length should be a non-negative integer");
  const end = length === -1n ? bytes.length : start + Number(length);
  if (start > bytes.length || start < 0) refuse("offset cannot be larger than the length of the string");
  if (end > bytes.length) refuse("'offset + length' cannot be larger than the length of the string");
  return utf8Text(bytes.subarray(start, end));
});

export const SCALAR_FUNCTIONS: Record<string, HilFunction> = {
  formatlist,
  substr,
  coalesce: define({ takes: ["string"], rest: "string", returns: "string" }, (texts) =>
    texts.length < 2 ? refuse("must provide at least two arguments") : (texts.find((one) => one !== "") ?? ""),
  ),
  format: define({ takes: ["string"], rest: "any", returns: "string" }, ([format, ...args]) => sprintf(format, args)),
  join: define({ takes: ["string"], rest: "list", returns: "string" }, ([separator, ...lists]) => {
    if (lists.length === 0) refuse("not enough arguments to join()");
    const parts = strings(lists.flat(), "only works on flat lists, this list contains elements of").map(
      ({ value }) => value,
    );
    checkLimit(
      "stringSize",
      parts.reduce((size, part) => size + part.length + separator.length, 0),
    );
    return parts.join(separator);
  }),
  jsonencode: define({ takes: ["any"], returns: "string" }, ([value]) =>
    typeof value === "object" && value.kind !== "bool"
      ? valueToJson(value)
      : refuse(`unknown type for JSON encoding: ${goTypeOf(value)}`),
  ),
  split: define({ takes: ["string", "string"], returns: "list" }, ([separator, whole]) => {
    const parts = separator === "" ? Array.from(whole) : whole.split(separator);
    checkLimit("collectionSize", parts.length);
    return parts.map(text);
  }),
  abs: define({ takes: ["float"], returns: "float" }, ([number]) => Math.abs(number)),
  ceil: define({ takes: ["float"], returns: "int" }, ([number]) => truncate(Math.ceil(number))),
  floor: define({ takes: ["float"], returns: "int" }, ([number]) => truncate(Math.floor(number))),
  log: define({ takes: ["float", "float"], returns: "float" }, ([number, base]) => Math.log(number) / Math.log(base)),
  max: define({ takes: ["float"], rest: "float", returns: "float" }, (numbers) =>
    numbers.reduce((a, b) => Math.max(a, b)),
  ),
  min: define({ takes: ["float"], rest: "float", returns: "float" }, (numbers) =>
    numbers.reduce((a, b) => Math.min(a, b)),
  ),
  signum: define({ takes: ["int"], returns: "int" }, ([number]) => BigInt(Math.sign(Number(number)))),
};
