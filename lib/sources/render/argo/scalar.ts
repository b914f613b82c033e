/** A field that Argo CD has as a string, though YAML may have made a number or a boolean of it. */
export function scalarText(value: unknown): string {
  return ['string', 'number', 'boolean'].includes(typeof value) ? String(value) : '';
}
