/** A site's address, taken apart. */
export interface Place {
  /** With its keys and a final dot, or empty in the root: `module.a[0].`. */
  readonly prefix: string;
  /** The names of the module calls. */
  readonly modules: readonly string[];
  /** Within the module and without its key: `aws_x.y`, `data.aws_x.y`, `var.x`, `local.y`, `module.b`. */
  readonly local: string;
  /** For a resource or a data source. */
  readonly resource?: { readonly mode: "managed" | "data"; readonly type: string };
}

const KEY = /\[(?:\d+|"(?:[^"\\]|\\.)*")\]/g;
const MODULE = new RegExp(`^module\\.([^.[]+)(?:${KEY.source})?\\.`);
const NOT_RESOURCES = new Set(["var", "local", "output", "module", "provider", "check", "ephemeral", "import"]);

export function placeOf(address: string): Place {
  const modules: string[] = [];
  let rest = address;
  for (let call = MODULE.exec(rest); call; call = MODULE.exec(rest)) {
    modules.push(call[1]!);
    rest = rest.slice(call[0].length);
  }
  const local = withoutKeys(rest);
  const [first = "", second] = local.split(".");
  const isResource = second !== undefined && !NOT_RESOURCES.has(first);
  const resource =
    first === "data" ? { mode: "data" as const, type: second! } : { mode: "managed" as const, type: first };
  return {
    prefix: address.slice(0, address.length - rest.length),
    modules,
    local,
    resource: isResource ? resource : undefined,
  };
}

export function withoutKeys(address: string): string {
  return address.includes("[") ? address.replaceAll(KEY, "") : address;
}
