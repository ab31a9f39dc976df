import { type SQL, sql } from 'drizzle-orm';

const sumOf = (facet: 'cvss' | 'epss' | 'vendor', condition: SQL): SQL =>
  sql`(select coalesce(sum(total), 0) from vulnerability_totals where facet = ${facet} and ${condition})`;

export const numberFromCvss = (score: number): SQL => sumOf('cvss', sql`value >= ${score}`);

export const numberOfVendor = (key: string): SQL => sumOf('vendor', sql`value = ${key}`);

/** Whole hundredths come from their totals, less the CVEs of the first one that fall short. */
export function numberFromEpss(score: number): SQL {
  const hundredth = Math.trunc(score * 100);
  return sql`${sumOf('epss', sql`value >= ${hundredth}`)} - (select count(*) from vulnerabilities
    where epss_sort >= ${hundredth / 100 - 1e-9} and epss_sort < ${score} and cast(epss_sort * 100 as integer) = ${hundredth})`;
}
