import { type ComponentType, lazy } from 'react';
import { checkRelease } from '#web/lib/release.ts';

/** After a deploy, the files of this tab's release are gone from the server: the tab then moves to the new one. */
async function recover(error: unknown): Promise<never> {
  if (!(await checkRelease())) throw error;
  location.reload();
  // Time for the reload to replace the page. If the user declines it to keep a draft, the error shows.
  await new Promise((resolve) => setTimeout(resolve, 10_000));
  throw error;
}

/** A named export, loaded when it is first shown. */
export function lazyExport<Name extends string, Props = object>(
  load: () => Promise<Record<NoInfer<Name>, ComponentType<Props>>>,
  name: Name,
): ComponentType<Props> {
  return lazy<ComponentType<Props>>(async () => ({ default: (await load().catch(recover))[name] }));
}
