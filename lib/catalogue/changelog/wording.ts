import type { ReleaseSpan } from '../../model/release';
import type { Difference, FieldDifference, LimitValue, PropertyDifference } from './types';

/** Sets off a name or a value from the words around it. */
type Quote = (words: string) => string;

/** All that is kept of an unchecked keyword. */
const DIGEST = /^sha256:/;

function listed(values: NonNullable<LimitValue>, quote: Quote): string {
  return [values]
    .flat()
    .map((value) => quote(value === '' ? '""' : String(value)))
    .join(', ');
}

function describeLimit({ limit, from, to }: Difference & { change: 'limit' }, quote: Quote): string {
  if ([from, to].some((value) => value === true || DIGEST.test(String(value))))
    return to === null ? `no longer has ${limit}` : `${from === null ? 'now has' : 'changes its'} ${limit}`;
  if (to === null) return limit === 'enum' ? 'now takes any value' : `no longer has a ${limit}`;
  if (from !== null) return `${limit} ${listed(from, quote)} becomes ${listed(to, quote)}`;
  return `${limit === 'enum' ? 'now takes only' : `now has ${limit}`} ${listed(to, quote)}`;
}

export function describe(difference: FieldDifference | PropertyDifference, quote: Quote = String): string {
  switch (difference.change) {
    case 'added':
      return `added (${difference.type}${difference.isRequired ? ', required' : ''})`;
    case 'removed':
      return `removed (${difference.type})`;
    case 'retyped':
      return `${quote(difference.from)} becomes ${quote(difference.to)}`;
    case 'values':
      return Object.entries({ loses: difference.removed, gains: difference.added })
        .filter(([, values]) => values.length > 0)
        .map(([verb, values]) => `${verb} ${listed(values, quote)}`)
        .join('; ');
    case 'limit':
      return describeLimit(difference, quote);
    default:
      return `now ${difference.change}`;
  }
}

export function describeSpan({ from, until }: ReleaseSpan): string {
  return until === null ? `since ${from}` : `from ${from}, removed in ${until}`;
}
