/** A wrong call, an unreadable file or an unusable environment. Its message is written for the user, with no stack. */
export class UserError extends Error {
  override name = 'UserError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
