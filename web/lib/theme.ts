import { computed, effect, signal } from '@preact/signals-react';
import { isEmergencyMode, mediaSignal, storedChoice } from './preferences.ts';
import { applyTheme, THEME_CHOICES, type ThemeChoice, wantedTheme } from './theme-rules.ts';

export const THEME_LABELS: Record<ThemeChoice, string> = {
  system: 'System',
  light: 'Light',
  dark: 'Dark',
  'high-contrast': 'High contrast',
  soc: 'SOC',
};

const systemIsDark = mediaSignal('(prefers-color-scheme: dark)');
const systemWantsContrast = mediaSignal('(prefers-contrast: more)');
const plainTheme = computed(() => (systemIsDark.value ? 'dark' : 'light'));

export const themeChoice = storedChoice('theme', THEME_CHOICES);
const choiceBeforeContrast = storedChoice('theme_before_contrast', ['system', 'light', 'dark', 'soc']);

export const isWallShown = signal(location.pathname === '/wall');

const wanted = computed(() =>
  wantedTheme(themeChoice.value, { isDark: systemIsDark.value, wantsContrast: systemWantsContrast.value }),
);
const isSocForced = computed(() => isEmergencyMode.value || isWallShown.value);

export const isHighContrast = computed(() => wanted.value === 'high-contrast');
export const isDark = computed(
  () => isSocForced.value || (isHighContrast.value ? systemIsDark.value : wanted.value !== 'light'),
);

export function toggleHighContrast(): void {
  const [current, before] = [themeChoice.value, choiceBeforeContrast.value];
  if (isHighContrast.value) {
    themeChoice.value = before === 'system' && systemWantsContrast.value ? plainTheme.value : before;
  } else if (current !== 'high-contrast') {
    choiceBeforeContrast.value = current;
    themeChoice.value = 'high-contrast';
  }
}

effect(() => applyTheme(wanted.value, isSocForced.value));
