import type { ReactNode } from 'react';
import { toast } from '#web/lib/announce.ts';
import { isEmergencyMode } from '#web/lib/preferences.ts';
import { useValue } from '#web/lib/signals.ts';
import { THEME_LABELS, themeChoice } from '#web/lib/theme.ts';
import type { ThemeChoice } from '#web/lib/theme-rules.ts';
import { Select } from '#web/ui/form.tsx';

function choose(choice: ThemeChoice): void {
  themeChoice.value = choice;
  if (isEmergencyMode.value) toast('Saved. The SOC theme stays until emergency mode ends.');
}

export function ThemeSelect(): ReactNode {
  return <Select label="Themes" options={THEME_LABELS} value={useValue(themeChoice)} onChange={choose} />;
}
