import type { Severity } from '#core/common/severity.ts';
import { DAY, startOfDay } from '#core/common/time.ts';
import type { ItemDraft } from '#core/feeds/draft.ts';
import type { KevEntry, KevRecord, PriorityPoint } from './shapes.ts';

const MAJOR_VENDORS = [
  'Adobe',
  'Apple',
  'Cisco',
  'Citrix',
  'Fortinet',
  'Google',
  'Ivanti',
  'Microsoft',
  'Oracle',
  'Palo Alto Networks',
  'VMware',
];
const FEDERAL_PRIORITY = 8;

/** The first three make an entry CRITICAL. */
const CATEGORIES: [name: string, pattern: RegExp][] = [
  [
    'Remote Code Execution',
    /remote code execution|\bRCE\b|remote(?:ly)? execut\w+ (?:of )?(?:arbitrary )?code|execute (?:arbitrary )?code remotely|remote[^.]{0,60} to execute (?:arbitrary )?code/i,
  ],
  ['Authentication Bypass', /authentication bypass|bypass(?:es|ing)? authentication/i],
  [
    'Privilege Escalation',
    /privilege escalation|(?:escalation|elevation) of privilege|(?:escalate|elevate) privileges/i,
  ],
  ['Injection', /injection|deserialization/i],
  ['Memory Corruption', /overflow|use-after-free|out-of-bounds|memory corruption|type confusion/i],
  ['Path Traversal', /traversal/i],
  ['Cross-Site Scripting', /cross-site scripting/i],
  ['Information Disclosure', /information disclosure/i],
  ['Denial of Service', /denial.of.service/i],
];
const CRITICAL_CATEGORIES = 3;

function categoryIndex(entry: KevEntry): number {
  const text = `${entry.vulnerabilityName}. ${entry.shortDescription}`;
  return CATEGORIES.findIndex(([, pattern]) => pattern.test(text));
}

export function hasRansomwareUse(entry: KevEntry): boolean {
  return entry.knownRansomwareCampaignUse.trim().toLowerCase() === 'known';
}

export function kevSeverity(entry: KevEntry): Severity {
  const category = categoryIndex(entry);
  return hasRansomwareUse(entry) || (category >= 0 && category < CRITICAL_CATEGORIES) ? 'CRITICAL' : 'HIGH';
}

function priorityPoints(entry: KevEntry, now: number): PriorityPoint[] {
  const daysUntil = (day: string): number => (Date.parse(day) - startOfDay(now)) / DAY;
  const due = daysUntil(entry.dueDate);
  const rules: [applies: boolean, points: number, reason: string][] = [
    [true, 5, 'Known to be exploited'],
    [daysUntil(entry.dateAdded) >= -30, 3, 'Added to KEV within 30 days'],
    [MAJOR_VENDORS.includes(entry.vendorProject.trim()), 2, 'Major vendor'],
    [hasRansomwareUse(entry), 3, 'Used in ransomware campaigns'],
    [due <= 14, 2, due < 0 ? 'Past its due date' : 'Due within 14 days'],
  ];
  return rules.filter(([applies]) => applies).map(([, points, reason]) => ({ points, reason }));
}

/** Priority follows the calendar, so it is worked out on reading and never stored. */
export function processKevEntry(entry: KevEntry, now: number): KevRecord {
  const priorityReasons = priorityPoints(entry, now);
  const priority = Math.min(
    10,
    priorityReasons.reduce((sum, { points }) => sum + points, 0),
  );
  return {
    ...entry,
    priority,
    priorityReasons,
    federalPriority: priority >= FEDERAL_PRIORITY,
    ransomwareUse: hasRansomwareUse(entry),
    cisaCategory: CATEGORIES[categoryIndex(entry)]?.[0] ?? 'Other',
    severity: kevSeverity(entry),
  };
}

/** The entry as a feed item. Its severity and due date come from the link to its CVE. */
export function kevDraft(entry: KevEntry): ItemDraft {
  return {
    key: entry.cveID,
    title: entry.vulnerabilityName,
    link: `https://nvd.nist.gov/vuln/detail/${entry.cveID}`,
    summary: entry.shortDescription,
    // What being listed means is put into words, for topics and search.
    text: `${entry.cveID} ${entry.vendorProject} ${entry.product}. Known exploited${hasRansomwareUse(entry) ? ', and used by ransomware' : ''}. ${entry.shortDescription}`,
    publishedAt: Date.parse(entry.dateAdded),
    cves: [entry.cveID],
    severity: null,
  };
}
