import { checkLimit } from "../../base/index.ts";

export function checkReportSize(text: string): void {
  checkLimit("reportSize", text.length);
  checkLimit("reportLines", text.split(/\r\n?|\n/).length);
}
