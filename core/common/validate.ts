import type { z } from 'zod';
import { Problem } from './errors.ts';
import { truncate } from './text.ts';

/** The input as the schema reads it, or a 400 that names each bad field. */
export function validate<T>(schema: z.ZodType<T>, input: unknown, whole: string): T {
  const result = schema.safeParse(input, { error: (issue) => (issue.input === undefined ? 'Required' : undefined) });
  if (result.success) return result.data;
  const sentences = result.error.issues
    .slice(0, 5)
    .map((issue) => truncate(`${issue.path.join('.') || whole}: ${issue.message}`, 300));
  throw new Problem('invalid', sentences.map((sentence) => sentence.replace(/\.?$/, '.')).join(' '));
}
