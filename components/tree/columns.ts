export const ROW_HEIGHT = 32;

const ROW = 'grid items-center gap-x-2 px-4 grid-cols-[minmax(0,1fr)_9.75rem] @2xl:gap-x-4';

/** The namespace and the version give way first when room is short. A phone has the name and the findings alone. */
export const COLUMNS = {
  tree: `${ROW} @2xl:grid-cols-[minmax(0,1fr)_10rem_16rem] @4xl:grid-cols-[minmax(0,1fr)_10rem_22rem] @6xl:grid-cols-[minmax(0,1fr)_8rem_9.5rem_13rem_25rem]`,
  table: `${ROW} @2xl:grid-cols-[minmax(0,1fr)_minmax(0,1fr)_9rem_14rem] @6xl:grid-cols-[minmax(0,1fr)_minmax(0,1fr)_8rem_9.5rem_13rem_20rem]`,
};

export const WIDE_ONLY = 'hidden truncate @6xl:block';

export const NOT_ON_A_PHONE = '@max-2xl:hidden';

export function rowElementId(index: number): string {
  return `row-${index}`;
}
