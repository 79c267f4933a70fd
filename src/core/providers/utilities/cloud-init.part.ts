import CRC32 from "crc-32";
import { utf8Bytes, utf8Text } from "../../base/index.ts";
import { toBase64 } from "../../functions/bytes.ts";
import { gzip } from "../../functions/optional/gzip.ts";
import { recorded } from "../../releases/index.ts";
import { valueToJson, type Value } from "../../values/index.ts";
import { get, isTrue, itemsOf, textOf } from "../access.ts";
import type { DataRead, Model } from "../model.ts";

/** As Go's multipart writer gives it, with the headers in alphabetical order. */
function mimePart(part: Value, boundary: string): string {
  const [filename, type, merge] = ["filename", "content_type", "merge_type"].map((name) => textOf(get(part, name)));
  const headers = [
    filename && `Content-Disposition: attachment; filename="${filename}"`,
    "Content-Transfer-Encoding: 7bit",
    `Content-Type: ${type || "text/plain"}`,
    "Mime-Version: 1.0",
    merge && `X-Merge-Type: ${merge}`,
  ];
  return [`--${boundary}`, ...headers.filter(Boolean), "", textOf(get(part, "content")), ""].join("\r\n");
}

function readConfig({ config, schema, work, fail }: DataRead): Record<string, unknown> | undefined {
  const isOn = (name: string): boolean => get(config, name).kind === "null" || isTrue(get(config, name));
  const [zipped, encoded, boundary] = [
    isOn("gzip"),
    isOn("base64_encode"),
    textOf(get(config, "boundary")) || "MIMEBOUNDARY",
  ];
  const isLegacy = schema.sdk === "legacy";
  if (zipped && !encoded) {
    fail(isLegacy ? "base64_encode is mandatory when gzip is enabled" : "Invalid Attribute Configuration");
    return undefined;
  }
  const parts = itemsOf(get(config, "part"));
  const head = `Content-Type: multipart/mixed; boundary="${boundary}"\nMIME-Version: 1.0\r\n\r\n`;
  const plain = utf8Bytes(`${head}${parts.map((part) => mimePart(part, boundary)).join("")}--${boundary}--\r\n`);
  const bytes = zipped ? gzip(plain, work, "closed") : plain;
  const rendered = encoded ? toBase64(bytes) : utf8Text(bytes);
  const results = { rendered, id: String(CRC32.str(rendered) >>> 0) };
  if (isLegacy) return results;
  const part = parts.map((one) => ({
    ...(JSON.parse(valueToJson(one)) as object),
    content_type: textOf(get(one, "content_type")) || "text/plain",
  }));
  return { ...results, gzip: zipped, base64_encode: encoded, boundary, part };
}

export const MODEL: Model = {
  entries: [
    {
      types: ["data.cloudinit_config", "data.template_cloudinit_config"],
      evidence: recorded("cloudinit 2.4.0 and template 2.2.0"),
      read: readConfig,
    },
  ],
};
