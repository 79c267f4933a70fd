import { sha1 } from "@noble/hashes/legacy.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { utf8Bytes } from "../../base/index.ts";
import { recalled, recorded } from "../../releases/index.ts";
import type { FieldRules, Model } from "../model.ts";

/** Data that is in base64 already is decoded first. */
function userDataDigest(text: string): string {
  const encoded = text.length % 4 === 0 && /^[A-Za-z\d+/]+={0,2}$/.test(text);
  return bytesToHex(sha1(encoded ? Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)) : utf8Bytes(text)));
}

const USER_DATA: FieldRules = {
  normalise: userDataDigest,
  suppress: (old, next) => [old, next].every((text) => text === "" || text === userDataDigest("")),
};

const PEM: FieldRules = { normalise: (text) => text && bytesToHex(sha1(utf8Bytes(text.trim().replaceAll("\r", "")))) };

const instances = ["aws_instance", "aws_spot_instance_request"];
const certificates = ["aws_iam_server_certificate"];

/** Arguments of which the plan and the state hold only the SHA-1. */
export const MODEL: Model = {
  entries: [
    { types: instances, until: "6.0.0", evidence: recorded("aws 2.70.0 and 3.55.0"), fields: { user_data: USER_DATA } },
    // A state from before 6.0.0 still holds the digest.
    {
      types: instances,
      from: "6.0.0",
      evidence: recalled("the upgrade guide for aws 6.0.0"),
      fields: { user_data: { suppress: (old, next) => old === userDataDigest(next) } },
    },
    {
      types: ["aws_launch_configuration"],
      evidence: recorded("aws 6.46.0"),
      fields: { user_data: { normalise: userDataDigest } },
    },
    { types: certificates, evidence: recorded("aws 6.46.0"), fields: { private_key: PEM } },
    {
      types: certificates,
      until: "3.0.0",
      evidence: recorded("probes of aws 2.70.0"),
      fields: { certificate_body: PEM, certificate_chain: PEM },
    },
  ],
};
