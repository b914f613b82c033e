import type { Span } from '../../../model/yaml/syntax';
import type { Mapping } from './mappings';

/** The keys under which Kustomize, Flux and Argo CD select objects. */
const SELECTOR_KEYS = new Set([
  'target',
  'select',
  'reject',
  'source',
  'fieldSpecs',
  'fields',
  'nameReference',
]);
const PARTS = ['group', 'version', 'kind', 'name', 'namespace'];

/** How Kustomize picks the objects to change. Each part is a pattern, and one that is null matches any. */
export interface Selector {
  group: string | null;
  version: string;
  kind: string | null;
  name: string | null;
  start: number;
  versionSpan: Span;
  /** The entries that name objects, and so hold no secret. */
  spans: Span[];
}

/** Those that name an API version. */
export function selectorsIn(mappings: Mapping[]): Selector[] {
  return mappings.flatMap(({ path, start, entries }) => {
    const key = path.findLast((own) => typeof own === 'string') ?? '';
    const textOf = (name: string): string | null => entries.get(name)?.text ?? null;
    const version = entries.get('version');
    const isFieldSpec = entries.has('path') && entries.has('kind');
    if (!version?.text || !(SELECTOR_KEYS.has(key) || isFieldSpec)) return [];
    return {
      group: textOf('group'),
      version: version.text,
      kind: textOf('kind'),
      name: textOf('name'),
      start,
      versionSpan: version.value,
      spans: PARTS.flatMap((name) => entries.get(name) ?? [])
        .filter(({ text }) => /^[\w.*|()-]+$/.test(text ?? ''))
        .map(({ keyStart, value }) => ({ start: keyStart, end: value.end })),
    };
  });
}
