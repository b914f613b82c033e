import { printable } from '../model/util/words';

/** A command that our own prose quotes, or else a word. */
const TOKEN = /(`(?:aso-ready|asoctl|helm|kubectl) [\w -]+`[.,;:]?)(?!\S)|\S+/g;

/**
 * GitHub finds addresses, mentions, references, commits, emoji and formulas after it has undone backslashes.
 * Only a code span keeps it from that.
 */
const LIVE_ON_GITHUB = /[@$]|#\d|:\/\/|www\.|\bgh-\d|:[\w+-]+:|\b[\da-f]{7,40}\b/i;

const INLINE_MARKUP = /[\\`*[\]<>|~&#]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])/g;

function fenceFor(content: string, least: number): string {
  const runs = content.match(/`+/g) ?? [];
  return '`'.repeat(runs.reduce((longest: number, run) => Math.max(longest, run.length + 1), least));
}

/** A code span. Not for a table's cell, which a pipe ends even here. */
export function code(words: string): string {
  const content = printable(words) || ' ';
  const fence = fenceFor(content, 1);
  const padding = /^[` ]|[` ]$/.test(content) ? ' ' : '';
  return `${fence}${padding}${content}${padding}${fence}`;
}

function inertWord(word: string): string {
  if (!LIVE_ON_GITHUB.test(word)) return word.replace(INLINE_MARKUP, '\\$&');
  return /[.,;]$/.test(word) ? `${code(word.slice(0, -1))}${word.slice(-1)}` : code(word);
}

/** Prose that may hold users' words, none of which may turn into markup, a link or a notification. */
export function text(words: string): string {
  return printable(words)
    .trim()
    .replace(TOKEN, (word, command?: string) => command ?? inertWord(word))
    .replace(/^[-+=]/, '\\$&')
    .replace(/^(\d+)([.)])(?!\S)/, '$1\\$2');
}

export function fenced(language: string, lines: string[]): string {
  const content = lines.map(printable).join('\n');
  const fence = fenceFor(content, 3);
  return `${fence}${language}\n${content}\n${fence}`;
}

export function codeBlock(command: string): string {
  return fenced('sh', command.split('\n'));
}

export function bullets(lines: string[]): string {
  return lines.map((line) => `- ${line}`).join('\n');
}

/** Empty blocks are left out. */
export function documentOf(blocks: string[]): string {
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

/** Nothing where there are no lines. */
export function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [heading, bullets(lines)] : [];
}
