import { join } from "node:path";
import { record } from "./record.ts";

const folders = process.argv.slice(2);
if (folders.length === 0 || folders.includes("--help")) {
  console.log(
    "npm run record -- CASE...   records real Terraform for each run in CASE/case.json. It needs micromamba.",
  );
} else {
  for (const folder of folders) for (const name of record(folder)) console.log(join(folder, "expected", name));
}
