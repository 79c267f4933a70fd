export { downloadZip } from "../../core/triage/index.ts";
