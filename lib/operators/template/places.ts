import { formatPath } from '../../model/util/field-path';
import type { ApiUse, Body, Details, KeyRead } from './details';
import { expressionOf } from './safe-form';

/** A spot in a field. `path` goes into a finding's id, so it says what is written there, and not on which line. */
export interface Place {
  path: string;
  at: Body['at'];
  line: number | null;
}

function place(at: Body['at'], what: string, line: number | null): Place {
  return { path: line === null ? formatPath(at) : formatPath([...at, what]), at, line };
}

export function placeOfRead({ at }: Body, read: KeyRead): Place {
  return place(at, read.path ? `.${read.path.join('.')}` : expressionOf(read), read.line);
}

export function placeOfUse({ at, line, group, version, kind }: ApiUse): Place {
  return place(at, [group, version, ...(kind ? [kind] : [])].join('/'), line);
}

export function placeOfOrphan({ at, orphanLine }: Body): Place {
  return place(at, 'deletion-policy: Orphan', orphanLine);
}

/** `line 7 of spec.gotemplate`. */
export function describePlace({ at, line }: Pick<Place, 'at' | 'line'>): string {
  return `${line === null ? '' : `line ${line} of `}${formatPath(at)}`;
}

export function placesIn(details: Details | undefined): Place[] {
  if (!details || details.type === 'listed') return [];
  const bodies = details.type === 'template' ? details.bodies : [];
  return [
    ...details.apiUses.map(placeOfUse),
    ...bodies.flatMap((body) => [placeOfOrphan(body), ...body.reads.map((read) => placeOfRead(body, read))]),
  ];
}
