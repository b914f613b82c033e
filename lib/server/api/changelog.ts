import * as z from 'zod';
import type { Catalogue } from '../../catalogue/catalogue';
import { kindChangelog, kindComparison } from '../../catalogue/changelog/kind-log';
import { findSubject, findVersion, findVersionPair } from '../../catalogue/changelog/lookup';
import type { Kind } from '../../catalogue/kind';
import { loadArmChangelog } from '../../catalogue/load-arm';
import { usageOf } from '../../engine/usage';
import { kindKey } from '../../model/group-kind';
import { UserError } from '../../model/util/user-error';
import { kindsPage } from '../../view/catalogue';
import { pageOf } from '../../view/paging';
import { nodeOf } from '../../view/tree';
import type { ArmPage } from '../../view/types';
import type { Revision } from '../revision';
import { paging, scope, text } from './parameters';
import { blaming, Refusal, view } from './route';

const GAPS_SHOWN = 20;

function kindNamed(name = '', { operators }: Revision): { kind: Kind; catalogue: Catalogue } {
  return blaming('kind', () => {
    const subject = findSubject(name, operators);
    if (subject.type === 'arm') throw new UserError('name a kind, not an ARM type');
    return subject;
  });
}

export const kinds = view(z.strictObject({ ...scope, ...paging, q: text }), (query, current) =>
  kindsPage(current.furthest().tree, query),
);

export const changelog = view(z.strictObject({ ...scope, kind: text }), (query, current) => {
  const { kind, catalogue } = kindNamed(query.kind, current);
  const usage = usageOf(kind, current.inventories, catalogue);
  return kindChangelog(kind, catalogue, { ...usage, gaps: usage.gaps.slice(0, GAPS_SHOWN) });
});

export const comparison = view(
  z.strictObject({ ...scope, kind: text, from: text, to: text, resource: text }),
  (query, current) => {
    const { kind, catalogue } = kindNamed(query.kind, current);
    if (query.from) blaming('from', () => findVersion(kind, query.from ?? ''));
    const pair = blaming('to', () => findVersionPair(kind, query));
    const resource = nodeOf(current.furthest().tree, query.resource)?.resource;
    if (query.resource && (!resource || kindKey(resource) !== kindKey(kind)))
      throw new Refusal(404, 'resource: no such resource of this kind');
    const { id, name, namespace } = resource ?? {};
    return {
      ...kindComparison(kind, catalogue, { ...pair, document: resource?.document }),
      resource: resource ? { id, kind: kind.kind, name, namespace } : null,
    };
  },
);

export const arm = view(
  z.strictObject({ ...scope, ...paging, type: text }),
  (query, { operators }): ArmPage => {
    const { entries, ...log } = blaming('type', () => {
      const subject = findSubject(query.type ?? '', operators);
      if (subject.type === 'kind') throw new UserError('name an ARM type, not a kind');
      return loadArmChangelog(subject.name, subject.catalogue);
    });
    return { ...log, ...pageOf(entries, query) };
  },
);
