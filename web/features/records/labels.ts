import { CATEGORIES, CATEGORY_IDS, KIND_IDS, KINDS, type KindId } from '#core/records/categories.ts';
import { withParams } from '#web/lib/api.ts';
import { labelled } from '#web/lib/options.ts';

export const KIND_OPTIONS = labelled(KIND_IDS, (id) => KINDS[id].name);

export const CATEGORY_OPTIONS = labelled(CATEGORY_IDS, (id) => CATEGORIES[id].name);

export const recordHref = (kind: KindId, id: string): string => withParams('/records/find', { kind, id });
