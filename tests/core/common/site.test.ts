import { expect, test } from 'vitest';
import { siteOrigin } from '#core/common/site.ts';

test.each([
  ['https://soc.example.org/', 'https://soc.example.org'],
  [' soc.example.org\n', 'https://soc.example.org'],
  ['http://localhost:8787/dashboard', 'http://localhost:8787'],
  ['not an address', 'https://seen.example.org'],
  [undefined, 'https://seen.example.org'],
])('with PUBLIC_URL %j, links start with %s', (setting, origin) => {
  expect(siteOrigin(setting, 'https://seen.example.org')).toBe(origin);
});
