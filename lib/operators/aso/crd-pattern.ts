import { RE2JS } from 're2js';
import type { GroupKind } from '../../model/group-kind';

export interface CrdGlob {
  text: string;
  matches: (kind: GroupKind) => boolean;
}

/** `--crd-pattern` holds `group/Kind` globs, separated by `;`, in any letter case. */
export function parseCrdPattern(pattern: string | null): CrdGlob[] {
  return (pattern ?? '')
    .split(';')
    .map((text) => text.trim())
    .filter(Boolean)
    .map((text) => {
      const source = RE2JS.quote(text).replaceAll('\\*', '.*').replaceAll('\\?', '.');
      const expression = RE2JS.compile(source, RE2JS.CASE_INSENSITIVE);
      return { text, matches: ({ group, kind }) => expression.matches(`${group}/${kind}`) };
    });
}
