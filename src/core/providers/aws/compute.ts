import { recalled, guessedFrom, recorded } from "../../releases/index.ts";
import { isTrue, textsOf } from "../access.ts";
import type { ResourceDiff, TypeRules, Exchange, FieldRules } from "../model.ts";
import { changedNames } from "../rules/changes.ts";
import { fieldText, hashOf } from "../rules/datum.ts";

export const COMPUTE_FUNCTIONS: Readonly<Record<string, FieldRules>> = {
  iopsDiffSuppressFunc: {
    suppress: (_, next, { sibling }) => next === "0" && !/^(io[12]|gp3)$/i.test(sibling("volume_type")),
  },
  throughputDiffSuppressFunc: {
    suppress: (_, next, { sibling }) => next === "0" && !/^gp3$/i.test(sibling("volume_type")),
  },
};

const EARLY_IOPS: FieldRules = { suppress: (_, __, { sibling }) => !/^io[12]$/i.test(sibling("volume_type")) };

/** `security_groups` is read back as names, and only in the default VPC. */
function readGroupsBack(exchange: Exchange): void {
  const groups = textsOf(exchange.sent("security_groups"));
  if (!exchange.creating || groups.length === 0 || !groups.every((group) => group.startsWith("sg-"))) return;
  const text =
    "The API accepts the ids, but the provider reads them back into vpc_security_group_ids: security_groups holds only names.";
  exchange.answer("security_groups", [], { effect: "dropped", text });
  exchange.fill({ vpc_security_group_ids: groups });
}

function replaceForUserData(diff: ResourceDiff): void {
  if (!isTrue(diff.after("user_data_replace_on_change"))) return;
  for (const name of ["user_data", "user_data_base64"]) if (diff.changed(name)) diff.replace([name]);
}

/** These changes stop and start the instance, which then gets another public address. */
function planRestart(diff: ResourceDiff): void {
  if (diff.creating || !["instance_type", "user_data", "user_data_base64"].some((name) => diff.changed(name))) return;
  for (const name of ["public_dns", "public_ip"]) diff.setUnknown(name);
}

/** Every change but one of these makes a new version of the template. */
const UNVERSIONED = new Set(["name", "name_prefix", "description", "default_version", "update_default_version"]);

function planTemplateVersion(diff: ResourceDiff): void {
  if (diff.creating || changedNames(diff).every((name) => UNVERSIONED.has(name))) return;
  diff.setUnknown("latest_version");
  if (isTrue(diff.after("update_default_version"))) diff.setUnknown("default_version");
}

const FUNCTION_CODE =
  /^(filename|source_code_hash|code_sha256|s3_(bucket|key|object_version)|image_uri|architectures)$/;
const NOT_PUBLISHED =
  /^(tags|tags_all|reserved_concurrent_executions|code_signing_config_arn|skip_destroy|last_modified|replace.*)$/;

function planFunctionVersion(diff: ResourceDiff): void {
  const changed = diff.creating ? [] : changedNames(diff);
  if (changed.some((name) => FUNCTION_CODE.test(name))) diff.setUnknown("last_modified");
  if (!isTrue(diff.after("publish")) || changed.every((name) => NOT_PUBLISHED.test(name))) return;
  for (const name of ["version", "qualified_arn", "qualified_invoke_arn"]) diff.setUnknown(name);
}

const instances = ["aws_instance", "aws_spot_instance_request"];

export const COMPUTE: readonly TypeRules[] = [
  {
    types: instances,
    evidence: recorded("aws 2.70.0"),
    fields: {
      ebs_block_device: { hash: hashOf("device_name snapshot_id") },
      ephemeral_block_device: {
        hash: (device) =>
          hashOf("device_name virtual_name")(device) + (fieldText(device, "no_device") === "true" ? "true-" : ""),
      },
    },
  },
  {
    types: instances,
    until: "3.0.0",
    evidence: recorded("aws 2.70.0"),
    fields: { "ebs_block_device.iops": EARLY_IOPS, "root_block_device.iops": EARLY_IOPS },
  },
  { types: instances, evidence: recalled("the provider's documentation"), apply: readGroupsBack },
  {
    types: instances,
    from: "4.7.0",
    evidence: recalled("the provider's documentation"),
    customizeDiff: replaceForUserData,
  },
  // A network interface that is attached by hand has this setting itself.
  {
    types: instances,
    evidence: recorded("aws 6.46.0"),
    fields: { source_dest_check: { suppress: (_, __, { top }) => top("network_interface") !== "" } },
  },
  { types: ["aws_instance"], from: "6.0.0", evidence: guessedFrom("aws 6.46.0"), customizeDiff: planRestart },
  {
    types: ["aws_launch_template"],
    evidence: recorded("aws 2.70.0, 3.55.0 and 6.46.0"),
    customizeDiff: planTemplateVersion,
  },
  { types: ["aws_lambda_function"], evidence: recalled("the provider's source"), customizeDiff: planFunctionVersion },
];
