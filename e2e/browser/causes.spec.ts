import { expect, linkTo, test } from "./fixtures.ts";

const stored = (name: string, attributes: object) => ({
  mode: "managed",
  type: name.split(".")[0],
  name: name.split(".")[1],
  provider: 'provider["registry.terraform.io/hashicorp/aws"]',
  instances: [{ schema_version: 0, attributes }],
});

const MAIN = `variable "queue" {
  default = "jobs-v2"
}

resource "aws_sqs_queue" "jobs" {
  name = var.queue
}

resource "aws_sns_topic" "alerts" {
  name         = "alerts"
  display_name = aws_sqs_queue.jobs.id
}

resource "aws_sns_topic" "billing" {
  name = "billing"
  tags = { Team = "money" }
}
`;

/** A plan in which a variable replaces a queue and so updates a topic, while another topic only gets a new tag. */
const EDITED = {
  files: {
    "main.tf": MAIN,
    "terraform.tfstate": JSON.stringify({
      version: 4,
      resources: [
        stored("aws_sqs_queue.jobs", { id: "jobs-url", name: "jobs", fifo_queue: false }),
        stored("aws_sns_topic.alerts", { id: "a", name: "alerts", display_name: "jobs-url", fifo_topic: false }),
        stored("aws_sns_topic.billing", { id: "b", name: "billing", tags: { Team: "cash" }, fifo_topic: false }),
      ],
    }),
  },
};

test("choosing a cause filters the plan and draws its chain", async ({ app, visit }) => {
  await visit(linkTo(EDITED));
  const cause = app.findings
    .getByRole("list", { name: "Causes", exact: true })
    .getByRole("button", { pressed: false })
    .first();
  await expect(cause).toContainText("1 replaced");
  await cause.click();
  const chain = app.steps.getByRole("list", { name: "Chain of changes" });
  await expect(chain).toContainText(
    /var\.queue.*name forces → aws_sqs_queue\.jobs.*display_name → aws_sns_topic\.alerts/,
  );
  await expect(app.plan).toContainText("aws_sns_topic.alerts will be updated");
  await expect(app.plan).not.toContainText("aws_sns_topic.billing");
  await app.findings.getByRole("button", { pressed: true }).click();
  await expect(app.plan).toContainText("aws_sns_topic.billing");
  await expect(chain).toBeHidden();
});

test("without a finding, the page says what it checked", async ({ app, visit }) => {
  await visit(linkTo('resource "terraform_data" "a" {}'));
  await expect(app.findings).toContainText("whyplan checked 1 change");
  await expect(app.findings).not.toContainText("should surprise you");
});
