import { readdirSync, readFileSync } from 'node:fs';

export const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  'CHANGELOG.md',
  ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

const FENCED = /^```(\w*)\n(.*?)^```/gms;

export function blocksOf(page: string, language: string) {
  const blocks = [...readFileSync(page, 'utf8').matchAll(FENCED)];
  return blocks.flatMap(([, name, text]) => (name === language ? text : []));
}

export function proseOf(page: string) {
  return readFileSync(page, 'utf8').replace(FENCED, '');
}
