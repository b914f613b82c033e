import type { Inventory } from '../../model/inventory';

export type SourcePair = [old: Inventory | null, current: Inventory | null];

function onlyOne<Item>(items: Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** Contexts are named on each machine anew, so the name is only the first of three clues. */
export function pairSources(olds: Inventory[], news: Inventory[]): SourcePair[] {
  const [onlyOld, onlyNew] = [onlyOne(olds), onlyOne(news)];
  if (onlyOld && onlyNew) return [[onlyOld, onlyNew]];

  const unpaired = new Set(news);
  const partners = new Map<Inventory, Inventory>();
  for (const clueOf of [({ name }: Inventory) => name, ({ reader }: Inventory) => reader?.server]) {
    for (const old of olds.filter((source) => !partners.has(source) && clueOf(source) !== undefined)) {
      const partner = onlyOne([...unpaired].filter((source) => clueOf(source) === clueOf(old)));
      if (partner && unpaired.delete(partner)) partners.set(old, partner);
    }
  }
  return [
    ...olds.map((old): SourcePair => [old, partners.get(old) ?? null]),
    ...[...unpaired].map((source): SourcePair => [null, source]),
  ];
}
