import { formatAddress, formatNetwork, parseNetwork, sizeOf, type Network } from "../formats/address.ts";
import { define, refuse, type HilFunction } from "./define.ts";

function networkOf(cidr: string): Network {
  return parseNetwork(cidr) ?? refuse(`invalid CIDR expression: invalid CIDR address: ${cidr}`);
}

export const NETWORK_FUNCTIONS: Record<string, HilFunction> = {
  cidrhost: define({ takes: ["string", "int"], returns: "string" }, ([cidr, host]) => {
    const network = networkOf(cidr);
    const size = sizeOf(network);
    if (host >= size || host < -size)
      refuse(`prefix of ${network.prefix} does not accommodate a host numbered ${host}`);
    return formatAddress(network.start + (host < 0n ? size + host : host), network.width);
  }),
  cidrnetmask: define({ takes: ["string"], returns: "string" }, ([cidr]) => {
    const network = networkOf(cidr);
    return formatAddress((1n << BigInt(network.width)) - sizeOf(network), network.width);
  }),
  cidrsubnet: define({ takes: ["string", "int", "int"], returns: "string" }, ([cidr, bits, index]) => {
    const { start, prefix: outer, width } = networkOf(cidr);
    const prefix = outer + Number(bits);
    if (bits > 32n) refuse("may not extend prefix by more than 32 bits");
    if (prefix > width || prefix < 0) refuse(`insufficient address space to extend prefix of ${outer} by ${bits}`);
    if (bits >= 0n && (index < 0n || index >= 1n << bits)) {
      refuse(`prefix extension of ${bits} does not accommodate a subnet numbered ${index}`);
    }
    const subnet = BigInt.asUintN(width, start | (index * sizeOf({ prefix, width })));
    return formatNetwork({ start: subnet, prefix, width });
  }),
};
