/** `/aso` of `https://tools.example.com/aso`, and empty at the root of a host. */
export function basePathOf(publicUrl: string | null): string {
  return publicUrl === null ? '' : new URL(publicUrl).pathname.replace(/\/$/, '');
}

/** A request's target as it would be at the root. One without the base stays as it is: its proxy has taken that off. */
export function withoutBase(target: string, base: string): string {
  return target.startsWith(`${base}/`) ? target.slice(base.length) : target;
}
