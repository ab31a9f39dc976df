import { describe, expect, it } from 'vitest';
import { readAttackBundle } from '#core/actors/attack.ts';
import { parseGalaxy } from '#core/actors/galaxy.ts';
import { mentionFinder } from '#core/actors/mentions.ts';
import { mergeProfiles } from '#core/actors/merge.ts';
import { splitWords } from '#core/common/phrases.ts';
import { deeplyNested } from '#tests/support/hostile.ts';
import { hasRecordings, recording } from '#tests/support/recordings.ts';

const object = (type: string, id: string, name: string, more = {}) => ({
  type,
  id: `${type}--${id}`,
  name,
  external_references: [{ source_name: 'mitre-attack', external_id: id }],
  ...more,
});
const link = (source: string, relation: string, target: string) => ({
  type: 'relationship',
  source_ref: source,
  relationship_type: relation,
  target_ref: target,
});
const bundle = Buffer.from(
  JSON.stringify({
    objects: [
      link('campaign--C1', 'uses', 'attack-pattern--T1566'),
      link('campaign--C1', 'attributed-to', 'intrusion-set--G1'),
      object('intrusion-set', 'G1', 'APT99', {
        aliases: ['APT99', 'Paper Héron'],
        description: '[APT99](https://example.org) spies.(Citation: A)',
      }),
      object('intrusion-set', 'G2', 'Play'),
      object('intrusion-set', 'G3', 'Gone', { revoked: true }),
      object('intrusion-set', 'G4', ''),
      object('campaign', 'C1', 'Operation Example'),
      object('attack-pattern', 'T1566', 'Phishing', { kill_chain_phases: [{ phase_name: 'initial-access' }] }),
    ],
  }),
);
const galaxy = parseGalaxy(
  JSON.stringify({
    values: [
      {
        uuid: 'a',
        value: 'APT 99',
        meta: {
          synonyms: ['Tin Otter', 'Grey Finch'],
          country: 'AQ',
          'attribution-confidence': '50',
          'targeted-sector': ['Oil'],
        },
      },
      { uuid: 'b', value: 'Cardinal', meta: { synonyms: ['Grey Finch', 'Storm-9999', 'Group 5', 'Alibaba'] } },
      { value: 'No UUID' },
    ],
  }),
);
const byteByByte = (bytes: Buffer) => Array.from(bytes, (byte) => Uint8Array.of(byte));
const attack = await readAttackBundle(byteByByte(bundle));
const actors = mergeProfiles([...galaxy.records, ...attack.records]);

describe('catalogues', () => {
  it('make one actor of all its names', () => {
    expect([attack.dropped.length, galaxy.dropped.length]).toEqual([1, 1]);
    expect(actors.map(({ key }) => key)).toEqual(['apt99', 'play', 'cardinal']);
    expect(actors[0]).toMatchObject({
      attackId: 'G1',
      aliases: ['Paper Héron', 'Tin Otter', 'Grey Finch'],
      description: 'APT99 spies.',
      country: 'AQ',
      confidence: 50,
      sectors: ['energy'],
      campaigns: [{ id: 'C1' }],
      techniques: [{ id: 'T1566', tactics: ['initial-access'] }],
    });
    expect(actors[2]).toMatchObject({ country: null, confidence: null });
  });

  it('refuse a bundle that is cut off or no bundle', async () => {
    await expect(readAttackBundle([bundle.subarray(0, -9)])).rejects.toThrow(/cut off/);
    await expect(readAttackBundle([Buffer.from('<html>')])).rejects.toThrow(/not valid JSON/);
    await expect(readAttackBundle([Buffer.from(deeplyNested())])).rejects.toThrow(/nested more than 32 levels/);
    await expect(readAttackBundle([Buffer.from('{}')])).rejects.toThrow(/no ATT&CK groups/);
  });
});

describe('mentions', () => {
  const find = mentionFinder(actors);

  it.each([
    ["APT-99's tools and storm-9999", ['apt99', 'cardinal']],
    ['TinOtter again', ['apt99']],
    ['Grey Finch again', ['apt99']],
    ['Play ransomware hits a city', ['play']],
    ['an actor tracked as Cardinal', ['cardinal']],
    ['APT990 and a tin otter. Tin otter', []],
    ['Apps on Google Play. Ransomware too', []],
    ['Cardinal Health, Alibaba Group and Working Group 5', []],
  ])('in "%s"', (text, keys) => expect(find(splitWords(text))).toEqual(keys));
});

it.skipIf(!hasRecordings)('merges the recorded catalogues', async () => {
  const enterprise = await readAttackBundle([recording('attack/enterprise-attack-assembled.json.gz')]);
  const entries = parseGalaxy(recording('attack/misp-threat-actor.json.gz').toString());
  const merged = mergeProfiles([...enterprise.records, ...entries.records]);
  expect([enterprise.records.length, entries.records.length]).toEqual([172, 1041]);
  expect(merged.filter(({ attackId }) => attackId)).toHaveLength(172);
  expect(merged.filter(({ aliases }) => aliases.includes('Fancy Bear'))).toMatchObject([
    { key: 'apt28', attackId: 'G0007', country: 'RU', sponsor: 'Russian Federation', confidence: 50 },
  ]);
});
