import { messageOf } from '#core/common/errors.ts';

/** How every command fails: with the cause, and no stack. */
export function exitWith(error: unknown): never {
  console.error(messageOf(error));
  process.exit(1);
}
