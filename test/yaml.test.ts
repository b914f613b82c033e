import { spawnSync } from 'node:child_process';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { YamlError } from '../lib/model/yaml/error';
import { parseAll } from '../lib/model/yaml/parse';
import { findTool } from './support/binaries';
import { BAD_SCALARS, HEAD, oddDocument, oddStream, SCALARS } from './support/odd-yaml';
import { scratchFolder } from './support/scratch';

const kubectl = findTool('kubectl');
const SEED = 13;
const REFUSED = 'refused';

function named(texts: string[]) {
  return texts.map((text, file) => {
    let count = 0;
    return text.replaceAll('NAME', () => `${file}-${count++}`);
  });
}

/** `annotate --local` reads files with the code of `apply -f`, needs no server, and goes on after a bad file. */
function readByKubectl(texts: string[]) {
  const folder = scratchFolder(Object.fromEntries(texts.map((text, file) => [`in/${file}.yaml`, text])));
  const { stdout, stderr } = spawnSync(
    kubectl!,
    ['annotate', '--local', '-f', 'in', '-o', 'json', 'unset-'],
    {
      cwd: folder,
      env: { HOME: folder, KUBECONFIG: path.join(folder, 'none') },
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    },
  );
  const results: (unknown[] | string)[] = texts.map(() => []);
  for (const printed of stdout.split(/(?<=\n\})\n/).filter(Boolean)) {
    const { metadata, ...rest } = JSON.parse(printed);
    (results[parseInt(metadata.name)] as unknown[]).push({ ...rest, metadata: { name: metadata.name } });
  }
  for (const [, file] of stderr.matchAll(/in\/(\d+)\.yaml/g)) results[Number(file)] = REFUSED;
  return results;
}

function readByUs(text: string) {
  try {
    return parseAll(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    if (error instanceof YamlError) return REFUSED;
    throw error;
  }
}

const canonical = (value: unknown) =>
  JSON.stringify(value, (_key, inner) =>
    inner?.constructor === Object
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner,
  );

function compare(templates: string[]) {
  const texts = named(templates);
  const theirs = readByKubectl(texts);
  const rows = texts.map((text, file) => ({
    text,
    kubectl: canonical(theirs[file]),
    we: canonical(readByUs(text)),
  }));
  return {
    differences: rows.filter((row) => row.kubectl !== row.we).sort((a, b) => a.text.length - b.text.length),
    refused: theirs.filter((result) => result === REFUSED).length / texts.length,
  };
}

const withCrLf = (texts: string[]) =>
  texts.map((text, index) => (index % 5 ? text : text.replaceAll('\n', '\r\n')));

describe.skipIf(!kubectl)('the YAML reader against kubectl', () => {
  it('gives each scalar the same type, as a value, in brackets and as a key', () => {
    const texts = [...SCALARS, ...BAD_SCALARS].flatMap((scalar) =>
      [`a: ${scalar}`, `a: [${scalar}]`, `a:\n- ${scalar}`, `a:\n  ${scalar}: 1`].map(
        (body) => `${HEAD}${body}\n`,
      ),
    );
    expect(compare(texts).differences).toEqual([]);
  });

  it.each([
    ['documents', oddDocument, 3000],
    ['streams', oddStream, 1000],
  ])('accepts the same %s, with the same values', (_what, arbitrary, numRuns) => {
    const { differences, refused } = compare(withCrLf(fc.sample(arbitrary, { seed: SEED, numRuns })));
    expect(differences.slice(0, 5)).toEqual([]);
    expect(refused).toBeGreaterThan(0.1);
    expect(refused).toBeLessThan(0.6);
  });
});
