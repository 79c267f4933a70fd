import { utf8Text } from "../../base/index.ts";
import { toBase64 } from "../../functions/bytes.ts";
import { recorded } from "../../releases/index.ts";
import { get, textOf } from "../access.ts";
import type { DataRead, Model } from "../model.ts";
import { bytesOfFile, checksumsOf } from "./files.ts";

/** A file that the scenario lacks may be one that another resource writes, so it is left to a stand-in. */
function readFile({ config, host, schema }: DataRead): Record<string, unknown> | undefined {
  const bytes = host && bytesOfFile(host, textOf(get(config, "filename")), schema.type === "local_sensitive_file");
  return (
    bytes && { content: utf8Text(bytes), content_base64: toBase64(bytes), ...checksumsOf(bytes, "content", "sha1") }
  );
}

export const MODEL: Model = {
  entries: [
    { types: ["data.local_file", "data.local_sensitive_file"], evidence: recorded("local 2.9.0"), read: readFile },
  ],
};
