import { describe, expect, test } from "vitest";
import { joinLines } from "../../render/index.ts";
import { loader, sessionFor } from "../../session/simulate.testing.ts";
import { terraformType } from "./index.ts";
import { details, edited, preview, python, stackFor, typescript } from "./pulumi.testing.ts";

const certificate = (names, more = "") =>
  typescript(`const cert = new aws.acm.Certificate("demo", {
    domainName: "my.zone",
    validationMethod: "DNS",
    subjectAlternativeNames: ${JSON.stringify(names.map((name) => `${name}.my.zone`))},
  }${more});`);
const NAMES = ["one", "two", "three"];

describe("the names of a certificate", () => {
  test("on 2.11.0 every preview replaces it", async () => {
    const session = await stackFor({ ...certificate(NAMES), "Pulumi.yaml": "name: demo\n" }, "2.11.0");
    expect(joinLines(session.nextPlan().lines)).toBe(`Previewing update (dev):
     Type                    Name      Plan        Info
     pulumi:pulumi:Stack     demo-dev
 +-  └─ aws:acm:Certificate  demo      replace     [diff: ~subjectAlternativeNames]

Resources:
    +-1 to replace
    1 unchanged
`);
    expect(details(session, "next"))
      .toContain(`        [urn=urn:pulumi:dev::demo::aws:acm/certificate:Certificate::demo]
      ~ subjectAlternativeNames: [
          ~ [0]: "two.my.zone" => "one.my.zone"
          ~ [1]: "three.my.zone" => "two.my.zone"
          ~ [2]: "one.my.zone" => "three.my.zone"
        ]
`);
    expect(session.explain().findings).toMatchObject([
      { kind: "list-order-diff", address: "aws_acm_certificate.demo", attribute: "subject_alternative_names" },
    ]);
  });

  test.each([
    ["on 3.0.0", certificate(NAMES), "3.0.0", {}],
    ["if the API keeps their order", certificate(NAMES), "2.11.0", { cloud: { apiOrder: "sent" } }],
    [
      "if their changes are ignored",
      certificate(NAMES, ', { ignoreChanges: ["subjectAlternativeNames"] }'),
      "2.11.0",
      {},
    ],
  ])("%s nothing changes", async (_, files, release, rest) => {
    const next = (await stackFor(files, release, rest)).nextPlan();
    expect(next.outcome).toBe("no-changes");
    expect(joinLines(next.lines)).toContain("Resources:\n    2 unchanged\n");
  });

  test("a set's outputs come in hash order", async () => {
    const files = certificate(NAMES);
    files["index.ts"] += "\nexport const options = cert.domainValidationOptions;";
    const update = joinLines((await stackFor(files, "3.17.0")).apply().lines);
    expect([...update.matchAll(/domainName +: "(.*)"/g)].map(([, name]) => name)).toEqual([
      "three.my.zone",
      "two.my.zone",
      "my.zone",
      "one.my.zone",
    ]);
    expect(update).toContain("Resources:\n    + 2 created\n");
  });

  test("up to 3.19.0 an added name looks like a reorder", async () => {
    const diff = async (release) => details(await edited(certificate(NAMES), certificate([...NAMES, "four"]), release));
    expect(await diff("3.17.0")).toContain('~ [0]: "three.my.zone" => "one.my.zone"');
    expect(await diff("3.19.1")).toContain('            [2]: <null>\n          + [3]: "four.my.zone"\n');
  });
});

describe("the bridge", () => {
  const queue = (args) => typescript(`new aws.sqs.Queue("jobs", { ${args} });`);

  test("a create lists inputs, defaults and unknowns in Pulumi's spelling", async () => {
    const session = await stackFor(
      python(`key = aws.kms.Key("key")
aws.s3.Bucket("logs", versioning={"enabled": True}, tags={"key_id": key.key_id}, cors_rules=[
    aws.s3.BucketCorsRuleArgs(allowed_methods=["GET"], allowed_origins=["*"])])`),
    );
    expect(details(session).replace(/logs-[\da-f]{7}/, "logs-NAME")).toContain(`        acl         : "private"
        bucket      : "logs-NAME"
        corsRules   : [
            [0]: {
                allowedMethods: [
                    [0]: "GET"
                ]
                allowedOrigins: [
                    [0]: "*"
                ]
            }
        ]
        forceDestroy: false
        tags        : {
            key_id: output<string>
        }
        versioning  : {
            enabled  : true
`);
    expect(session.nextPlan().outcome).toBe("no-changes");
  });

  test("an update groups added, deleted and updated names, and keeps the made-up name", async () => {
    const session = await edited(
      queue('delaySeconds: 1, tags: { a: "b" }'),
      queue('delaySeconds: 2, kmsMasterKeyId: "k"'),
    );
    expect(preview(session)).toContain("update     [diff: +kmsMasterKeyId-tags~delaySeconds]");
  });

  test("a replacement deletes first only if the program gives the name", async () => {
    const action = async (name) => {
      const role = (path) => typescript(`new aws.iam.Role("r", { ${name} path: "${path}", assumeRolePolicy: {} });`);
      return (await edited(role("/a/"), role("/b/"))).history().plan.resources[0].action;
    };
    expect(await action("")).toBe("create-then-delete");
    expect(await action('name: "fixed",')).toBe("delete-then-create");
  });

  test("what the program no longer makes is deleted", async () => {
    const session = await edited(queue(""), typescript('new aws.sns.Topic("news");'));
    expect(preview(session)).toContain(` +   ├─ aws:sns:Topic     news         create
 -   └─ aws:sqs:Queue     jobs         delete

Resources:
    + 1 to create
    - 1 to delete
    2 changes. 1 unchanged
`);
    expect(session.apply().state).not.toContain("jobs");
  });

  test("a provider's fault shows in Pulumi too", async () => {
    const address = typescript('new aws.ec2.Eip("node", { tags: { Name: "node" } });');
    expect(joinLines((await stackFor(address, "3.37.0")).nextPlan().lines)).toContain("[diff: +tags]");
    expect((await stackFor(address, "4.0.0")).nextPlan().outcome).toBe("no-changes");
  });

  test.each([
    ['new aws.sqs.Queue("a"); new aws.sqs.Queue("a");', "Error: Duplicate resource URN"],
    ['new aws.ec2.Subnet("a", { cidrBlock: "10.0.0.0/24" });', "Error: Missing required property 'vpcId'"],
  ])("%s is an error", async (body, title) => {
    const session = await stackFor(typescript(body));
    expect(session.plan().outcome).toBe("errors");
    expect(preview(session)).toContain(title);
  });

  test("a Terraform state is refused with what is wanted instead", async () => {
    const session = await stackFor({ ...queue(""), "terraform.tfstate": '{"version": 4}' });
    expect(preview(session)).toContain('"pulumi stack export"');
  });
});

test.each([
  ["acm", "Certificate", "aws_acm_certificate"],
  ["apigateway", "RestApi", "aws_api_gateway_rest_api"],
  ["ec2", "Instance", "aws_instance"],
  ["ec2clientvpn", "Endpoint", "aws_ec2_client_vpn_endpoint"],
  ["lambda_", "Function", "aws_lambda_function"],
  ["lb", "LoadBalancer", "aws_lb"],
  ["rds", "Instance", "aws_db_instance"],
  ["s3", "BucketV2", "aws_s3_bucket"],
  ["s3", "Shovel", undefined],
])("aws.%s.%s is %s", async (module, className, type) => {
  expect(terraformType({ module, className }, await loader("aws/names.json"))).toBe(type);
});

test("the release comes from requirements.txt, and the stack from its file", async () => {
  const files = { ...python('aws.sqs.Queue("q")'), "requirements.txt": "pulumi-aws==2.11.0\n", "Pulumi.live.yaml": "" };
  const session = await sessionFor(files);
  expect(session.plan().releases.providers).toEqual({ "pulumi-aws": "2.11.0" });
  expect(preview(session)).toMatch(/^Previewing update \(live\):/);
});
