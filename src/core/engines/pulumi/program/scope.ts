import type { Range } from "../../../base/index.ts";
import { NotSimulated, type Datum } from "./datum.ts";
import { GLOBALS } from "./library.ts";

/** The names of one run of a block or function. */
export class Scope {
  /** Numbers the scopes of a program, so that what one expression makes in two turns of a loop has two origins. */
  readonly turn: number;
  /** A name without a datum is one whose value is not known, because a statement was left out. */
  private readonly names: Map<string, Datum | undefined>;
  private readonly outer: Scope | undefined;
  private readonly count: { turns: number };

  constructor(outer?: Scope, sharesNames: boolean = false) {
    this.outer = outer;
    this.names = outer && sharesNames ? outer.names : new Map();
    this.count = outer?.count ?? { turns: 0 };
    this.turn = this.count.turns++;
  }

  declare(name: string, datum: Datum | undefined): void {
    this.names.set(name, datum);
  }

  assign(name: string, datum: Datum): void {
    if (this.names.has(name) || !this.outer) this.declare(name, datum);
    else this.outer.assign(name, datum);
  }

  own(name: string): Datum | undefined {
    return this.names.get(name);
  }

  get(name: string, range: Range): Datum {
    const datum = this.names.get(name);
    if (datum) return datum;
    if (this.names.has(name))
      throw new NotSimulated(`The value of ${name} comes from a statement that is not simulated.`, range);
    if (this.outer) return this.outer.get(name, range);
    // A pasted excerpt often lacks its imports.
    if (GLOBALS.has(name) || name === "aws") return { kind: "module", path: [name] };
    throw new NotSimulated(`${name} is not defined in this file, and is nothing that whyplan simulates.`, range);
  }
}
