import fc from 'fast-check';
import { dump } from 'js-yaml';
import { expect, it } from 'vitest';
import { managedCluster } from '../../../test/support/fixtures';
import { BAD_SCALARS, oddDocument, SCALARS } from '../../../test/support/odd-yaml';
import { budgetFor } from './limits';
import { parseDocument } from './parse';
import { readSimple } from './simple';

const SEED = 20;

/** A tab in a last comment changes nothing, but only the full reader takes it. */
const FOR_THE_FULL_READER = '\n#\t';

function read(text: string) {
  const budget = budgetFor(text);
  const parsed = parseDocument({ text, offset: 0 }, budget);
  if (parsed instanceof Error) return parsed.message;
  const { value, start, repeatedKeys } = parsed;
  return { value, keys: JSON.stringify(value), start, repeatedKeys, left: budget.values };
}

/** How many of the texts are simple. */
function expectSameReading(texts: string[]) {
  const simple = texts.filter(readSimple);
  for (const text of simple) {
    expect(readSimple(text + FOR_THE_FULL_READER)).toBeUndefined();
    expect(read(text), text).toEqual(read(text + FOR_THE_FULL_READER));
  }
  return simple.length;
}

it('reads a manifest as tools print it', () => {
  const manifest = managedCluster('v1api20231001', { zones: ['1', '2'], pools: [{ name: 'a', count: 3 }] });
  for (const noArrayIndent of [false, true]) {
    const text = `---\n# Source: chart\n\n${dump(manifest, { noArrayIndent })}`;
    expect(readSimple(text)?.value).toEqual(manifest);
    expect(readSimple(text.replaceAll('\n', '\r\n'))?.value).toEqual(manifest);
  }
});

it('gives each scalar the value that the full reader does', () => {
  const texts = [...SCALARS, ...BAD_SCALARS].flatMap((own) => [
    `a: ${own}`,
    `a:\n- ${own} # b\n`,
    `${own}: 1\n`,
  ]);
  expect(
    expectSameReading([...texts, ...fc.sample(oddDocument, { seed: SEED, numRuns: 300 })]),
  ).toBeGreaterThan(100);
});

it('agrees with the full reader on any run of characters', () => {
  const run = fc.array(fc.constantFrom(...`aa1  ::#-.'"\\,[]{}?&*!|>%@~\u00A0\r\n`), { maxLength: 5 });
  const texts = fc.sample(run, { seed: SEED, numRuns: 3000 }).map((chars) => chars.join(''));
  expect(expectSameReading(texts.flatMap((text) => [`k: a${text}\n`, `k:\n- ${text}`]))).toBeGreaterThan(
    1000,
  );
});

it('agrees with the full reader on any indentation', () => {
  const line = fc.tuple(
    fc.constantFrom('', '', ' ', '  ', '  ', '    '),
    fc.constantFrom('', '', '', '- ', '- ', '-   '),
    fc.constantFrom('K:', 'K:', 'K: # c', 'K: v', 'K: []', 'same: 1', 'v', '"v"', '', '# c'),
  );
  const texts = fc
    .sample(fc.array(line, { minLength: 1, maxLength: 5 }), { seed: SEED, numRuns: 10_000 })
    .map(
      (lines) => `top:\n${lines.map((parts, index) => parts.join('').replace('K', `k${index}`)).join('\n')}`,
    );
  expect(expectSameReading(texts)).toBeGreaterThan(1000);
});
