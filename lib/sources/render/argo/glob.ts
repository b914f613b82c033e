import { RE2JS } from 're2js';
import { maskText } from '../../../model/masking/mask-text';
import { UserError } from '../../../model/util/user-error';

/** Argo CD has another kind of glob for each purpose. */
const DIALECTS = {
  /** `include` and `exclude` of a directory. */
  manifests: { star: '.', hasBraces: true, hasGlobstar: false },
  /** A Git generator's `files`, which Git matches. */
  files: { star: '.', hasBraces: false, hasGlobstar: false },
  directories: { star: '[^/]', hasBraces: false, hasGlobstar: false },
  valueFiles: { star: '[^/]', hasBraces: true, hasGlobstar: true },
};

const PIECE = /\\.|\[[^\]]+\]|\*\*\/|./gsu;

export function isGlob(text: string): boolean {
  return /[*?[]/.test(text);
}

export function globMatcher(pattern: string, dialect: keyof typeof DIALECTS): (name: string) => boolean {
  const { star, hasBraces, hasGlobstar } = DIALECTS[dialect];
  let depth = 0;
  const source = pattern.replace(PIECE, (piece) => {
    if (piece === '**/') return hasGlobstar ? '(?:.*/)?' : `${star}*/`;
    if (piece === '*') return `${star}*`;
    if (piece === '?') return star;
    if (/^\[./.test(piece)) return piece.replace(/^\[!/, '[^');
    if (hasBraces && piece === '{') return ((depth += 1), '(?:');
    if (depth > 0 && piece === '}') return ((depth -= 1), ')');
    return depth > 0 && piece === ',' ? '|' : RE2JS.quote(piece.replace(/^\\(?=.)/s, ''));
  });
  try {
    const compiled = RE2JS.compile(source);
    return (name) => compiled.matches(name);
  } catch {
    throw new UserError(`${maskText(pattern)} is not a valid pattern`);
  }
}
