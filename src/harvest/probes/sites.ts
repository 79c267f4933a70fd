import { kindOf, type Field } from "../model.ts";
import { bodiesIn, nest, type Body, type Data } from "../plugin/data.ts";

/** A field, and the way to it through the first element of each body above it. */
export interface Site {
  readonly field: Field;
  readonly parents: readonly Field[];
}

/** Past this many fields the provider takes a large part of a second over any question about a type. */
export const GIANT = 1500;

export function isSettable({ name, form, required, optional, writeOnly }: Field): boolean {
  return form === "block" ? name !== "timeouts" : Boolean(required || optional) && !writeOnly;
}

/** Every field that a configuration can set, shallowest first. */
export function sitesOf(body: readonly Field[]): Site[] {
  const settable = (fields: readonly Field[], parents: readonly Field[]) =>
    fields.filter(isSettable).map((field) => ({ field, parents }));
  const sites = settable(body, []).filter(({ field }) => field.name !== "id" || field.required);
  for (const { field, parents } of sites) sites.push(...settable(field.body ?? [], [...parents, field]));
  return sites;
}

/** The number of fields, at any depth. */
export function sizeOf(body: readonly Field[] = []): number {
  return body.reduce((sum, field) => sum + 1 + sizeOf(field.body), 0);
}

export function isGiant(root: readonly Field[]): boolean {
  return sizeOf(root) > GIANT;
}

export function isInSet({ parents }: Site): boolean {
  return parents.some((parent) => kindOf(parent) === "set");
}

/** The site that a path in the SDK's spelling names. */
export function siteNamed(sites: readonly Site[], path: string): Site | undefined {
  return sites.find((site) => pathOf(site) === path.replaceAll(/\.\d+/g, ""));
}

export function pathOf({ field, parents }: Site): string {
  return [...parents, field].map(({ name }) => name).join(".");
}

export function valueAt(body: Body, { field, parents }: Site): Data | undefined {
  return parents.reduce<Body | undefined>((outer, parent) => bodiesIn(parent, outer?.[parent.name])[0], body)?.[
    field.name
  ];
}

/** A copy of the body with the site set, or unset. A missing body on the way begins as `fresh` gives it. */
export function withValue(
  body: Body,
  { field, parents }: Site,
  data: Data | undefined,
  fresh: (parent: Field) => Body,
): Body {
  const [parent, ...deeper] = parents;
  if (!parent) {
    const { [field.name]: _old, ...others } = body;
    return data === undefined ? others : { ...others, [field.name]: data };
  }
  const inner = bodiesIn(parent, body[parent.name])[0] ?? fresh(parent);
  return { ...body, [parent.name]: nest(parent, [withValue(inner, { field, parents: deeper }, data, fresh)]) };
}
