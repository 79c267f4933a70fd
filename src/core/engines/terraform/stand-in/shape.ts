import type { KnownNames } from "../../../evaluate/index.ts";
import type { Type } from "../../../values/index.ts";

/** What one use says of a value. */
export interface Hint {
  readonly type?: Type;
  /** It is a collection whose elements go by position, or by key. */
  readonly kind?: "list" | "map";
  /** A name that tells what it holds, such as that of the argument it is given to. */
  readonly name?: string;
  /** A string that is known to be accepted. */
  readonly example?: string;
  /** It picks an element of a list. */
  readonly isIndex?: boolean;
  /** How many elements it must have. */
  readonly length?: number;
}

/** What a value must be like for the expressions that use it to work. */
export class Shape {
  readonly attributes = new Map<string, Shape>();
  /** That of each element, if it is indexed or looped over. */
  element?: Shape;
  /** That of what it holds, if it is decoded as JSON or YAML. */
  decoded?: Shape;
  /** That of its parts, if it is split. */
  split?: { readonly separator: string; readonly parts: Shape };
  /** One of its keys, if it is a map that is written out. Whatever picks from it had better be that. */
  writtenKey?: string;
  hint: Hint = {};
  /** It is passed on whole to somewhere that is not followed, so more of it may be read than is known. */
  escapes = false;

  attribute(name: string): Shape {
    if (!this.attributes.has(name)) this.attributes.set(name, new Shape());
    return this.attributes.get(name)!;
  }

  each(): Shape {
    return (this.element ??= new Shape());
  }

  /** The first use that says something is believed. */
  note({ type, kind, name, example, isIndex, length = 0 }: Hint): this {
    const known = this.hint;
    this.hint = {
      type: known.type ?? (type?.kind === "dynamic" ? undefined : type),
      kind: known.kind ?? kind,
      name: known.name ?? name,
      example: known.example ?? example,
      isIndex: known.isIndex ?? isIndex,
      length: Math.max(known.length ?? 0, length),
    };
    return this;
  }

  /** The attributes that are read from it, or from its elements. */
  names(): KnownNames {
    const own = Array.from(this.attributes, ([name, shape]) => [name, shape.names()] as const);
    return new Map([...(this.element?.names() ?? []), ...own]);
  }
}
