import { z } from 'zod';
import { kindChangelog, kindComparison } from '../../catalogue/changelog/kind-log';
import { findSubject, findVersion, findVersionPair } from '../../catalogue/changelog/lookup';
import { usageOf } from '../../engine/usage';
import { kindKey } from '../../catalogue/format';
import type { Kind } from '../../catalogue/kind';
import { loadArmChangelog } from '../../catalogue/load-arm';
import { UserError } from '../../model/util/user-error';
import { kindsPage } from '../../view/kinds';
import { pageOf } from '../../view/paging';
import type { ArmPage } from '../../view/types';
import type { Moment } from '../revision';
import { nodeOf } from '../../view/tree';
import { paging, scope, text } from './parameters';
import { blaming, Refusal, view } from './route';

const GAPS_SHOWN = 20;

function kindNamed(name = '', { catalogue }: Moment): Kind {
  return blaming('kind', () => {
    const subject = findSubject(name, catalogue);
    if (subject.type === 'arm') throw new UserError('name a kind, not an ARM type');
    return subject.kind;
  });
}

export const kinds = view(z.strictObject({ ...scope, ...paging, q: text }), (query, moment) =>
  kindsPage(moment.furthest().tree, query),
);

export const changelog = view(z.strictObject({ ...scope, kind: text }), (query, moment) => {
  const { inventories, catalogue } = moment;
  const kind = kindNamed(query.kind, moment);
  const usage = usageOf(kind, inventories, catalogue);
  return kindChangelog(kind, catalogue, { ...usage, gaps: usage.gaps.slice(0, GAPS_SHOWN) });
});

export const comparison = view(
  z.strictObject({ ...scope, kind: text, from: text, to: text, resource: text }),
  (query, moment) => {
    const kind = kindNamed(query.kind, moment);
    if (query.from) blaming('from', () => findVersion(kind, query.from ?? ''));
    const pair = blaming('to', () => findVersionPair(kind, query));
    const resource = nodeOf(moment.furthest().tree, query.resource)?.resource;
    if (query.resource && (!resource || kindKey(resource) !== kindKey(kind)))
      throw new Refusal(404, 'resource: no such resource of this kind');
    const { id, name, namespace } = resource ?? {};
    return {
      ...kindComparison(kind, moment.catalogue, { ...pair, document: resource?.document }),
      resource: resource ? { id, kind: kind.kind, name, namespace } : null,
    };
  },
);

export const arm = view(
  z.strictObject({ ...scope, ...paging, type: text }),
  (query, { catalogue }): ArmPage => {
    const { entries, ...log } = blaming('type', () => {
      const subject = findSubject(query.type ?? '', catalogue);
      if (subject.type === 'kind') throw new UserError('name an ARM type, not a kind');
      return loadArmChangelog(subject.name, catalogue);
    });
    return { ...log, ...pageOf(entries, query, (entry) => entry) };
  },
);
