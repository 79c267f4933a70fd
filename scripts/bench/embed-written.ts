import type { Scenario } from "../../src/core/internal.ts";

// Embeds of sorts that the recordings have few or none of.

function queueNamed(name: string, files: Scenario["files"] = {}): Scenario {
  const main = `resource "aws_sqs_queue" "work" {\n  for_each = toset(["b", "a", "b"])\n  name     = ${name}\n}\n`;
  return { files: { "main.tf": main, ...files } };
}

export const WITH_LIBRARIES: Readonly<Record<string, Scenario>> = {
  replace: queueNamed('replace(each.key, "a", "c")'),
  regex: queueNamed('regex("[a-z]+", each.key)'),
  "failing regex": queueNamed('regex("[0-9]+", each.key)'),
  yamldecode: queueNamed('yamldecode(file("names.yaml"))[each.key]', { "names.yaml": "a: one\nb: two\n" }),
  yamlencode: queueNamed("md5(yamlencode({ key = each.key }))"),
  csvdecode: queueNamed('csvdecode("a,b\\none,two")[0][each.key]'),
  hashes: queueNamed('"${sha256(each.key)}-${uuidv5("dns", each.key)}"'),
  templatefile: queueNamed('templatefile("name.tftpl", { key = each.key })', { "name.tftpl": "queue-${key}" }),
  "regex and yamldecode": queueNamed('regex("[a-z]+", yamldecode("a: one\\nb: two")[each.key])'),
};

export const PULUMI: Readonly<Record<string, Scenario>> = {
  typescript: {
    files: {
      "index.ts": `import * as aws from "@pulumi/aws";
new aws.acm.Certificate("site", {
  domainName: "example.com",
  subjectAlternativeNames: ["b.example.com", "a.example.com", "b.example.com"],
  validationMethod: "DNS",
});
`,
    },
  },
  python: {
    files: {
      "__main__.py": `import pulumi_aws as aws
aws.acm.Certificate("site",
    domain_name="example.com",
    subject_alternative_names=["b.example.com", "a.example.com", "b.example.com"],
    validation_method="DNS")
`,
    },
  },
};
