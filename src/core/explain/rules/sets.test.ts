import { describe, expect, test } from "vitest";
import { captions, column, edited, explained, keys, told } from "../explain.testing.ts";

const AWS3 = { providers: { aws: "3.55.0" } };

const vpn = (servers) => `
resource "aws_ec2_client_vpn_endpoint" "office" {
  client_cidr_block      = "10.64.0.0/22"
  server_certificate_arn = "arn:aws:acm:us-east-1:111122223333:certificate/a"
  dns_servers            = ${servers}
  authentication_options { type = "certificate-authentication" }
  connection_log_options { enabled = false }
}`;

const group = (subnets, more = "") => `
resource "aws_db_subnet_group" "db" {
  ${more}
  subnet_ids = ${subnets}
}`;

describe("set-reorders", () => {
  test("runs written, printed, hashed and sent", async () => {
    const { first, names } = await explained(vpn(`["10.0.0.2", "9.9.9.9", "1.0.0.1"]`), AWS3);
    expect(names).toEqual(["set-reorders aws_ec2_client_vpn_endpoint.office dns_servers"]);
    expect(first.title).toBe("The order of dns_servers is lost");
    expect(first.summary).toContain("It is a set in aws 3.55.0, and a list from 4.0.0.");
    expect(keys(first)).toEqual(["written", "set", "printed", "hashed", "sent"]);
    expect(column(first, "printed")).toEqual(['"1.0.0.1"', '"10.0.0.2"', '"9.9.9.9"']);
    expect(column(first, "hashed")).toEqual([
      "1.0.0.1; → 2095195486",
      "10.0.0.2; → 553937237",
      "9.9.9.9; → 1037675169",
    ]);
    expect(column(first, "sent")).toEqual(['"9.9.9.9"', '"1.0.0.1"', '"10.0.0.2"']);
    expect(captions(first).at(-1)).toBe(
      'The provider sorts the codes as text, so 553937237 goes last. AWS gets "9.9.9.9" first: neither your order nor the one in the plan.',
    );
  });

  test("an element keeps its id and its colour in every column, and has that colour in the plan", async () => {
    const { first, session } = await explained(vpn(`["10.0.0.2", "9.9.9.9"]`), AWS3);
    const items = first.steps
      .at(-1)
      .frame.columns.map(({ items }) => items.find(({ text }) => text.includes("9.9.9.9")));
    expect(new Set(items.map(({ id, element }) => `${id} ${element}`)).size).toBe(1);
    const span = session
      .plan()
      .lines.flatMap(({ spans }) => spans)
      .find(({ text }) => text === '"9.9.9.9"');
    expect(span.element).toBe(items[0].element);
  });

  test("on the release with a list there is no finding, and the story shows the order kept", async () => {
    const { session, names } = await (await explained(vpn(`["8.8.8.8", "1.1.1.1"]`), AWS3)).fixed("Try aws 4.0.0");
    expect(names).toEqual([]);
    const story = session.story({
      kind: "list",
      address: "aws_ec2_client_vpn_endpoint.office",
      attribute: "dns_servers",
    });
    expect(column(story, "sent")).toEqual(['"8.8.8.8"', '"1.1.1.1"']);
  });

  test("is not raised when all three orders agree", async () => {
    expect((await explained(vpn(`["1.1.1.1", "8.8.8.8"]`), AWS3)).names).toEqual([]);
  });

  test("follows the order back to a module variable that is a set", async () => {
    const { first } = await explained(
      {
        "main.tf": `module "vpn" {\n source = "./vpn"\n servers = ["8.8.8.8", "1.1.1.1"]\n}`,
        "vpn/main.tf": `variable "servers" { type = set(string) }\n${vpn("var.servers")}`,
      },
      { providers: { aws: "4.0.0" } },
    );
    expect(first).toMatchObject({ address: "module.vpn.aws_ec2_client_vpn_endpoint.office", attribute: "dns_servers" });
    expect(told(first)).toContain("The type of module.vpn.var.servers asks for a set.");
    expect(first.fixes.map(({ title }) => title)).toEqual(["Declare var.servers as list(string)"]);
  });

  test("a set that feeds a list through a local and a for expression", async () => {
    const { names, fixed } = await explained(`
locals { servers = [for host in toset(["9", "10"]) : "10.0.0.\${host}"] }
resource "aws_vpc_dhcp_options" "lan" { domain_name_servers = local.servers }`);
    expect(names).toEqual(["set-reorders aws_vpc_dhcp_options.lan domain_name_servers"]);
    expect((await fixed("Drop toset()")).names).toEqual([]);
  });

  test.each([
    ["a set whose order means nothing", group(`["subnet-b", "subnet-a"]`)],
    [
      "a list that is sorted on purpose",
      `resource "aws_vpc_dhcp_options" "lan" { domain_name_servers = sort(toset(["9.9.9.9", "1.1.1.1"])) }`,
    ],
    ["for_each over a set", `resource "aws_sqs_queue" "q" {\n for_each = toset(["b", "a"])\n name = each.key\n}`],
  ])("%s is no finding", async (_, source) => {
    expect((await explained(source)).names).toEqual([]);
  });

  test("a report can say that the order matters", async () => {
    const source = group(`["subnet-b", "subnet-a"]`);
    expect((await explained(source, { reported: "My subnet IDs come out sorted." })).names).toEqual([
      "set-reorders aws_db_subnet_group.db subnet_ids",
    ]);
    expect((await explained(source, { reported: "I set subnet_ids in order to pick the zones." })).names).toEqual([]);
  });
});

describe("set-merges", () => {
  test("a repeat merges into the first", async () => {
    const { first, fixed } = await explained(group(`["subnet-b", "subnet-a", "subnet-b"]`));
    expect(first.title).toBe("subnet_ids has 2 elements, not 3");
    expect(captions(first)[1]).toContain('"subnet-b" is repeated, so 3 elements become 2.');
    expect(first.steps[2].frame.columns[1].items[1]).toMatchObject({ id: "e0", from: ["e2"] });
    expect((await fixed("Write each element once")).files["main.tf"]).toContain(`["subnet-b", "subnet-a"]`);
  });

  test("different elements with one hash code", async () => {
    const { first } = await explained(
      `resource "aws_autoscaling_group" "g" {\n min_size = 1\n max_size = 1\n launch_configuration = "l"\n vpc_zone_identifier = ["plumless", "buckeroo"]\n}`,
      { terraform: "0.12.31", providers: { aws: "2.70.0" } },
    );
    expect(first).toMatchObject({ kind: "set-merges", layer: "SDK" });
    expect(column(first, "hashed")).toEqual(["buckeroo → 1306201125", "plumless → 1306201125"]);
    expect(column(first, "sent")).toHaveLength(1);
  });

  test("toset() of a written repeat names the resource that it feeds", async () => {
    const { names } = await explained(`
locals { names = toset(["a", "b", "a"]) }
resource "aws_sqs_queue" "q" {\n for_each = local.names\n name = each.key\n}`);
    expect(names).toEqual(["set-merges aws_sqs_queue.q for_each"]);
  });

  test("toset() of a computed list asks for repeats to go", async () => {
    expect((await explained(group(`toset(concat(["subnet-a"], ["subnet-a", "subnet-b"]))`))).names).toEqual([]);
  });

  test("many instances give one finding", async () => {
    const { findings } = await explained(group(`["subnet-a", "subnet-a"]`, "count = 40"));
    expect(findings).toHaveLength(1);
    expect(findings[0].summary).toContain("The same goes for 39 more instances.");
  });

  test("past 60 resources, the rest are counted", async () => {
    const groups = Array.from({ length: 63 }, (_, index) => group(`["a", "a"]`).replace('"db"', `"db${index}"`));
    const { findings } = await explained(groups.join(""));
    expect(findings).toHaveLength(60);
    expect(findings[0].summary).toContain("it happens in 3 more places.");
  });

  test("among 200 long elements, those that merge stay in view", async () => {
    const elements = Array.from({ length: 200 }, (_, index) => `"${"x".repeat(2000)}-${index === 150 ? 77 : index}"`);
    const { first } = await explained(group(`[${elements.join()}]`));
    for (const { caption, frame } of first.steps) {
      expect(caption.length).toBeLessThan(450);
      for (const { items } of frame.columns) expect(items.length).toBeLessThan(20);
    }
    expect(column(first, "written").filter((text) => text.endsWith('-77"'))).toHaveLength(2);
  });
});

describe("set-not-indexable", () => {
  const source = (index) => `
variable "zones" {\n type = set(string)\n default = ["us-east-1b", "us-east-1a"]\n}
locals { zone = ${index} }
resource "aws_ebs_volume" "disk" {\n size = 1\n availability_zone = local.zone\n}`;

  test("names the argument that gets the element", async () => {
    const { names, first, fixed } = await explained(source("var.zones[1]"));
    expect(names).toEqual(["set-not-indexable aws_ebs_volume.disk availability_zone"]);
    expect(first.title).toBe("zones is a set, and has no element 1");
    const { session, files } = await fixed("Convert it with tolist()");
    expect(files["main.tf"]).toContain("tolist(var.zones)[1]");
    expect(session.plan().outcome).toBe("changes");
  });

  test("through element()", async () => {
    const { fixed } = await explained(source("element(var.zones, 0)"));
    expect((await fixed("Convert it with tolist()")).session.plan().outcome).toBe("changes");
  });

  test("not within try()", async () => {
    expect((await explained(source(`try(var.zones[0], "us-east-1c")`))).names).toEqual([]);
  });
});

describe("set-element-replaced", () => {
  const table = (...routes) => `
resource "aws_route_table" "main" {
  vpc_id = "vpc-1"
  ${routes.map(([cidr, gateway]) => `route {\n cidr_block = "${cidr}"\n gateway_id = "${gateway}"\n}`).join("\n")}
}`;

  test("names the field that was edited", async () => {
    const { first, names } = await edited(table(["0.0.0.0/0", "igw-old"]), table(["0.0.0.0/0", "igw-new"]));
    expect(names).toEqual(["set-element-replaced aws_route_table.main route"]);
    expect(captions(first)[1]).toContain('Its gateway_id changes from "igw-old" to "igw-new".');
  });

  test("an element that is only added is no finding", async () => {
    const route = ["0.0.0.0/0", "igw-1"];
    expect((await edited(table(route), table(route, ["10.1.0.0/16", "igw-2"]))).names).toEqual([]);
  });
});
