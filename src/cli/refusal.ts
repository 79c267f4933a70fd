/** A wrong call, or input that cannot be used. The command prints its message and exits with 2. */
export class Refusal extends Error {}
