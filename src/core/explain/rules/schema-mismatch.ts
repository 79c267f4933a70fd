import type { ErrorCode } from "../../base/index.ts";
import { blockCount, misplacedMember, missingArgument } from "../errors/blocks.ts";
import { anyError } from "../errors/general.ts";
import { suspectsFor } from "../errors/refusal.ts";
import { Scene } from "../errors/scene.ts";
import type { Rule } from "../rule.ts";

const TELLERS: Partial<Record<ErrorCode, typeof blockCount>> = {
  "block-as-argument": misplacedMember,
  "argument-as-block": misplacedMember,
  "unsupported-argument": misplacedMember,
  "unsupported-block": misplacedMember,
  "missing-argument": missingArgument,
  "too-few-blocks": blockCount,
  "too-many-blocks": blockCount,
};

/** A block's arguments and nested blocks are not those that its schema asks for. */
export const rule: Rule = {
  kind: "schema-mismatch",
  rank: 200,
  detect: (inquiry) =>
    suspectsFor(
      inquiry,
      ({ code }) => !!code && code in TELLERS,
      (refusal) => {
        const { code, range } = refusal.error;
        return range ? TELLERS[code!]!(new Scene(refusal), range) : anyError(new Scene(refusal));
      },
    ),
};
