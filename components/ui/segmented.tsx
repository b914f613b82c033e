import type { ReactNode } from 'react';
import { useViewState } from '@/components/hooks/use-view-state';
import type { SelectOption } from './select';

interface Props {
  label: string;
  /** Its name in the address. */
  name: 'only' | 'tab' | 'group' | 'layout';
  options: SelectOption[];
}

export function Segmented({ label, name, options }: Props): ReactNode {
  const [view, updateView] = useViewState();
  return (
    <div
      role="group"
      aria-label={label}
      className="flex min-h-8 max-w-full shrink-0 flex-wrap rounded-md border bg-raised p-0.5"
    >
      {options.map(([option, text]) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === view[name]}
          onClick={() => updateView({ [name]: option, offset: '' })}
          className="h-6.5 rounded px-2 sm:px-2.5 whitespace-nowrap text-muted hover:text-ink aria-pressed:bg-page aria-pressed:font-medium aria-pressed:text-ink aria-pressed:ring aria-pressed:ring-line"
        >
          {text}
        </button>
      ))}
    </div>
  );
}
