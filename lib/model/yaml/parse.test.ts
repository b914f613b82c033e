import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { oddDocument, oddStream } from '../../../test/support/odd-yaml';
import type { FieldPath } from '../util/field-path';
import { YamlError } from './error';
import { budgetFor, PAST_LIMIT } from './limits';
import { parseAll, parseDocument, parseYaml12, type Parsed } from './parse';
import { splitDocuments } from './split';
import { entriesOf, stepsTo } from './syntax';

const parse = (text: string, outline?: string) =>
  parseDocument({ text, offset: 0 }, budgetFor(text), outline);

function bomb(levels: number) {
  const level = (_: unknown, index: number) =>
    `l${index + 1}: &l${index + 1} [${Array(9).fill(`*l${index}`)}]\n`;
  return `l0: &l0 x\n${Array.from({ length: levels }, level).join('')}`;
}

describe('a document', () => {
  it.each([
    ['a: {\n  b: c\n}', { a: { b: 'c' } }],
    ['a: "b\nc"', { a: 'b c' }],
    ['a: 1\na: 2', { a: 2 }],
    [
      'a: [0777, 1_000, n, 1e3, 1:30, 2024-01-02, !x 1]',
      { a: [511, 1000, false, 1000, '1:30', '2024-01-02', '1'] },
    ],
    ['on: 1\n0x10: 2\n1.50: 3', { true: 1, 16: 2, 1.5: 3 }],
    ['a: 1\n<<: [{a: 2, b: 2}, {a: 3, c: 3}]\nb: 1', { a: 2, b: 1, c: 3 }],
    ['a: 1\n...\n[', { a: 1 }],
  ])('reads %j as kubectl does', (text, value) => {
    expect(parseAll(text)).toEqual([value]);
  });

  it.each([
    ['a: 1\n\t\nb: secret', /tab/],
    ['a:\n\tb: secret', /tab/],
    ['a: 1\r---\rb: secret', /carriage return/],
    ['```yaml\na: secret\n```', /Markdown/],
    ['// note\n{"a": "secret",\n"b": 1}', /comment/],
    ['a:\u00A0secret\nb: 1', /no-break space/],
    ['a: *secret', /alias has no anchor/],
    ['a: "secret', /not closed/],
    ['a: "\\qsecret"', /backslash/],
    ['a: "\\/secret"', /escape/],
    ['a: [https://a/b?secret]', /needs quotes/],
    ['a: !!int secret', /tag/],
    ['a: &secret.x 1', /anchor/],
    ['a: {{ secret }}', /template/],
    ['%YAML 1.1\n---\na: secret', /directive/],
    ['--- {a: secret}', /follow ---/],
    ['a: 1\n\uFEFFb: secret', /byte-order mark/],
    ['a: 1 # secret\u2028b: 1', /line separator/],
    ['{"a": 1}{"a": 2}\n---\na: secret', /joined JSON/],
  ])('refuses %j with a cause that quotes none of it', (text, cause) => {
    expect(() => parseAll(text)).toThrow(cause);
    expect(() => parseAll(text)).not.toThrow(/secret/);
  });

  it.each([
    'a: [b\nc]',
    'a: |# c\n  b',
    'a:\n|\n b',
    `a: "\\'"`,
    'a: {b:}',
    'a: &b c\n*b: d',
    '- - a\n  -\n- b',
    '---\n{"a": 1}\n{"b": 2}',
  ])('refuses %j, which kubectl takes, and does not misread it', (text) => {
    expect(() => parseAll(text)).toThrow(YamlError);
  });

  it('has the last of a repeated key, and tells where that and the lost value are', () => {
    const text = 'a: {b: 1}\nc: &c {d: 1}\ne: {<<: *c, d: 2}\n"a": 2\n';
    const { repeatedKeys, root } = parse(text) as Parsed;
    expect(repeatedKeys).toMatchObject([
      { name: 'a', start: text.indexOf('"a"'), lost: { start: 3, end: 9 } },
    ]);
    expect(entriesOf(root()!).map(({ name }) => name)).toEqual(['c', 'e', 'a']);
  });

  it('takes its structure from an outline, and its values from the text', () => {
    expect(parse('a: [${B}, x]', 'a: [xxxx, x]')).toMatchObject({ value: { a: ['${B}', 'x'] } });
  });

  it('knows the place of each value', () => {
    let checked = 0;
    for (const text of fc.sample(oddDocument, { seed: 1, numRuns: 500 })) {
      const parsed = parse(text);
      if (parsed instanceof YamlError) continue;
      const visit = (value: unknown, path: FieldPath) => {
        const node = stepsTo(parsed.root()!, path)[path.length]!.node;
        const written = text.slice(node.start, node.end);
        const isTagged = /![^\s]*\s+$/.test(text.slice(0, node.start));
        if ((node.style === 'quoted' || node.style === 'plain') && !isTagged && /^.+$/.test(written)) {
          expect(parseAll(`a: ${written}`), text).toEqual([{ a: value }]);
          checked += 1;
        }
        if (typeof value !== 'object' || value === null) return;
        expect(node.type, text).toBe(Array.isArray(value) ? 'sequence' : 'mapping');
        for (const [key, child] of Object.entries(value))
          visit(child, [...path, Array.isArray(value) ? Number(key) : key]);
      };
      visit(parsed.value, []);
    }
    expect(checked).toBeGreaterThan(1000);
  });
});

describe('a file', () => {
  it('is cut into documents that add up to it', () => {
    for (const text of fc.sample(oddStream, { seed: 1, numRuns: 300 })) {
      const chunks = splitDocuments(text);
      expect(text.slice(0, chunks[0]?.offset) + chunks.map((chunk) => chunk.text).join('')).toBe(text);
    }
  });

  const padding = `# ${'x'.repeat(400_000)}\n`;

  it.each([
    ['a long list', () => `[${'{},'.repeat(1_000_000)}{}]`, PAST_LIMIT.entries],
    [
      'a long string with many aliases',
      () => `- &a ${'x'.repeat(500_000)}\n${'- *a\n'.repeat(5000)}`,
      PAST_LIMIT.aliases,
    ],
    ['a small file with many aliases', () => bomb(4), PAST_LIMIT.aliases],
    ['aliases in many documents', () => padding + `${bomb(6)}---\n`.repeat(100), PAST_LIMIT.aliases],
    ['deep nesting', () => '['.repeat(101) + '1' + ']'.repeat(101), PAST_LIMIT.depth],
    [
      'deep nesting by an alias',
      () => `- &a ${'['.repeat(60)}${']'.repeat(60)}\n- ${'['.repeat(60)}*a${']'.repeat(60)}`,
      PAST_LIMIT.depth,
    ],
    ['many documents', () => '{}'.repeat(200_001), PAST_LIMIT.documents],
    ['many lines', () => '\n'.repeat(10_000_001), PAST_LIMIT.lines],
  ])('is refused for %s', { tags: 'sweep' }, (_what, text, limit) => {
    expect(() => parseAll(text())).toThrow(limit);
  });

  it('may reach the limits', () => {
    expect(parseAll(padding + bomb(6))).toHaveLength(1);
    expect(parseAll('['.repeat(100) + '1' + ']'.repeat(100))).toHaveLength(1);
  });

  it('has one budget of values for all its documents', () => {
    const budget = { values: 5, aliasBytes: 0 };
    const [first, second] = splitDocuments('[1, 2, 3]\n---\n[1, 2, 3]').map((chunk) =>
      parseDocument(chunk, budget),
    );
    expect([first, second]).toMatchObject([{ value: [1, 2, 3] }, { message: PAST_LIMIT.values }]);
  });
});

describe('a file of our own', () => {
  it('is YAML 1.2, with merge keys', () => {
    const text = '%YAML 1.2\n--- {a: no, b: 2027-01-01, <<: {a: 1, c: y}}';
    expect(parseYaml12(text)).toEqual([{ a: 'no', b: '2027-01-01', c: 'y' }]);
  });

  it.each(['a: 1\na: 2', bomb(9), '&a [*a]'])('is refused for a repeated key or endless aliases', (text) => {
    expect(() => parseYaml12(text)).toThrow(YamlError);
  });
});
