import { decodeText } from './decode.ts';
import { messageOf, Problem } from './errors.ts';

/** The text of an uploaded file, or a Problem that says how to save a workbook or other binary file as text. */
export function readTextFile(bytes: Uint8Array): string {
  const startsWith = (...magic: number[]): boolean => magic.every((byte, i) => bytes[i] === byte);
  if (startsWith(0x50, 0x4b, 0x03, 0x04) || startsWith(0xd0, 0xcf, 0x11, 0xe0)) {
    throw new Problem(
      'invalid',
      'This is a workbook or an archive. Save the sheet as CSV, or unpack the archive, and upload that.',
    );
  }
  const text = decodeText(bytes).replace(/^\ufeff+/, '');
  if (text.includes('\0'))
    throw new Problem('invalid', 'This is not a text file. Save it as CSV or other plain text, and upload that.');
  if (!text.trim()) throw new Problem('invalid', 'The file is empty.');
  return text;
}

export function parseJsonFile(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Problem('invalid', `The file is not valid JSON: ${messageOf(error)}`);
  }
}
