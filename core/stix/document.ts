import { Problem } from '#core/common/errors.ts';
import { isRecord } from '#core/common/lists.ts';
import { plural } from '#core/common/text.ts';
import { parseJsonFile, readTextFile } from '#core/common/uploads.ts';
import { MAX_BUNDLE_DEPTH, MAX_BUNDLE_OBJECTS, MAX_BUNDLE_VALUES } from './limits.ts';

/** An object that has passed validation, or that we built. */
export interface StixObject {
  type: string;
  id: string;
  [property: string]: unknown;
}

/** Measured on the text, because parsing a few megabytes of `[{},{},…` would itself fill the Worker's memory. */
function checkShape(text: string): void {
  let depth = 0;
  let values = 0;
  let inString = false;
  for (let i = 0; i < text.length; i++) {
    const character = text[i];
    if (inString) {
      if (character === '\\') i++;
      else if (character === '"') inString = false;
    } else if (character === '"') {
      inString = true;
    } else if (character === '}' || character === ']') {
      depth--;
    } else if (character === '{' || character === '[' || character === ',') {
      if (character !== ',' && ++depth > MAX_BUNDLE_DEPTH) {
        throw new Problem('invalid', `The JSON is nested more than ${MAX_BUNDLE_DEPTH} levels deep.`);
      }
      if (++values > MAX_BUNDLE_VALUES) {
        throw new Problem('too_large', `The JSON holds more than ${plural(MAX_BUNDLE_VALUES, 'value')}. Split it.`);
      }
    }
  }
}

/** The objects of a bundle, a TAXII envelope or a bare list; null for a single object. */
export function listedObjects(document: unknown): unknown[] | null {
  if (Array.isArray(document)) return document;
  if (!isRecord(document)) return null;
  const isEnvelope = document.type === undefined && document.id === undefined && Array.isArray(document.objects);
  if (document.type !== 'bundle' && !isEnvelope) return null;
  return Array.isArray(document.objects) ? document.objects : [];
}

export function parseDocument(bytes: Uint8Array): unknown {
  const text = readTextFile(bytes);
  checkShape(text);
  const document = parseJsonFile(text);
  if ((listedObjects(document)?.length ?? 0) > MAX_BUNDLE_OBJECTS) {
    throw new Problem('too_large', `The bundle holds more than ${plural(MAX_BUNDLE_OBJECTS, 'object')}. Split it.`);
  }
  return document;
}
