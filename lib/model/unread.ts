import type { GroupKind } from './group-kind';
import type { Gap, UnreadKind } from './inventory';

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

export function forbiddenKindGap(subject: string, namespace: string | null): Gap {
  const message =
    namespace === null
      ? 'Listing is forbidden across the cluster. Grant list, or name your namespaces with -n.'
      : `Listing is forbidden in namespace ${namespace}. Grant list there.`;
  return { reason: 'forbidden', subject, message };
}
