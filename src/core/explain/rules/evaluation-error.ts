import type { ErrorCode } from "../../base/index.ts";
import {
  accessAt,
  indexOutOfRange,
  missingAttribute,
  missingKey,
  noAttributes,
  notIndexable,
} from "../errors/access.ts";
import { functionRefused, unknownFunction } from "../errors/calls.ts";
import { duplicateKey } from "../errors/duplicate-key.ts";
import { anyError } from "../errors/general.ts";
import { operandAt } from "../errors/misfit.ts";
import { nullValue } from "../errors/nulls.ts";
import { instanceKey, noRepetition, notInSchema, undeclared, writtenAt } from "../errors/references.ts";
import { suspectsFor, type Told } from "../errors/refusal.ts";
import { repetitionType } from "../errors/repetition.ts";
import { Scene } from "../errors/scene.ts";
import type { Rule } from "../rule.ts";

type Tell = (scene: Scene) => Told | undefined;

/** A reference is checked against the schema before it is evaluated, so there may be no value to show. */
function ofAccess(tell: typeof missingKey): Tell {
  return (scene) => {
    const range = scene.error!.range!;
    const failing = scene.search.failing();
    const access = failing && accessAt(scene, failing, range);
    return access ? tell(scene, access) : notInSchema(scene, writtenAt(scene, range));
  };
}

function ofReference(tell: typeof undeclared): Tell {
  return (scene) => tell(scene, writtenAt(scene, scene.error!.range!));
}

function ofFailing(tell: typeof duplicateKey): Tell {
  return (scene) => {
    const failing = scene.search.failing();
    return failing && tell(scene, failing);
  };
}

function ofNull(scene: Scene): Told | undefined {
  const { by } = scene.operands;
  const failing = scene.search.failing();
  if (failing && by === undefined) {
    const receiver = scene.search.receiver(failing, scene.error!.range!);
    return receiver && nullValue(scene, receiver);
  }
  const spot = failing ? operandAt(scene, failing) : scene.search.whole();
  return spot && nullValue(scene, scene.search.operand(spot));
}

const TELLERS: Partial<Record<ErrorCode, Tell>> = {
  "index-out-of-range": ofAccess(indexOutOfRange),
  "missing-key": ofAccess(missingKey),
  "missing-attribute": ofAccess(missingAttribute),
  "no-attributes": ofAccess(noAttributes),
  "not-indexable": ofAccess(notIndexable),
  "set-indexed": ofAccess(notIndexable),
  "null-value": ofNull,
  "duplicate-key": ofFailing(duplicateKey),
  "function-refused": ofFailing(functionRefused),
  "argument-count": anyError,
  "unknown-function": unknownFunction,
  "repetition-type": (scene) => {
    const whole = scene.search.whole();
    return whole && repetitionType(scene, scene.search.operand(whole));
  },
  undeclared: ofReference(undeclared),
  "no-repetition": ofReference(noRepetition),
  "missing-instance-key": ofReference(instanceKey),
  "unexpected-instance-key": ofReference(instanceKey),
};

/** Any error in an expression that is not about types: an index, a key, an attribute, null, a function, a reference. */
export const rule: Rule = {
  kind: "evaluation-error",
  rank: 220,
  detect: (inquiry) =>
    suspectsFor(
      inquiry,
      ({ code }) => !!code && code in TELLERS,
      (refusal) =>
        (refusal.error.range && TELLERS[refusal.error.code!]!(new Scene(refusal))) ?? anyError(new Scene(refusal)),
    ),
};
