import type { Resource } from './resource';
import { groupBy, memoize } from './util/collections';

/** The file itself, then each folder above it. */
function placesOf({ location }: Resource): string[] {
  const segments = location?.file.split('/') ?? [];
  return [...segments.map((_, index) => segments.slice(0, segments.length - index).join('/')), ''];
}

/** Where overlays repeat a key, the file nearest to the one that asks wins. */
export function indexNearest(
  resources: Resource[],
  keyOfResource: (resource: Resource) => string,
): (key: string, asking: Resource) => Resource | undefined {
  const byKey = groupBy(resources, keyOfResource);
  // Reversed, so that the first in each place is the one that stays.
  const byPlace = memoize(
    (namesakes: Resource[]) =>
      new Map(namesakes.toReversed().flatMap((each) => placesOf(each).map((place) => [place, each]))),
  );
  return (key, asking) => {
    const namesakes = byKey.get(key);
    if (!namesakes || namesakes.length === 1) return namesakes?.[0];
    return placesOf(asking)
      .map((place) => byPlace(namesakes).get(place))
      .find(Boolean);
  };
}
