/** A failure that the user can mend. Its message is one line and safe to print. */
export class UserError extends Error {}

/** The `code` of a system error, such as ENOENT. Unlike a message, it never quotes content. */
export function errorCode(error: unknown): string | null {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : null;
}
