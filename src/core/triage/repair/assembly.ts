import { checkLimit } from "../../base/index.ts";
import { joinFolders } from "../../config/index.ts";
import { isConfigurationFile } from "../../session/index.ts";
import { parseFile, type Block } from "../../syntax/index.ts";
import type { Repair } from "../results.ts";

/** In each module, the file that holds the declarations which a report refers to and does not show. */
export const NOT_SHOWN = "not-shown.tf";

/** Of a clean path, as all of an assembly's are. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/"))) || ".";
}

/** The files that are being made from a report, and the repairs that it takes. */
export class Assembly {
  readonly files = new Map<string, string>();
  private readonly repairs = new Map<string, Repair>();
  private readonly undone: ReadonlySet<string>;
  private declarations = 0;
  private code = 0;

  constructor(undone: readonly string[] = []) {
    this.undone = new Set(undone);
  }

  /** Lists a repair, and says whether to carry it out: not if the user has undone it. */
  propose(id: string, title: string, file?: string, text?: string): boolean {
    const undone = this.undone.has(id);
    this.repairs.set(id, { id, title, file, text, undone });
    return !undone;
  }

  listed(): Repair[] {
    return [...this.repairs.values()];
  }

  /** Call it before repairing lines that are to go into a file. */
  countCode(lines: readonly string[]): void {
    for (const line of lines) checkLimit("reportCode", (this.code += line.length + 1));
  }

  append(path: string, text: string): void {
    const before = this.files.get(path);
    this.files.set(path, before ? `${before}\n${text}\n` : `${text}\n`);
  }

  /** Adds a declaration to a module. Each is proposed once, and the answer is whether anything changed. */
  declare(folder: string, address: string, title: string, text: string): boolean {
    const [id, file] = [`declare:${folder}:${address}`, joinFolders(folder, NOT_SHOWN)];
    if (this.repairs.has(id) || !this.propose(id, title, file, text)) return false;
    checkLimit("reportAdditions", ++this.declarations);
    this.append(file, text);
    return true;
  }

  folders(): string[] {
    return [...new Set([...this.files.keys()].filter(isConfigurationFile).map(folderOf))];
  }

  /** The top-level blocks of a module, as far as they parse. */
  blocksIn(folder: string): Block[] {
    return this.pathsIn(folder)
      .filter((path) => path.endsWith(".tf"))
      .flatMap((path) => parseFile(path, this.files.get(path)!).tree.blocks);
  }

  /** The texts of all files in a folder, joined. */
  textIn(folder: string): string {
    return this.pathsIn(folder)
      .map((path) => this.files.get(path))
      .join("\n");
  }

  /** Whether a folder has configuration. */
  hasModule(folder: string): boolean {
    return this.pathsIn(folder).some(isConfigurationFile);
  }

  private pathsIn(folder: string): string[] {
    const start = folder === "." ? "" : `${folder}/`;
    return [...this.files.keys()].filter((path) => path.startsWith(start) && !path.includes("/", start.length));
  }
}

export function stringArgument(block: Block, name: string): string | undefined {
  const value = block.body.attributes.find((attribute) => attribute.name === name)?.value;
  return value?.kind === "string" ? value.value : undefined;
}

/** How a block is referred to within its module. */
export function addressOf({ type, labels }: Pick<Block, "type" | "labels">): string {
  return [...(type === "resource" ? [] : [type === "variable" ? "var" : type]), ...labels].join(".");
}
