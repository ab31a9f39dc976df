import { Problem } from '#core/common/errors.ts';
import { sha256 } from '#core/common/hash.ts';
import { plural } from '#core/common/text.ts';
import { readInventoryFile } from '#core/inventory/import.ts';
import type { ImportReport } from '#core/inventory/shapes.ts';
import type { Context } from '#cron/context.ts';
import { runReactions } from '#cron/jobs/reactions.ts';
import { runJobAndWait } from '#cron/jobs/runner.ts';
import { assessmentJob } from '#cron/vulnerabilities/assessment.ts';
import { applyImport, planImport } from '#db/inventory/save.ts';
import { keepOriginal } from '#db/records/originals.ts';
import { isMatching } from '#db/vulnerabilities/queue.ts';

const ERRORS_REPORTED = 100;
const ERRORS_IN_MESSAGE = 10;
const SAMPLE_ROWS = 5;
/** Alerts for more CVEs than this take seconds to raise, so they wait for the next tick. */
const CVES_ALERTED_AT_ONCE = 1000;

/** Matches a changed inventory before the answer goes out. What does not fit is left to the next tick. */
export async function matchNow(context: Context): Promise<void> {
  const outcome = await runJobAndWait(context, assessmentJob).catch((failure: unknown) => {
    // The change is stored, so a job that is still busy must not make it look refused.
    if (!(failure instanceof Problem)) throw failure;
    return null;
  });
  if ((outcome?.count ?? 0) <= CVES_ALERTED_AT_ONCE) await runReactions(context);
}

export async function importInventory(
  context: Context,
  file: Uint8Array,
  { preview, replace }: { preview: boolean; replace: boolean },
): Promise<ImportReport> {
  const { store } = context;
  const { assets, errors, ...read } = readInventoryFile(file);
  const plan = await planImport(store, assets, replace);
  if (!preview) {
    if (errors.length > 0) {
      throw new Problem(
        'invalid',
        `Nothing was imported: ${plural(errors.length, 'row')} could not be read. ${errors.slice(0, ERRORS_IN_MESSAGE).join(' ')}`,
      );
    }
    await keepOriginal(store, 'inventories', await sha256(file), file, context.clock());
    await applyImport(store, plan, plan.isFirst, context.clock());
    await matchNow(context);
  }
  return {
    ...read,
    preview,
    added: plan.added.length,
    updated: plan.updated.length,
    unchanged: assets.length - plan.added.length - plan.updated.length,
    removed: plan.removedIds.length,
    errorCount: errors.length,
    errors: errors.slice(0, ERRORS_REPORTED),
    sample: assets.slice(0, SAMPLE_ROWS),
    isMatching: !preview && (await isMatching(store)),
  };
}
