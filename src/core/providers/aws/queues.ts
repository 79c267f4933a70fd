import { recorded } from "../../releases/index.ts";
import { numberValue } from "../../values/index.ts";
import { isTrue } from "../access.ts";
import type { ResourceDiff, TypeRules } from "../model.ts";

const REUSE = "kms_data_key_reuse_period_seconds";

/** A queue that SQS encrypts itself has no data key to reuse. */
function planKeyReuse(diff: ResourceDiff): void {
  if (diff.creating && isTrue(diff.after("sqs_managed_sse_enabled"))) diff.set(REUSE, numberValue(0));
}

const types = ["aws_sqs_queue"];

export const QUEUES: readonly TypeRules[] = [
  {
    types,
    from: "5.100.0",
    evidence: recorded("aws 5.100.0 and 6.46.0"),
    customizeDiff: planKeyReuse,
    fields: { [REUSE]: { suppress: (_, __, { top }) => top("kms_master_key_id") === "" } },
  },
];
