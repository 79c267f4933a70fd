import { documented, recorded } from "../../releases/index.ts";
import { isTrue } from "../access.ts";
import type { Draft, Entry, FieldRules } from "../model.ts";
import { dashed, fieldText, hashOf } from "../rules/datum.ts";
import { REWRITES } from "../rules/text.ts";

export const COMPUTE_FUNCTIONS: Readonly<Record<string, FieldRules>> = {
  resourceAwsEcsLoadBalancerHash: {
    hash(balancer) {
      const group = fieldText(balancer, "target_group_arn");
      return hashOf("elb_name container_name container_port")(balancer) + (group && dashed(group));
    },
  },
  iopsDiffSuppressFunc: {
    suppress: (_, next, { sibling }) => next === "0" && !/^(io[12]|gp3)$/i.test(sibling("volume_type")),
  },
  throughputDiffSuppressFunc: {
    suppress: (_, next, { sibling }) => next === "0" && !/^gp3$/i.test(sibling("volume_type")),
  },
};

function replaceForUserData(draft: Draft): void {
  if (!isTrue(draft.after("user_data_replace_on_change"))) return;
  for (const name of ["user_data", "user_data_base64"]) if (draft.changed(name)) draft.replace([name]);
}

function changedNames(draft: Draft): string[] {
  const { attributes, blocks } = draft.schema.block;
  return [...attributes.keys(), ...blocks.keys()].filter((name) => draft.changed(name));
}

/** Every change but one of these makes a new version of the template. */
const UNVERSIONED = new Set(["name", "name_prefix", "description", "default_version", "update_default_version"]);

function planTemplateVersion(draft: Draft): void {
  if (draft.creating || changedNames(draft).every((name) => UNVERSIONED.has(name))) return;
  draft.setUnknown("latest_version");
  if (isTrue(draft.after("update_default_version"))) draft.setUnknown("default_version");
}

const FUNCTION_CODE =
  /^(filename|source_code_hash|code_sha256|s3_(bucket|key|object_version)|image_uri|architectures)$/;
const NOT_PUBLISHED =
  /^(tags|tags_all|reserved_concurrent_executions|code_signing_config_arn|skip_destroy|last_modified|replace.*)$/;

function planFunctionVersion(draft: Draft): void {
  const changed = draft.creating ? [] : changedNames(draft);
  if (changed.some((name) => FUNCTION_CODE.test(name))) draft.setUnknown("last_modified");
  if (!isTrue(draft.after("publish")) || changed.every((name) => NOT_PUBLISHED.test(name))) return;
  for (const name of ["version", "qualified_arn", "qualified_invoke_arn"]) draft.setUnknown(name);
}

const instances = ["aws_instance", "aws_spot_instance_request"];
const SOURCE = documented("the provider's source");

export const COMPUTE: readonly Entry[] = [
  {
    types: instances,
    evidence: recorded("aws 2.70.0"),
    fields: {
      ebs_block_device: { hash: hashOf("device_name snapshot_id") },
      ephemeral_block_device: { hash: hashOf("device_name virtual_name no_device") },
    },
  },
  { types: instances, from: "4.7.0", evidence: SOURCE, plan: replaceForUserData },
  // A state from before 6.0.0 holds only the digest.
  {
    types: instances,
    from: "6.0.0",
    evidence: SOURCE,
    fields: { user_data: { suppress: (old, next) => old === REWRITES.sha1(next) } },
  },
  { types: ["aws_launch_template"], evidence: SOURCE, plan: planTemplateVersion },
  { types: ["aws_lambda_function"], evidence: SOURCE, plan: planFunctionVersion },
];
