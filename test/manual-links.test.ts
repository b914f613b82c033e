import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { PAGES, proseOf } from './support/manual';

const CODE_FOLDERS = ['.github', 'app', 'bench', 'components', 'deploy', 'e2e', 'lib', 'scripts', 'test'];

/** As GitHub makes them. */
function anchorsOf(page: string) {
  return [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

function resolves(link: string) {
  const [file, anchor] = link.split('#');
  return existsSync(file) && (!anchor || anchorsOf(file).includes(anchor));
}

it.each(PAGES)('every link of %s resolves', (page) => {
  const links = [...proseOf(page).matchAll(/]\((?!https?:)([^)]+)\)/g)].map(([, link]) =>
    link.startsWith('#') ? page + link : path.join(path.dirname(page), link),
  );
  expect(links.filter((link) => !resolves(link))).toEqual([]);
});

it('every page that the code names is there', () => {
  const links = [
    ...readdirSync('.', { withFileTypes: true }),
    ...CODE_FOLDERS.flatMap((folder) => readdirSync(folder, { withFileTypes: true, recursive: true })),
  ]
    .filter((entry) => entry.isFile() && /^Dockerfile$|\.(tsx?|c?js|ya?ml|tpl|txt|sh)$/.test(entry.name))
    .flatMap(
      ({ parentPath, name }) =>
        readFileSync(path.join(parentPath, name), 'utf8').match(
          /(?<![\w/-])(docs\/[a-z-]+\.md(#[\w-]+)?|[A-Z]+\.md#[\w-]+)/g,
        ) ?? [],
    );
  expect(links).toContain('docs/rules.md');
  expect(links.filter((link) => !resolves(link))).toEqual([]);
});

it('the README lists every page', () => {
  const readme = proseOf('README.md');
  expect(PAGES.slice(1).filter((page) => !readme.includes(`](${page})`))).toEqual([]);
});
