import type { ComponentProps, ReactNode } from 'react';

/** It neither takes the focus from the grid nor selects its row. */
export function RowButton({
  onPress,
  ...rest
}: ComponentProps<'button'> & { onPress: () => void }): ReactNode {
  return (
    <button
      type="button"
      tabIndex={-1}
      onMouseDown={(event) => event.preventDefault()}
      onClick={(event) => {
        event.stopPropagation();
        onPress();
      }}
      {...rest}
    />
  );
}
