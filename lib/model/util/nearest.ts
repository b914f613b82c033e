import { distance } from 'fastest-levenshtein';

const MAX_NAME_LENGTH = 200;

/** The candidate that `name` could be a misspelling of, if any is close enough. */
export function nearestName(name: string, candidates: Iterable<string>): string | undefined {
  if (name.length > MAX_NAME_LENGTH) return undefined;
  let nearest: string | undefined;
  let least = Math.max(2, Math.floor(name.length / 3)) + 1;
  for (const candidate of candidates) {
    const edits = distance(name.toLowerCase(), candidate.toLowerCase());
    if (edits < least) [nearest, least] = [candidate, edits];
  }
  return nearest;
}

/** Letter case, one letter, or two letters swapped. */
export function isSlipOf(name: string, meant: string): boolean {
  const [typed, right] = [name.toLowerCase(), meant.toLowerCase()];
  const letters = (word: string): string => [...word].sort().join('');
  return distance(typed, right) <= (letters(typed) === letters(right) ? 2 : 1);
}

export function didYouMean(name: string | undefined): string {
  return name === undefined ? '' : ` Did you mean ${name}?`;
}
