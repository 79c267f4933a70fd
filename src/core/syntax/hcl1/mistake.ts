/** HCL 1 stops at its first mistake. This unwinds the parser, and never leaves this folder. */
export class Mistake extends Error {
  readonly detail: string;
  readonly offset: number;

  /** `message` is Terraform's, word for word. */
  constructor(message: string, detail: string, offset: number) {
    super(message);
    this.detail = detail;
    this.offset = offset;
  }
}
