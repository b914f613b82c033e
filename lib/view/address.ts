/**
 * One build serves under any path, since the browser is given relative addresses only. That holds as long as every page
 * lies directly under the dashboard's root, as `/findings` does.
 */
export function addressOf(path: string): string {
  return `.${path}`;
}

/** `/findings` of `/tools/aso/findings`, and `/` of `/tools/aso/`. */
export function pageOf(pathname: string): string {
  return `/${pathname.split('/').at(-1)}`;
}
