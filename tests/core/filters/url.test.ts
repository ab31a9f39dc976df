import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { activeGroups, NO_FILTERS } from '#core/filters/state.ts';
import { readUrlState, writeUrlState } from '#core/filters/url.ts';

const read = (query: string) => readUrlState(new URLSearchParams(query));

describe('filters in the address', () => {
  it('reads every parameter', () => {
    const state = read(
      'z=4.5&c=-98.5,39.8&b=1,2,3,4&s=AT%26T&cmp=a,b&f={"agency":["FBI"]}&tf={"severityLevels":["high"],"threatTypes":["Data Breach"],"timeRange":"7d"}',
    );
    expect(state).toEqual({
      zoom: 4.5,
      center: [-98.5, 39.8],
      bounds: [1, 2, 3, 4],
      search: 'AT&T',
      compare: ['a', 'b'],
      legacy: { agency: ['FBI'], role_type: [] },
      filters: { ...NO_FILTERS, severityLevels: ['HIGH'], threatTypes: ['data_breach'], timeRange: '7d' },
    });
    expect(activeGroups(state.filters)).toEqual(['severityLevels', 'threatTypes', 'timeRange']);
  });

  it('ignores what is invalid', () => {
    expect(read('z=near&c=1,&f={"agency"&tf={"sectors":["moon",3],"timeRange":"9y"}')).toEqual(read(''));
  });

  it('removes empty values and keeps parameters that are not its own', () => {
    const params = new URLSearchParams('view=actors&s=x&f={}&tf={"sectors":["energy"]}&cmp=');
    expect(writeUrlState(params, { search: '', filters: NO_FILTERS }).toString()).toBe('view=actors');
  });

  it('reads back what it wrote, whatever the address held', () => {
    fc.assert(
      fc.property(fc.json(), fc.string(), (tf, s) => {
        const state = readUrlState(new URLSearchParams({ tf, f: tf, s, z: s, cmp: s }));
        expect(readUrlState(writeUrlState(new URLSearchParams(), state))).toEqual(state);
      }),
      { seed: 1 },
    );
  });
});
