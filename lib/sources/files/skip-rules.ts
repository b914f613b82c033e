import { existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import ignore, { type Ignore } from 'ignore';
import type { SkippedBy } from '../../model/inventory';
import { once } from '../../model/util/collections';
import { runGit } from './git';
import { pathsDownTo, toSlashes } from './paths';

/** Patterns, and the folder that they are relative to. */
interface Layer {
  base: string;
  patterns: Ignore;
}

/** What holds in one folder, outermost first. Paths are real ones, and a folder's ends in a separator. */
export interface SkipRules {
  git: Layer[];
  /** A layer a pattern: unlike Git, Flux lets `!` take back a file whose folder is ignored. */
  flux: (Layer & { isNegated: boolean })[];
  isTracked: (entry: string) => boolean;
}

function compile(patterns: string | string[]): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
}

function test({ base, patterns }: Layer, entry: string): ReturnType<Ignore['test']> {
  return patterns.test(toSlashes(entry.slice(base.length)));
}

/** Git ignores no file that it tracks, and those are deployed. Where Git cannot say, any may be one. */
function trackedIn(root: string): SkipRules['isTracked'] {
  // A file system may spell a name otherwise than the index does.
  const fold = (text: string): string => text.normalize().toLowerCase();
  const tracked = once(() => {
    const listed = runGit(root, ['ls-files', '-z']);
    if (!listed) return null;
    const entries = new Set<string>();
    for (const file of fold(listed.toString()).split('\0'))
      for (let entry = file; !entries.has(entry); entry = path.posix.dirname(entry)) entries.add(entry);
    return entries;
  });
  return (entry) => tracked()?.has(fold(toSlashes(path.relative(root, entry)))) ?? true;
}

function textOf(file: string): string {
  return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, 'utf8') : '';
}

/** Adds a folder's own files to the rules. `has` says whether a name may be among its entries. */
export function rulesIn(folder: string, outer: SkipRules, has: (name: string) => boolean): SkipRules {
  const base = path.join(folder, path.sep);
  const [gitText = '', fluxText = ''] = ['.gitignore', '.sourceignore'].map((name) =>
    has(name) ? textOf(base + name) : '',
  );
  const { git, isTracked } = has('.git') ? { git: [], isTracked: trackedIn(folder) } : outer;
  const flux = (fluxText.match(/^[^#\r\n].*/gm) ?? []).map((line) => ({
    base,
    patterns: compile(line.replace(/^!/, '')),
    isNegated: line.startsWith('!'),
  }));
  return {
    git: gitText ? [...git, { base, patterns: compile(gitText) }] : git,
    flux: [...outer.flux, ...flux],
    isTracked,
  };
}

/** The rules from above a folder that is read whatever they say: those of its repository that do not name it. */
export function rulesAbove(folder: string): SkipRules {
  const way = pathsDownTo(folder);
  const root = way.findLastIndex((entry) => existsSync(path.join(entry, '.git')));
  const { git, flux, isTracked } = (root < 0 ? [] : way.slice(root, -1)).reduce<SkipRules>(
    (outer, entry) => rulesIn(entry, outer, (name) => existsSync(path.join(entry, name))),
    { git: [], flux: [], isTracked: () => false },
  );
  const spares = (layer: Layer): boolean => !test(layer, folder + path.sep).ignored;
  return {
    git: git.filter(spares),
    flux: flux.filter((layer) => layer.isNegated || spares(layer)),
    isTracked,
  };
}

function gitIgnores({ git }: SkipRules, entry: string): boolean {
  const results = git.map((layer) => test(layer, entry));
  return results.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

/** The rules for what lies in a subfolder. Where a `!` took that back, the file that ignored it has no say. */
export function rulesBelow(folder: string, rules: SkipRules): SkipRules {
  const entry = folder + path.sep;
  if (gitIgnores(rules, entry)) return rules;
  return { ...rules, git: rules.git.filter((layer) => !test(layer, entry).ignored) };
}

export function ignoredBy(rules: SkipRules, real: string, isFolder: boolean): SkippedBy | null {
  const entry = isFolder ? real + path.sep : real;
  if (gitIgnores(rules, entry) && !rules.isTracked(real)) return '.gitignore';
  const last = rules.flux.findLast((layer) => test(layer, entry).ignored);
  return last && !last.isNegated ? '.sourceignore' : null;
}

/** A pattern may start at the named folder, or spell a path as the report shows it. */
export function excluderOf(patterns: string[], named: string): (entry: string, isFolder: boolean) => boolean {
  if (patterns.length === 0) return () => false;
  const fromTop = (entry: string): string => toSlashes(entry).replace(/^(\.{0,2}\/)+/, '');
  const anchored = patterns.map((pattern) => pattern.replace(/^(!?)(\.{1,2}\/)+/, '$1/'));
  const top = fromTop(path.join(named, path.sep));
  const inside = compile(anchored);
  const asShown = compile(anchored.filter((pattern) => top === '' || !compile(pattern).ignores(top)));
  return (entry, isFolder) => {
    const end = isFolder ? '/' : '';
    return (
      inside.ignores(toSlashes(path.relative(named, entry)) + end) || asShown.ignores(fromTop(entry) + end)
    );
  };
}
