import type { ReactNode } from 'react';
import type { Row } from '@/lib/view/types';

// Where the namespace has no column: beside the name, and on a phone under it.
const WITH_NAMESPACE =
  'after:truncate after:text-xs after:leading-3.5 after:font-normal after:text-muted after:content-[attr(data-namespace)] @6xl:after:hidden';

interface Props {
  row: Row;
  showsNamespace: boolean;
}

export function RowName({ row, showsNamespace }: Props): ReactNode {
  const { name, namespace, standsFor, isMatch, isTerminating } = row;
  return (
    <>
      <span
        data-namespace={namespace}
        className={`flex min-w-0 gap-x-2 leading-4 @max-2xl:flex-col @2xl:items-baseline ${showsNamespace && namespace ? WITH_NAMESPACE : ''}`}
      >
        <span
          title={name}
          className={`truncate ${isMatch && !standsFor ? 'font-medium' : 'text-muted'} ${isTerminating ? 'line-through' : ''}`}
        >
          {standsFor === 'external' ? name.split('/').filter(Boolean).slice(-2).join('/') : name}
        </span>
      </span>
      {isTerminating && <span className="tag bg-warning/10 text-warning">Deleting</span>}
    </>
  );
}
