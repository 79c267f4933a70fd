import { goQuote } from "../../base/index.ts";
import {
  listType,
  listValue,
  NUMBER,
  STRING,
  stringValue,
  type NumberValue,
  type StringValue,
} from "../../values/index.ts";
import { bigWhole, textFunction, textTest, whole } from "../arguments.ts";
import { builtin, param, refuse, type Family } from "../builtin.ts";
import { formatAddress, formatNetwork, isVersion4, parseNetwork, sizeOf, type Network } from "../formats/address.ts";

const PREFIX = param("prefix", STRING);

function networkFrom(text: string, blame?: number): Network {
  return parseNetwork(text) ?? refuse(`${goQuote(text)} is not a network in CIDR notation, such as 10.0.0.0/16`, blame);
}

/** Each subnet starts at the first address that is free and is a multiple of its size. */
function consecutiveSubnets(network: Network, extensions: readonly NumberValue[]): Network[] {
  const { width } = network;
  let free = network.start;
  return extensions.map((extension, index) => {
    const bits = whole(extension, "it", index + 1);
    const prefix = network.prefix + bits;
    if (bits < 1 || bits > 32 || prefix > width)
      refuse(`it must be from 1 to ${Math.min(32, width - network.prefix)}`, index + 1);
    const size = sizeOf({ prefix, width });
    const start = ((free + size - 1n) / size) * size;
    free = start + size;
    // Terraform takes a subnet at address zero for a sign that it has run past the last address.
    if (start === 0n) refuse("a subnet cannot begin at address zero", index + 1);
    if (free > network.start + sizeOf(network)) refuse(`the network has no room left for a /${prefix}`, index + 1);
    return { start, prefix, width };
  });
}

export const FUNCTIONS: Family = {
  cidrhost: builtin<[StringValue, NumberValue]>({
    params: [PREFIX, param("hostnum", NUMBER)],
    returns: STRING,
    run([prefix, number]) {
      const [host, network] = [bigWhole(number, "the host number"), networkFrom(prefix.value)];
      const size = sizeOf(network);
      if (host >= size || host < -size) refuse(`a /${network.prefix} has no host number ${host}`);
      return stringValue(formatAddress(network.start + (host < 0n ? size + host : host), network.width));
    },
  }),
  cidrnetmask: textFunction(["prefix"], ([prefix]) => {
    const network = networkFrom(prefix);
    if (!isVersion4(network.start, network.width)) refuse("only an IPv4 network has a netmask");
    return formatAddress((1n << BigInt(network.width)) - sizeOf(network), network.width);
  }),
  cidrsubnet: builtin<[StringValue, NumberValue, NumberValue]>({
    params: [PREFIX, param("newbits", NUMBER), param("netnum", NUMBER)],
    returns: STRING,
    run([text, extension, number]) {
      const [bits, index] = [whole(extension, "the number of new bits"), bigWhole(number, "the subnet number")];
      const { start, prefix: outer, width } = networkFrom(text.value);
      const prefix = outer + bits;
      if (prefix < 0 || prefix > width) refuse(`a /${outer} cannot be extended by ${bits} bits`);
      if (index < 0n || (bits >= 0 && index >= 1n << BigInt(bits)))
        refuse(`${bits} more bits leave no room for subnet number ${index}`);
      return stringValue(
        formatNetwork({ start: start | BigInt.asUintN(width, index * sizeOf({ prefix, width })), prefix, width }),
      );
    },
  }),
  cidrsubnets: builtin<[StringValue, ...NumberValue[]]>({
    params: [PREFIX],
    rest: param("newbits", NUMBER),
    returns: listType(STRING),
    run([prefix, ...extensions], { work }) {
      work.budget.spend(extensions.length * 20);
      const subnets = consecutiveSubnets(networkFrom(prefix.value, 0), extensions);
      return listValue(
        subnets.map((subnet) => stringValue(formatNetwork(subnet))),
        STRING,
      );
    },
  }),
  cidrcontains: textTest(["containing_prefix", "contained_ip_or_prefix"], (prefix, contained) => {
    const outer = networkFrom(prefix);
    const inner = networkFrom(
      contained.includes("/") ? contained : `${contained}/${contained.includes(":") ? 128 : 32}`,
    );
    if (inner.width !== outer.width) refuse("IPv4 and IPv6 cannot be compared");
    return inner.start >= outer.start && inner.start + sizeOf(inner) <= outer.start + sizeOf(outer);
  }),
};
