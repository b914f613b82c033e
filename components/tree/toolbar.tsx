import type { ReactNode } from 'react';
import { FilterControls } from '@/components/filters/filter-controls';
import { useViewState } from '@/components/hooks/use-view-state';
import { FoldButton } from '@/components/ui/fold-button';
import { Segmented } from '@/components/ui/segmented';
import type { SelectOption } from '@/components/ui/select';

const LAYOUTS: SelectOption[] = [
  ['', 'Tree'],
  ['table', 'Table'],
];

export function Toolbar(): ReactNode {
  const [{ layout }] = useViewState();
  return (
    <div role="search" className="toolbar">
      <Segmented label="Layout" name="layout" options={LAYOUTS} />
      <FoldButton isDisabled={layout === 'table'} />
      <FilterControls />
    </div>
  );
}
