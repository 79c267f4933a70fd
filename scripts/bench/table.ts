/** Rows are printed as they are measured, in Markdown, so that they can go into the docs as they are. */
export function printHeading(title: string, columns: readonly string[]): void {
  console.log(`\n## ${title}\n`);
  printRow(columns);
  printRow(columns.map(() => "---"));
}

export function printRow(cells: readonly string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function figure(number: number): string {
  return number.toLocaleString("en-US", { maximumFractionDigits: number < 20 ? 1 : 0 });
}

export function time(milliseconds: number): string {
  return `${figure(milliseconds)} ms`;
}

export function memory(bytes: number): string {
  return `${figure(bytes / 2 ** 20)} MB`;
}

export function judged(text: string, meetsTarget: boolean): string {
  return meetsTarget ? text : `${text}, **missed**`;
}
