import type { ReactNode } from 'react';

interface Props {
  /** Shared by the choices of one rail. */
  name: string;
  title?: string;
  isChosen: boolean;
  onChoose: () => void;
  onEnter?: () => void;
  children: ReactNode;
}

/** A line in a list at the side of a page. It is a radio button, so that the whole list is one stop for Tab. */
export function RailChoice({ name, title, isChosen, onChoose, onEnter, children }: Props): ReactNode {
  return (
    <label
      title={title}
      className="relative flex h-7 items-center gap-1.5 rounded-md px-2 tabular-nums -outline-offset-2 outline-accent hover:bg-raised has-checked:bg-accent/10 has-checked:font-medium has-checked:text-accent has-focus-visible:outline-2"
    >
      <input
        type="radio"
        name={name}
        checked={isChosen}
        readOnly
        // An arrow key clicks too, and the line that is chosen may be clicked again.
        onClick={onChoose}
        onKeyDown={(event) => {
          if (event.key !== 'Enter') return;
          event.preventDefault();
          onEnter?.();
        }}
        className="absolute inset-0 cursor-pointer appearance-none outline-none"
      />
      {children}
    </label>
  );
}
