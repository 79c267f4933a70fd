import type { SchemaMode } from "../../core/harvest.ts";
import { primitiveOf, type Field } from "../model.ts";
import { completed, type Body, type Data } from "../plugin/data.ts";
import { limitIn } from "./limit-text.ts";
import { asValueOf, sample } from "./samples.ts";
import type { Asking } from "./session.ts";
import { siteNamed, sitesOf, withValue, type Site } from "./sites.ts";

const LONG = 8200;
/** A longer list without quotes is not checked word by word, and so is not kept. */
const MOST_WORDS = 60;

type Validate = (values: ReadonlyMap<Site, string | number>) => Promise<readonly string[]>;

/** A wrong value that no other site has, and the texts by which its errors are known. */
interface Marker {
  readonly value: string | number;
  readonly signs: readonly string[];
}

/** Finds allowed values, ranges and lengths, by sending wrong values and reading the errors. */
export async function probeLimits(
  provider: Asking,
  mode: SchemaMode,
  type: string,
  body: readonly Field[],
): Promise<void> {
  const sites = sitesOf(body);
  const validate: Validate = async (values) => {
    const config = [...values].reduce((sofar, [site, value]) => written(sofar, site, value, sites), {});
    const { errors } = await provider.validate(mode, type, completed(body, config));
    // The framework's path to an element of a set spells out the element, with the markers of all its fields.
    return errors.map((error) => error.replaceAll(/\[Value\(.*\)\]/g, ""));
  };
  // A validator that offers alternatives names a limit that another alternative lifts.
  const checked = sites.filter(
    ({ field }) =>
      field.validated &&
      /string|number/.test(primitiveOf(field) ?? "") &&
      !/\b[Aa]ny/.test(field.code?.validator ?? ""),
  );
  // The SDK does not validate a field that breaks a rule about other fields.
  const alone = checked.filter(({ field, parents }) =>
    [...parents, field].some((step) => step.conflictsWith ?? step.exactlyOneOf),
  );
  for (const group of [checked.filter((site) => !alone.includes(site)), ...alone.map((site) => [site])]) {
    await confirmAllowed(await readLimits(group, lowMarker, validate), validate);
    await readLimits(
      group.filter(({ field }) => !field.allowed),
      highMarker,
      validate,
    );
  }
}

/** The configuration with the site set, and with the arguments that must come with it. */
export function written(config: Body, site: Site, value: Data | undefined, sites: readonly Site[]): Body {
  const partners = [...site.parents, site.field]
    .flatMap((field) => field.requiredWith ?? [])
    .flatMap((path) => siteNamed(sites, path) ?? []);
  const accompanied = partners.reduce(
    (sofar, partner) =>
      partner.parents.length === 0 && partner.field.name in sofar
        ? sofar
        : withValue(sofar, partner, sample(partner.field, 0), () => ({})),
    config,
  );
  return withValue(accompanied, site, value === undefined ? value : asValueOf(site.field, value), () => ({}));
}

function lowMarker(field: Field, index: number): Marker {
  const value = primitiveOf(field) === "number" ? -7_000_000 - index : `qz${index}qz`;
  return { value, signs: [String(value)] };
}

function highMarker(field: Field, index: number): Marker {
  if (primitiveOf(field) === "number") return { value: 2_000_000_001 + index, signs: [String(2_000_000_001 + index)] };
  return { value: `qz${index}qz`.padEnd(LONG + index, "x"), signs: [`qz${index}qz`, `got: ${LONG + index}`] };
}

/** The error that a site with a list of allowed values gives for any other value. */
interface Rejection {
  readonly site: Site;
  readonly quoted: boolean;
  readonly of: (value: string) => string;
}

async function readLimits(
  sites: readonly Site[],
  markerOf: typeof lowMarker,
  validate: Validate,
): Promise<Rejection[]> {
  if (sites.length === 0) return [];
  const markers = sites.map(({ field }, index) => markerOf(field, index));
  const errors = await validate(new Map(sites.map((site, index) => [site, markers[index]!.value])));
  return sites.flatMap((site, index) => {
    const { field } = site;
    const { value, signs } = markers[index]!;
    const own = [...new Set(errors.filter((error) => signs.some((sign) => error.includes(sign))))];
    // Several errors may come from alternatives, unless the validator is known to want them all.
    return (own.length === 1 || /\bAll/.test(field.code?.validator ?? "") ? own : []).flatMap((error): Rejection[] => {
      const limit = limitIn(error);
      if (limit?.kind === "allowed") {
        if (markerOf === lowMarker) field.allowed = limit.values;
        return typeof value === "string"
          ? [{ site, quoted: limit.quoted, of: (other) => error.replace(value, () => other).trim() }]
          : [];
      }
      if (limit && (limit.kind === "length") === (typeof value === "string"))
        field[limit.kind] = { ...field[limit.kind], ...limit.bounds };
      return [];
    });
  });
}

/** Holds each list against the validator: are its words values, does the empty string pass too, and does case matter? */
async function confirmAllowed(rejections: readonly Rejection[], validate: Validate): Promise<void> {
  async function round(
    choose: (allowed: readonly string[], quoted: boolean) => string | undefined,
    learn: (field: Field, passed: boolean) => void,
  ) {
    const tried = rejections.flatMap((rejection) => {
      const { allowed } = rejection.site.field;
      const value = allowed && choose(allowed, rejection.quoted);
      return value === undefined ? [] : [{ ...rejection, value }];
    });
    const errors = tried.length > 0 ? await validate(new Map(tried.map(({ site, value }) => [site, value]))) : [];
    for (const { site, of, value } of tried) learn(site.field, !errors.includes(of(value)));
  }
  for (let index = 0; index <= MOST_WORDS; index++) {
    await round(
      (allowed, quoted) => (quoted ? undefined : allowed[index]),
      (field, passed) => (field.allowed = passed && index < MOST_WORDS ? field.allowed : undefined),
    );
  }
  await round(
    (allowed) => (allowed.includes("") ? undefined : ""),
    (field, passed) => passed && (field.allowed = [...field.allowed!, ""]),
  );
  await round(
    (allowed) => allowed.map(swapCase).find((swapped) => !allowed.includes(swapped)),
    (field, passed) => (field.anyCase = passed),
  );
}

function swapCase(text: string): string {
  return text.replaceAll(/[a-z]/gi, (letter) => (letter < "a" ? letter.toLowerCase() : letter.toUpperCase()));
}
