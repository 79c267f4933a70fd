import type { Requirement, ValueTest } from "../../core/harvest.ts";
import { translate } from "./re2.ts";

/** Something that a validator may ask of every value. It becomes a requirement only if the provider's answers bear it out. */
export type Hypothesis = ValueTest & Pick<Requirement, "not" | "must">;

export interface Format {
  /** The shared validators that check this format. They are asked only about its examples. */
  readonly names?: RegExp;
  /**
   * Functions that take this format often take keywords too, which no probe can guess: a protocol is a number or a name.
   * So it is tried only on a function whose name or message speaks of it.
   */
  readonly onlyIf?: RegExp;
  readonly good: readonly string[];
  /** In the order in which providers check them, each with texts that fail it alone. */
  readonly rules: (texts: readonly string[]) => readonly (readonly [Hypothesis, ...bad: string[]])[];
}

export function pattern(source: RegExp | string, must?: string, flags?: string): Hypothesis {
  return { kind: "pattern", source: typeof source === "string" ? source : source.source, flags, must };
}

export const UUID = "7c9e6679-7425-40de-944b-e07fc1f90ae7";
const ACCOUNT = "123456789012";

/** The account ids that an ARN may hold change from release to release, so they are taken from the function itself. */
function accountIn(texts: readonly string[]): string {
  const own = texts.find((text) => /^\^.*\\d\{12\}.*\$$/.test(text) && !text.includes("arn"));
  return (own && translate(own)?.source.slice(1, -1)) ?? String.raw`\d{12}|[a-z][^:]*`;
}

const ARN: Format = {
  names: /^(ValidARNCheck|\w+\.validateArn|verify\.ValidARN|types\.arnType|validators\.arnValidator)$/,
  good: [
    `arn:aws:iam::${ACCOUNT}:role/qzword`,
    "arn:aws:s3:::qzword",
    "arn:aws:iam::aws:policy/Qzword",
    `arn:aws:kms:eu-west-1:${ACCOUNT}:key/${UUID}`,
    `arn:aws:kms:eu-west-1:${ACCOUNT}:alias/qzword`,
    `arn:aws-us-gov:sns:us-gov-west-1:${ACCOUNT}:qzword`,
    `arn:aws-eusc:sns:eusc-de-east-1:${ACCOUNT}:qzword`,
  ],
  rules: (texts) => [
    [pattern(/^arn:/, `be an ARN, such as arn:aws:iam::${ACCOUNT}:role/name`), "qzword", "qzword/other"],
    [
      pattern(/^([^:]*:){5}/, "be an ARN of six parts: arn:partition:service:region:account:resource"),
      "arn:aws:qzword",
      "arn:aws:s3::qzword",
    ],
    [
      pattern(/^arn:aws(-[a-z]+)*:/, "be an ARN whose partition is aws, aws-cn or the like"),
      "arn:qzword:s3:::qzword",
      "arn:AWS:s3:::other",
    ],
    [
      pattern(
        /^([^:]*:){3}([a-z]{2,4}(-[a-z]+)+-\d\d?)?:/,
        "be an ARN whose region is empty or a name such as us-east-1",
      ),
      `arn:aws:sns:qzword:${ACCOUNT}:qzword`,
      `arn:aws:sns:*:${ACCOUNT}:qzword`,
    ],
    [
      pattern(`^([^:]*:){4}(${accountIn(texts)})?:`, "be an ARN whose account is empty or has 12 digits"),
      "arn:aws:iam::12345:role/qzword",
      "arn:aws:iam::*:role/qzword",
    ],
    [pattern(/^([^:]*:){5}[^]/, "be an ARN that ends in a resource"), "arn:aws:s3:::", `arn:aws:iam::${ACCOUNT}:`],
  ],
};

const AZURE_ID = "be a resource id, which begins with /subscriptions/";
const DAY = "(mon|tue|wed|thu|fri|sat|sun)";
const TIME = String.raw`([01]\d|2[0-3]):[0-5]\d`;
const POLICY = '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:GetObject","Resource":"*"}]}';

function single(names: RegExp | undefined, rule: Hypothesis, good: readonly string[], bad: readonly string[]): Format {
  return { names, good, rules: () => [[rule, "qzword", ...bad]] };
}

export const FORMATS: readonly Format[] = [
  ARN,
  {
    names:
      /\.(StringIsJSON|ValidateJsonString|validateJsonString|[vV]alid(ate)?IAMPolicyJSON|NormalizedType|iamPolicyType)$/i,
    good: [POLICY, "{}", '{\n  "qzword": [1]\n}\n'],
    rules: () => [
      [pattern(/^\s*\{/, "be a JSON object"), "[]", '["qzword"]', '"qzword"', "qzword", "qzother"],
      [pattern(/^\{/, "begin with the brace of a JSON object"), " {}", "\n{}"],
      [{ kind: "json" }, '{"qzword": }', '{"qzword": 1', "{qzword: 1}"],
    ],
  },
  {
    names:
      /\.(IsCIDR|[vV]alid(ate)?(IPv[46])?CIDRNetworkAddress|ipv[46]CIDRNetworkAddressValidator|cidrBlockType|ValidateIpCidrRange)$/,
    good: ["10.1.0.0/16", "0.0.0.0/0", "192.168.7.9/32", "2001:db8:7::/56", "::/0", "2001:0DB8:7::/56"],
    rules: () => [
      [{ kind: "cidr" }, "qzword", "10.1.0.0", "10.1.0.0/33", "10.256.0.0/16"],
      [{ kind: "cidr", width: 32 }],
      [{ kind: "cidr", width: 128 }],
      [{ kind: "network" }, "10.1.0.5/16", "10.1.1.0/8", "2001:db8:7::5/56", "2001:db8:7::/32"],
    ],
  },
  {
    names: /\.(IsIP(v[46])?Address|IPv4Address|ValidateIpAddress|ipv[46]AddressValidator)$/,
    good: ["10.1.0.7", "203.0.113.9", "2001:db8::7", "fd00::1"],
    rules: () => [
      [{ kind: "ip" }, "qzword", "10.1.0.0/16", "10.256.0.7"],
      [{ kind: "ip", width: 32 }],
      [{ kind: "ip", width: 128 }],
    ],
  },
  {
    names: /\.IsURLWith|^IsURLWithScheme$/,
    good: ["https://qzword.example.com/path", "http://qzword.example.com", "HTTPS://qzword.example.com:8443/?a=b"],
    rules: () => [
      [
        pattern(/^[a-z][\w+.-]*:\/\/[^/]/, "be a URL with a scheme and a host", "i"),
        "qzword.example.com",
        "/qzword/path",
      ],
      [
        pattern(/^https:/, "be an https URL", "i"),
        "ftp://qzword.example.com",
        "wss://qzword.example.com",
        "sb://qzword.example.com",
      ],
      [pattern(/^https?:/, "be an http or https URL", "i")],
    ],
  },
  {
    names: /\.(StringIsBase64|Valid(ate)?Base64String)$/,
    good: ["cXp3b3JkIQ==", "cXp3+/Jk", "cXp3\nb3Jk\n"],
    rules: () => [
      [
        pattern(
          /^[A-Za-z\d+/\r\n]*[\r\n][A-Za-z\d+/=\r\n]*$|=[\r\n=]+$|^([A-Za-z\d+/]{4})*([A-Za-z\d+/]{2}[A-Za-z\d+/=]=)?$/,
          "be Base64",
        ),
        "qzword!",
        "qzwordk",
        "#!/bin/sh",
      ],
    ],
  },
  single(
    /\.IsUUID$/,
    pattern(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/, "be a UUID", "i"),
    [UUID, UUID.toUpperCase()],
    [UUID.slice(1), UUID.replaceAll("-", ""), `{${UUID}}`],
  ),
  single(
    /\.(IsRFC3339Time|ValidUTCTimestamp|RFC3339Type)$/,
    pattern(
      /^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T([01]?\d|2[0-3]):[0-5]\d:[0-5]\d([.,]\d+)?(Z|[+-]\d\d:\d\d)$/,
      "be a time such as 2030-01-31T12:00:00Z",
    ),
    ["2031-03-07T10:00:00Z", "2031-03-01T00:00:00Z", "2031-03-07T10:00:00.5+02:00"],
    ["2031-03-07", "2031-03-07 10:00:00", "2031-03-07T10:00:00", "2031-03-07T10:00Z", "2031-13-07T10:00:00Z"],
  ),
  single(
    /\.(GoDurationType|ValidDuration)$|^Validate(NonNegative)?Duration$/,
    pattern(/^[-+]?(0|((\d+(\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h))+)$/, "be a duration such as 90s or 1h30m"),
    ["3600s", "1h30m", "0.5s", "720h"],
    ["3600", "7d", "1y", "PT1H", "30 minutes"],
  ),
  single(
    /\.ISO8601Duration$/,
    pattern(/^[-+]?P[\d.,YMWDTHS-]*$/, "be a duration such as PT15M or P7D"),
    ["PT15M", "P7D", "PT1H", "P1Y", "PT30S", "P30D"],
    ["15m", "3600", "00:15:00"],
  ),
  {
    ...single(
      undefined,
      pattern(/^[-+]?\d+$/, "be a whole number"),
      ["1", "7", "30", "600", "65000"],
      ["1.5", "7x", "-1", "ab12"],
    ),
    onlyIf: /NullableInt|ASN|integer|as int|Atoi/,
  },
  {
    ...single(
      /NullableFloat$/,
      pattern(/^[-+]?[\d.]+(e[-+]?\d+)?$|^[-+]?(inf|nan)/, "be a number", "i"),
      ["7", "1.5"],
      ["7x", "1,5", "70%"],
    ),
    onlyIf: /float/i,
  },
  {
    ...single(
      /NullableBool$/,
      pattern(/^(true|false|[01tf])$/, "be true or false", "i"),
      ["true", "false"],
      ["yes", "no", "auto"],
    ),
    onlyIf: /bool/i,
  },
  single(
    /\.awsAccountIDValidator$/,
    pattern(/^\d{12}$/, "be an account id of 12 digits"),
    [ACCOUNT],
    ["12345", `${ACCOUNT}3`, "7", "ab12"],
  ),
  {
    ...single(
      /\.awsRegionValidator$/,
      pattern(/^[a-z]{2,4}(-[a-z]+)+-\d\d?$/, "be a region such as us-east-1"),
      ["eu-west-1"],
      ["eu-west", "eu-west-1a"],
    ),
    onlyIf: /region/i,
  },
  single(
    /OnceAWeekWindow/i,
    pattern(`^${DAY}:${TIME}-${DAY}:${TIME}$`, "be a window such as mon:03:00-mon:04:00", "i"),
    ["mon:03:00-mon:04:00", "Sun:23:00-Mon:01:30"],
    ["03:00-04:00", "monday:03:00-monday:04:00", "mon:3:00-mon:4:00"],
  ),
  single(
    /OnceADayWindow/i,
    pattern(`^${TIME}-${TIME}$`, "be a window such as 03:00-04:00"),
    ["03:00-04:00"],
    ["3:00-4:00", "03:00-24:00", "03:00"],
  ),
  single(undefined, pattern(/\.$/, "end with a dot"), ["qzword.example.com."], ["qzword.example.com"]),
  single(undefined, pattern(/.@./, "be an email address"), ["qzword@example.com"], ["qzword.example.com"]),
  single(
    undefined,
    pattern(/^([01]?\d|2[0-4]):[0-5]\d$/, "be a time of day such as 03:00"),
    ["03:00", "23:00"],
    ["0300", "3am", "03:00:00", "03:00Z", "48:00"],
  ),
  {
    names: /^azure\.ValidateResourceID(OrEmpty)?$/,
    good: [
      `/subscriptions/${UUID}/resourceGroups/qzword/providers/Microsoft.Qz/things/qzword`,
      `/subscriptions/${UUID}`,
    ],
    rules: () => [
      [pattern(/^\/|:\//, AZURE_ID), "qzword"],
      [
        pattern(/\/subscriptions\/[^/]/, AZURE_ID),
        "/qzword/other",
        "/providers/Microsoft.Management/managementGroups/qzword",
        "/",
      ],
    ],
  },
  {
    names:
      /\.(StringIsNotEmpty|StringIsNotWhiteSpace|NoZeroValues|NoEmptyStrings|ValidateEmptyStrings|EnhancedValidate)$/,
    good: ["qzword", "West Europe"],
    rules: () => [[pattern(/\S/, "not be blank"), " ", "\t\n"]],
  },
];

export const NOT_EMPTY: Hypothesis = pattern("[^]", "not be empty");

/** Other forms that people write. A validator that takes one of them is not held to a rule that it breaks. */
export const OTHER_TEXTS: readonly string[] = [
  "*",
  "0",
  "-1",
  ..."ALL all any Any auto default latest none None off tcp Internet".split(" "),
  "$default",
  "${qzword}",
  "{qzword}",
  "qzword (other)",
  "qzword.example.com",
  "qzword.example.com.",
  "*.example.com",
  "/qzword/other",
  "/qzword/other/",
  "qzword/other",
  "alias/qzword",
  "user:qzword@example.com",
  "s3://qzword/other",
  "gs://qzword/other/",
  "projects/qzword/locations/us-east4/things/other",
  `https://qzword.vault.azure.net/keys/other/${UUID.replaceAll("-", "")}`,
  `https://qzword.vault.azure.net/secrets/other/${UUID.replaceAll("-", "")}`,
  "https://qzword.vault.azure.net/keys/other",
  "https://qzword.vault.azure.net/secrets/other",
  "qzword: other\n",
  "10.1.0.1-10.1.0.9",
  "1000-2000",
  "1.7.0",
  "2031-03-07",
  "mon:03:00-mon:04:00",
  "eu-west-1",
  ACCOUNT,
];
