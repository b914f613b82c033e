import type { ReportResource } from '../../model/report';
import { compareText } from '../../model/util/collections';

type Named = Pick<ReportResource, 'id' | 'kind' | 'namespace' | 'name'>;

export function compareResources(left: Named, right: Named): number {
  return (
    compareText(left.namespace ?? '', right.namespace ?? '') ||
    compareText(left.kind, right.kind) ||
    compareText(left.name, right.name) ||
    compareText(left.id, right.id)
  );
}
