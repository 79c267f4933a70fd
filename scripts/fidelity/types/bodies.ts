import { kindOf, objectMembers, type Field } from "../../../src/harvest/model.ts";
import {
  bodiesIn,
  completed,
  isBody,
  isUnknown,
  mapBodies,
  type Body,
  type Data,
} from "../../../src/harvest/plugin/data.ts";

/** Attributes that hold objects get a body too, so that everything nested is written in one way. */
export function withBodies(fields: readonly Field[]): Field[] {
  return fields.map((field) => {
    if (field.body) return { ...field, body: withBodies(field.body) };
    const single = kindOf(field) === "object";
    const members = objectMembers(single ? ["list", field.shape] : field.shape);
    if (!members) return field;
    const body = withBodies(members.map((member) => ({ ...member, optional: true })));
    return { ...field, form: "element", shape: single ? "single" : kindOf(field), body };
  });
}

export function toHcl(fields: readonly Field[], body: Body, indent: string = "  "): string {
  return fields
    .flatMap((field) => {
      const data = body[field.name];
      if (data === undefined) return [];
      if (field.form === "block") {
        return bodiesIn(field, data).map(
          (inner) => `${indent}${field.name} {\n${toHcl(field.body!, inner, `${indent}  `)}${indent}}\n`,
        );
      }
      const whole = field.form === "element" ? completed([field], body)[field.name] : data;
      return [`${indent}${field.name} = ${JSON.stringify(whole).replaceAll(/([$%])\{/g, "$1$1{")}\n`];
    })
    .join("");
}

/** The state that a cloud which keeps what it is given would leave after this plan. */
export function savedAfter(fields: readonly Field[], planned: Body, textOf: (name: string) => Data): Body {
  const saved = (field: Field, data: Data): Data => {
    if (isUnknown(data)) {
      const blanks: Record<string, Data> = {
        string: textOf(field.name),
        number: 0,
        bool: false,
        list: [],
        set: [],
        map: {},
      };
      return blanks[kindOf(field)] ?? null;
    }
    if (!field.body || data === null) return data;
    if (kindOf(field) === "map" && isBody(data)) return data;
    return mapBodies(field, data, (inner) => savedAfter(field.body!, inner, textOf));
  };
  return Object.fromEntries(fields.map((field) => [field.name, saved(field, planned[field.name] ?? null)]));
}

/** Near enough to Terraform's proposal to ask whether the provider would accept an edit. */
export function proposal(fields: readonly Field[], prior: Body, config: Body): Body {
  return Object.fromEntries(
    fields.map(({ name, computed }) => [name, config[name] ?? (computed ? (prior[name] ?? null) : null)]),
  );
}

/** The paths that Terraform saves beside the attributes. A set with anything sensitive in it is so as a whole. */
export function sensitivePaths(fields: readonly Field[], saved: Body, parent: readonly unknown[] = []): unknown[] {
  return fields.flatMap((field) => {
    const path = [...parent, { type: "get_attr", value: field.name }];
    if (field.sensitive) return [path];
    if (!field.body) return [];
    const bodies = bodiesIn(field, saved[field.name]);
    if (kindOf(field) === "set")
      return bodies.some((inner) => sensitivePaths(field.body!, inner).length > 0) ? [path] : [];
    const step = (value: number): unknown[] =>
      kindOf(field) === "list" ? [{ type: "index", value: { value, type: "number" } }] : [];
    return bodies.flatMap((inner, index) => sensitivePaths(field.body!, inner, [...path, ...step(index)]));
  });
}
