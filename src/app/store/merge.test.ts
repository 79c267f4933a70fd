import { expect, test } from "vitest";
import { merged } from "./merge.ts";

const BASE = 'resource "a" "b" {\n  name = “x”\n  size = 1\n}\n';
const REPAIRED = BASE.replaceAll(/[“”]/g, '"');
const of = (text, rest = {}) => ({ ...rest, files: { "main.tf": text, ...rest.files } });

test("a change joins the edits, picks and state that came after it was worked out", () => {
  const since = { terraform: "1.0.5", files: { "terraform.tfstate": "{}" } };
  expect(merged(of(BASE), of(REPAIRED), of(`# mine\n${BASE.replace("1", "2")}`, since))).toEqual(
    of(`# mine\n${REPAIRED.replace("1", "2")}`, since),
  );
});

test("two changes in one line merge by words", () => {
  expect(merged(of(BASE), of(REPAIRED), of(BASE.replace("name", "label")))).toEqual(
    of(REPAIRED.replace("name", "label")),
  );
});

test("a change to the words that the user changed is a conflict", () => {
  expect(merged(of(BASE), of(BASE.replace("1", "2")), of(BASE.replace("1", "3")))).toBeUndefined();
  expect(merged(of(BASE), { files: {} }, of(BASE.replace("1", "3")))).toBeUndefined();
});

test("a file that the change removes keeps what the user added to it", () => {
  expect(merged(of(BASE), { files: {} }, of(`${BASE}# mine\n`))).toEqual(of("# mine\n"));
});

test("line ends make no conflict, and the user's pick wins", () => {
  const crlf = of(BASE.replaceAll("\n", "\r\n"), { providers: { aws: "3.0.0" } });
  const [changed, edited] = [
    of(REPAIRED, { providers: { aws: "4.0.0" } }),
    of(`${BASE}# mine\n`, { providers: { aws: "5.0.0" } }),
  ];
  expect(merged(crlf, changed, edited)).toEqual(of(`${REPAIRED}# mine\n`, { providers: { aws: "5.0.0" } }));
});
