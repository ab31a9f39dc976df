import { refang } from '#core/indicators/defang.ts';

export const MIN_QUERY_LENGTH = 2;
export const MAX_QUERY_LENGTH = 200;
export const MAX_SUGGESTIONS = 10;
const MAX_TERMS = 12;

/** A word, a run such as `CVE-2021-44228`, or a quoted phrase. A result must hold every term. */
export interface SearchTerm {
  text: string;
  /** It also matches the start of a longer word. */
  partial: boolean;
}

const HAS_WORD = /[\p{L}\p{N}]/u;

/** Any text is a valid query: an unpaired quote is ignored, and no word is an operator. */
export function parseQuery(query: string): SearchTerm[] {
  const parts = refang(query.slice(0, MAX_QUERY_LENGTH)).matchAll(/["“]([^"“”]+)["”]|[^\s"“”]+/g);
  const terms = Array.from(parts, ([word, phrase]) => {
    const text = phrase?.trim() ?? word.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}+#]+$/gu, '');
    // CVE-2021-4422 is another flaw than CVE-2021-44228, and 192.0.2.1 another host than 192.0.2.10.
    const isWholeId = /^CVE-\d{4}-\d{4,}$|^[\d.]+$/i.test(text);
    return { text, partial: phrase === undefined && text.length > 3 && !isWholeId && !/[+#&]/.test(text) };
  }).filter(({ text }) => HAS_WORD.test(text));
  // "of" and "in" narrow nothing; "F5" and "AI" do.
  const telling = terms.filter(({ text }) => !/^[a-z]{1,2}$/.test(text));
  return (telling.length > 0 ? telling : terms).slice(0, MAX_TERMS);
}

const SYMBOL_NAME = /(c)(\+\+|#)/gi;

/** SQLite's tokenizer would cut `C++` and `C#` down to `C`. The view `items_text` spells them the same way. */
function indexableText(text: string): string {
  if (!text.includes('++') && !text.includes('#')) return text;
  return text.replace(SYMBOL_NAME, (_, letter, symbol) => `${letter}${symbol === '#' ? 'sharp' : 'plusplus'}`);
}

/** The term in FTS5's query language: quoted, so that nothing in it is an operator. */
export function ftsPhrase({ text, partial }: SearchTerm): string {
  return `"${indexableText(text).replace(/["\p{Cc}]/gu, ' ')}"${partial ? '*' : ''}`;
}
