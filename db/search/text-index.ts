import { type SQL, sql } from 'drizzle-orm';
import { ftsPhrase, type SearchTerm } from '#core/search/query.ts';
import { jsonRows } from '#db/store.ts';

export type TextIndex = 'items_fts' | 'private_items_fts' | 'vulnerabilities_fts';

/** A partial word with more endings than this is left to FTS5's own prefix search. */
const MAX_ENDINGS = sql.raw('16');

/** The term as the index spells it, if the tokenizer surely leaves it one word. */
const plainWord = ({ text }: SearchTerm): string | null => (/^[a-z\d]+$/i.test(text) ? text.toLowerCase() : null);

/**
 * A query for the FTS5 expression of the longer words that begin with `word`. FTS5 answers `word*` by first merging
 * every match, however few are wanted. Whole words joined by OR are read only as far as needed.
 */
function longerWords(index: TextIndex, word: SQL): SQL {
  const after = (previous: SQL): SQL => sql`(select term from ${sql.raw(index)}_words
    where term >= ${previous} || char(1) and term <= ${word} || char(0x10ffff) limit 1)`;
  return sql`(with recursive longer (found) as (
      select ${after(word)} union all select ${after(sql`found`)} from longer where found is not null limit ${MAX_ENDINGS} + 1)
    select iif(count(found) > ${MAX_ENDINGS}, '"' || ${word} || '"*', '"' || coalesce(group_concat(found, '" OR "'), '') || '"')
    from longer)`;
}

/** The condition that a row of the index holds every term, in this column if one is named. No terms match nothing. */
export function holdsTerms(index: TextIndex, terms: SearchTerm[], column?: string): SQL {
  if (terms.length === 0) return sql`false`;
  const spelled = terms.map((term) => ({ phrase: ftsPhrase(term), word: term.partial ? plainWord(term) : null }));
  const word = sql`(wanted.value ->> 'word')`;
  return sql`${sql.raw(index)} match (select ${column ? `${column}: ` : ''} || '(' || group_concat(
      iif(${word} is null, wanted.value ->> 'phrase', '("' || ${word} || '" OR ' || ${longerWords(index, word)} || ')'),
      ' AND ') || ')' from ${jsonRows(spelled)} as wanted)`;
}

/** The number of rows that hold every term. For one word the index knows it, apart from rows with only a longer form. */
export function numberHolding(index: TextIndex, terms: SearchTerm[]): SQL {
  const matches = (condition: SQL): SQL => sql`(select count(*) from ${sql.raw(index)} where ${condition})`;
  const [term, ...others] = terms;
  const word = term && others.length === 0 && plainWord(term);
  if (!word) return matches(holdsTerms(index, terms));
  const whole = sql`coalesce((select doc from ${sql.raw(index)}_counts where term = ${word}), 0)`;
  if (!term.partial) return whole;
  const onlyLonger = sql`${sql.raw(index)} match '(' || ${longerWords(index, sql`${word}`)} || ${`) NOT "${word}"`}`;
  return sql`(${whole} + ${matches(onlyLonger)})`;
}
