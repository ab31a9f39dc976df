import { Problem } from '#core/common/errors.ts';
import { isRecord, unique } from '#core/common/lists.ts';
import { oneLine, truncate } from '#core/common/text.ts';
import { parseJsonDocument } from '#core/feeds/document.ts';

const MAX_TAGS = 20;

/** One line of text from a string or a number; null for anything else, and for nothing. */
export function textOf(value: unknown): string | null {
  if (typeof value !== 'string' && typeof value !== 'number') return null;
  return oneLine(String(value)) || null;
}

/** Indicator services give times in UTC, mostly without saying so; MISP gives Unix seconds. */
export function instantOf(value: unknown): number | null {
  const text = textOf(value) ?? '';
  if (/^\d{9,10}$/.test(text)) return Number(text) * 1000;
  const [, day, time, zone] = /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+))? ?(?:UTC|(Z|[+-]\d\d:?\d\d))?$/.exec(text) ?? [];
  const instant = day ? Date.parse(`${day}T${time ?? '00:00'}${zone ?? 'Z'}`) : Number.NaN;
  return Number.isNaN(instant) ? null : instant;
}

export function percentOf(value: unknown): number | null {
  const percent = Number(textOf(value) ?? Number.NaN);
  return percent >= 0 && percent <= 100 ? Math.round(percent) : null;
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** From an array or a comma-separated string. */
export function tagsOf(value: unknown): string[] {
  const tags = (typeof value === 'string' ? value.split(',') : listOf(value)).flatMap((tag) => textOf(tag) ?? []);
  return unique(tags.filter((tag) => tag !== 'None').map((tag) => truncate(tag, 80))).slice(0, MAX_TAGS);
}

export function refuseWebPage(text: string): void {
  if (/^\s*</.test(text)) throw new Problem('upstream', 'The publisher sent a web page instead of its data.');
}

export function jsonOf(text: string): unknown {
  refuseWebPage(text);
  return parseJsonDocument(text);
}

/** The document's list of records: the document itself, or its field of this name. */
export function rowsOf(document: unknown, field: string): unknown[] {
  if (Array.isArray(document)) return document;
  const { [field]: rows, query_status: status } = isRecord(document) ? document : ({} as Record<string, unknown>);
  // abuse.ch reports both "nothing new" and a refused key with status 200.
  if (status === 'no_result' || status === 'no_results') return [];
  if (status !== undefined && status !== 'ok') {
    throw new Problem(
      'upstream',
      `The service refused the query: ${truncate(textOf(status) ?? 'no reason given', 80)}.`,
    );
  }
  if (!Array.isArray(rows)) throw new Problem('upstream', `The answer has no "${field}" list.`);
  return rows;
}
