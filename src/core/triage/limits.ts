import { checkLimit, LimitExceeded } from "../base/index.ts";

/**
 * Within a report's size, the parts that cost far more to read than prose does. They are not in `LIMITS`, which the
 * page loads before its first plan.
 */
const PARTS = {
  lines: { most: 200_000, of: "lines in a report" },
  code: { most: 200_000, of: "characters of code in a report" },
  declarations: { most: 2_000, of: "declarations that a report needs and does not show" },
} as const;

type Part = keyof typeof PARTS;

class PartTooLarge extends LimitExceeded {
  constructor(part: Part) {
    super("reportSize");
    const { most, of } = PARTS[part];
    this.message = `This is past whyplan's limit of ${most.toLocaleString("en-US")} ${of}.`;
  }
}

export function checkPart(part: Part, size: number): void {
  if (size > PARTS[part].most) throw new PartTooLarge(part);
}

export function checkReportSize(text: string): void {
  checkLimit("reportSize", text.length);
  checkPart("lines", text.split(/\r\n?|\n/).length);
}
