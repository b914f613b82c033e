import type { ReactNode } from 'react';

export type SelectOption = [value: string, label: string];

interface Props {
  label: string;
  value: string;
  options: SelectOption[];
  onChange: (value: string) => void;
  className?: string;
}

export function Select({ label, value, options, onChange, className = '' }: Props): ReactNode {
  // A shared link can name a value that these resources lack; hiding it would hide why the tree is empty.
  const shown: SelectOption[] = options.some(([known]) => known === value)
    ? options
    : [...options, [value, value]];
  return (
    <select
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.target.value)}
      className={`control inline-block truncate ${className}`}
    >
      {shown.map(([optionValue, text]) => (
        <option key={optionValue} value={optionValue}>
          {text}
        </option>
      ))}
    </select>
  );
}
