import { decode, encode, ExtData } from "@msgpack/msgpack";
import { kindOf, type Field } from "../model.ts";

export const UNKNOWN = new ExtData(0, Uint8Array.of(0));

/** A value as it travels to and from a provider. */
export type Data = null | boolean | number | string | ExtData | readonly Data[] | Body;

export interface Body {
  readonly [name: string]: Data;
}

export function isUnknown(data: Data | undefined): boolean {
  return data instanceof ExtData;
}

export function isBody(data: Data | undefined): data is Body {
  return typeof data === "object" && data !== null && !Array.isArray(data) && !isUnknown(data);
}

export function pack(data: Data): { msgpack: Uint8Array } {
  return { msgpack: encode(data) };
}

export function unpack(bytes: Uint8Array): Data {
  return decode(bytes) as Data;
}

/** What Terraform sends for an argument or block that is not written. */
export function omitted(field: Field): Data {
  if (field.form !== "block" || field.shape === "single") return null;
  if (field.shape === "group") return completed(field.body!, {});
  return field.shape === "map" ? {} : [];
}

/** The protocol wants every member of an object, in nested bodies too. */
export function completed(body: readonly Field[], written: Body): Body {
  return Object.fromEntries(
    body.map((field) => {
      const data = written[field.name];
      if (data === undefined) return [field.name, omitted(field)];
      const hasBodies = field.body && data !== null && !isUnknown(data);
      return [field.name, hasBodies ? mapBodies(field, data, (inner) => completed(field.body!, inner)) : data];
    }),
  );
}

/** The value of a field that has these bodies. */
export function nest(field: Field, bodies: readonly Body[]): Data {
  const kind = kindOf(field);
  if (kind === "list" || kind === "set") return bodies;
  return kind === "map" ? Object.fromEntries(bodies.map((body, index) => [`key${index}`, body])) : (bodies[0] ?? null);
}

export function bodiesIn(field: Field, data: Data | undefined): Body[] {
  if (Array.isArray(data)) return data.filter(isBody);
  if (!isBody(data)) return [];
  return kindOf(field) === "map" ? Object.values(data).filter(isBody) : [data];
}

export function mapBodies(field: Field, data: Data, change: (body: Body, index: number) => Body): Data {
  return nest(field, bodiesIn(field, data).map(change));
}

export function isWhollyKnown(data: Data): boolean {
  return !isUnknown(data) && (typeof data !== "object" || data === null || Object.values(data).every(isWhollyKnown));
}

/** The legacy SDK does not tell null from an empty string or collection. */
export function isBlank(data: Data | undefined): boolean {
  return (
    data === undefined || data === null || data === "" || (typeof data === "object" && Object.keys(data).length === 0)
  );
}
