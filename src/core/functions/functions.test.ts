import { constants, generateKeyPairSync, publicEncrypt } from "node:crypto";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { evaluate } from "../evaluate/expression/evaluate.testing.ts";
import { Release } from "../releases/index.ts";
import { stringValue, withMarks } from "../values/index.ts";
import { functionNames, librariesNeeded, loadFunctionDocs } from "./index.ts";

const errorOf = (source, options) => evaluate(source, options).diagnostics[0];

describe("the catalogue", () => {
  test("every function of every release has a signature and a summary", async () => {
    const docs = await loadFunctionDocs();
    const names = ["0.14.11", "1.15.5", "tofu-1.11.5"].flatMap((id) => functionNames(new Release(id)));
    expect([...docs.keys()].toSorted()).toEqual([...new Set(names)].toSorted());
    expect(docs.get("join").signature).toBe("join(separator string, lists ...list(string)) string");
  });

  test("a text names the libraries that its calls need", () => {
    expect(librariesNeeded('a = core::md5 ("x")\nb = "line\\n$${yamlencode(upper(1))}"')).toEqual([
      "hash",
      "yamlencode",
    ]);
    expect(librariesNeeded('name = upper("file")')).toEqual([]);
  });

  test.each([
    ['replace(var.a, "-", "_")', []],
    ['replace(replace(each.key, "/", "-"), " ", "")', []],
    ['replace("${var.a}-b", "", var.c)', []],
    ['replace(var.a, "/-+/", "_")', ["regex"]],
    ['replace(var.a, var.pattern, "_")', ["regex"]],
    ['replace(var.a, "${var.pattern}", "_")', ["regex"]],
    ['replace(var.a, "\\u002fa/", "_")', ["regex"]],
    ['replace(var.a, "a" == var.b ? "/a/" : "b", "_")', ["regex"]],
    ['replace(replace(var.a, "-", "_"), "/a/", "")', ["regex"]],
    ["replace(var.arguments...)", ["regex"]],
  ])("regular expressions are loaded for %s unless it plainly has no pattern", (text, libraries) => {
    expect(librariesNeeded(text)).toEqual(libraries);
  });

  test("a misspelt function gets a suggestion", () => {
    expect(errorOf('uper("a")').detail).toContain('"upper"');
  });

  test("a provider's function needs its entry in required_providers", () => {
    const source = 'provider::aws::arn_parse("arn:aws:iam::1:role/a:b").resource';
    expect(evaluate(source, { providers: new Map([["aws", {}]]) }).json()).toBe("role/a:b");
    expect(errorOf(source, { providers: new Map() }).title).toBe("Unknown provider function");
  });

  test("a function that whyplan lacks says so, even inside try", () => {
    expect(errorOf('try(provider::acme::name_from_id("a"), "")')).toMatchObject({
      title: "Not simulated",
      unsupported: true,
    });
    expect(errorOf('textencodebase64("a", "Shift_JIS")').unsupported).toBe(true);
  });
});

describe("secrets", () => {
  test("an error does not quote a sensitive argument", () => {
    expect(errorOf('base64decode(sensitive("hunter2"))').detail).toBe(
      "base64decode failed: (sensitive value) is not Base64.",
    );
  });

  test("ephemeralasnull replaces only the ephemeral parts", () => {
    const locals = { token: withMarks(stringValue("t"), ["ephemeral"]) };
    expect(evaluate("ephemeralasnull({ a = upper(local.token), b = 1 })", { locals }).json()).toEqual({
      a: null,
      b: 1,
    });
  });

  test.each(["pkcs1", "pkcs8"])("rsadecrypt reads a %s key", (type) => {
    const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 1024 });
    const secret = publicEncrypt({ key: publicKey, padding: constants.RSA_PKCS1_PADDING }, Buffer.from("pässword"));
    const locals = { key: stringValue(privateKey.export({ type, format: "pem" })) };
    expect(evaluate(`rsadecrypt("${secret.toString("base64")}", local.key)`, { locals }).json()).toBe("pässword");
  });
});

test("file functions reach a module above the root module", () => {
  const files = { "../../package.py": "print()", "main.tf": "" };
  const source = '[file("../../package.py"), fileset("../..", "*.py"), fileset(".", "**")]';
  expect(evaluate(source, { files }).json()).toEqual(["print()", ["package.py"], ["main.tf"]]);
});

describe("what cannot be known", () => {
  test("the hash of a file that is not text is an assumption", () => {
    const { value, assumptions } = evaluate('filemd5("code.zip")', { files: { "code.zip": "PK\uFFFD" } });
    expect(value.marks).toEqual(["assumed:bytes of code.zip"]);
    expect(assumptions[0].text).toContain("code.zip is not text");
  });

  test.each(["plantimestamp()", 'pathexpand("~/a")', 'abspath("a")'])("%s is listed as an assumption", (source) => {
    const { value, assumptions } = evaluate(source);
    expect(value.marks).toEqual([`assumed:${assumptions[0].id}`]);
  });
});

test("base64gzip gives a stream that zlib reads back", () => {
  const texts = fc.array(fc.oneof(fc.constantFrom("abcd", "a".repeat(300)), fc.string()), { size: "medium" });
  const roundTrips = (pieces) => {
    const text = stringValue(pieces.join(""));
    const packed = evaluate("base64gzip(local.text)", { locals: { text } }).json();
    expect(gunzipSync(Buffer.from(packed, "base64")).toString()).toBe(text.value);
  };
  fc.assert(fc.property(texts, roundTrips), { seed: 1, numRuns: 10 });
});
