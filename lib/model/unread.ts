import type { GroupKind } from '../catalogue/format';
import type { UnreadKind } from './inventory';

/** Whether an object of this kind could be in this namespace without having been read. */
export function isUnread(
  { group, kind }: GroupKind,
  namespace: string | null,
  unread: UnreadKind[],
): boolean {
  return unread.some(
    (each) => each.group === group && each.kind === kind && (each.namespace ?? namespace) === namespace,
  );
}
