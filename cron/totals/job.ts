import type { Job } from '#cron/jobs/job.ts';
import { moveIndicatorClock } from '#db/indicators/totals.ts';
import { moveItemWindows } from '#db/items/totals.ts';
import { commit } from '#db/store.ts';

export const totalsJob: Job = {
  name: 'totals',
  description: 'Keeps the running totals of time ranges and live indicators near the clock, so that counting is quick',
  everyMinutes: 1,
  async run({ store }, now) {
    await commit(store, [moveItemWindows(store, now), ...moveIndicatorClock(now)]);
    return { count: 0 };
  },
};
