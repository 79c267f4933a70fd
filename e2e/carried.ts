import { deflateRawSync, inflateRawSync } from "node:zlib";

const PACKED = /(?<= name="whyplan\.\w+\.)[\w-]+/;

/** What an iframe carries in its name. */
export function carriedBy(iframe: string) {
  return JSON.parse(inflateRawSync(Buffer.from(PACKED.exec(iframe)![0], "base64url")).toString());
}

export function carrying(iframe: string, carried: unknown): string {
  return iframe.replace(PACKED, deflateRawSync(JSON.stringify(carried)).toString("base64url"));
}
