import { CsvError, parse } from "csv-parse/browser/esm/sync";
import { checkLimit, goQuote } from "../../base/index.ts";
import {
  DYNAMIC,
  listValue,
  objectType,
  objectValue,
  STRING,
  stringValue,
  type StringValue,
} from "../../values/index.ts";
import { builtin, param, refuse, type Family } from "../builtin.ts";

function rowsOf(text: string): string[][] {
  try {
    return parse(text.replaceAll("\r\n", "\n"), { record_delimiter: "\n", skip_empty_lines: true });
  } catch (thrown) {
    if (!(thrown instanceof CsvError)) throw thrown;
    const problem = thrown.code.includes("INCONSISTENT")
      ? "has another number of fields than the first"
      : "has a misplaced quote";
    return refuse(`line ${String(thrown.lines)} ${problem}`);
  }
}

export const FUNCTIONS: Family = {
  csvdecode: builtin<[StringValue]>({
    params: [param("str", STRING)],
    returns: DYNAMIC,
    run([{ value: text }], { work }) {
      work.budget.spend(text.length * 8);
      const [names = refuse("there is no header line"), ...rows] = rowsOf(text);
      checkLimit("collectionSize", rows.length);
      const type = objectType(new Map(names.map((name) => [name, STRING])));
      if (type.attributes.size < names.length) refuse(`two columns have one name in ${goQuote(names.join(","))}`);
      return listValue(
        rows.map((row) =>
          objectValue(
            row.map((field, at) => [names[at]!, stringValue(field)]),
            type,
          ),
        ),
        type,
      );
    },
  }),
};
