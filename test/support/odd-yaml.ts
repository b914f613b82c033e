import fc from 'fast-check';

const words = (list: string) => list.split(' ');
const of = fc.constantFrom;
const mostly = <T>(usual: fc.Arbitrary<T>, odd: fc.Arbitrary<T>, weight = 12) =>
  fc.oneof({ arbitrary: usual, weight }, { arbitrary: odd, weight: 1 });

export const SCALARS = [
  ...words('a y Y n yes No oN on OFF true TRUE tRue ~ null Null nULL = << a#b a:b -a a,b a-b é 😀'),
  ...words('0 -0 +1 0777 -0777 0o17 0O17 089 0x1F 0X1f -0x1F 0xG 0b11 -0b11 1_000 1__0 _1 1_ 0_7 00 +'),
  ...words('1.0 1. .5 -.5 +.5 ._5 .5_0 1_0.5 1e3 1E-3 1e+3 .5e1 1e 1e999 1.10 1.2.3 1234567.0 0.00001 .'),
  ...words('9223372036854775807 18446744073709551615 18446744073709551616 0x10000000000000000 1:30 12:30:45'),
  ...words('2024-01-02 2024-01-02T03:04:05Z "a" \'a\' "" \'\' "1" \'y\' "<<" \'a\'\'b\' "a#b" __proto__'),
  ...words(String.raw`"\n\t\"\\" "\x41\u00e9\U0001F600" "\\/" "\e\0\_\N" '\/'`),
  ...[
    'a b',
    'a - b',
    '"a: b"',
    '"a\tb"',
    'a\tb',
    '!x 1',
    '!Ref a',
    '! 1',
    '!!str 1',
    '!!str yes',
    '!!int "1"',
  ],
  ...['!!float 1', '!!bool "yes"', '!!null ~', '!!binary aGk=', '!!timestamp 2024-01-02', '!<a:b> 1'],
];

export const BAD_SCALARS = [
  ...words('.inf -.INF .nan @a `a %a ,a ]a *nowhere "a \'a a?b http://a/b?c=d :a a\x01 "\x7F"'),
  ...words(String.raw`"\/" "\q" "\ud83d\ude00" "\U00110000" "\x4"`),
  ...['a: b', '- a', '"a" b', '!!int a', '!!bool 1', '!!null a', '!!binary *', '!a!b c', '&a.b c', '&c a: b'],
];

const scalar = mostly(of(...SCALARS), of(...BAD_SCALARS), 40);
const key = mostly(
  of(...words('a b c d e')),
  of(...SCALARS.filter((text) => !/^(!|~|"1"|null|Null|18446744073709551615)/.test(text))),
  6,
);
const property = mostly(of(''), of('&m ', '&s ', '!x ', '&m !x ', '!!map '), 8);
const lineEnd = mostly(of(''), of(' ', '\t', ' # c', '\t# c: [', '\n', '\n# c', '\n      # c', '\n   '), 5);
const oddLineEnd = mostly(lineEnd, of('\n\t', '\n  \t', '\n      \t', '\n\t# c', '\n     \t# c'), 30);
const margin = mostly(of('', ' ', '  ', '    ', '        '), of('\t', '  \t', '       \t'));
const space = mostly(of(' '), of('  ', '\t', ' \t'), 25);

function flow(depth: number): fc.Arbitrary<string> {
  const gap = mostly(
    of('', ' '),
    fc.tuple(lineEnd, margin).map(([end, next]) => `${end}\n${next}`),
    2,
  );
  const item = depth === 0 ? scalar : mostly(scalar, flow(depth - 1), 3);
  const pair = fc.tuple(key, item).map(([name, value]) => `${name}: ${value}`);
  const list = (entry: fc.Arbitrary<string>, open: string, close: string) =>
    fc
      .tuple(fc.array(fc.tuple(gap, entry), { maxLength: 3 }), mostly(of(''), of(',')), gap)
      .map(([all, comma, end]) => `${open}${all.map((one) => one.join('')).join(',')}${comma}${end}${close}`);
  return fc.oneof(
    list(mostly(item, pair), '[', ']'),
    list(
      mostly(
        pair,
        key.map((name) => `${name} `),
      ),
      '{',
      '}',
    ),
  );
}

/** What follows a colon or a dash, in a collection that is indented by `pad`. */
function block(pad: string, depth: number): fc.Arbitrary<string> {
  const quoted = fc
    .tuple(of('"', "'"), of('', ' ', '\\', '\n'), margin)
    .map(([quote, end, next]) => `${quote}a${end}\n${next}b${quote}`);
  const folded = fc.tuple(of('', '\n'), margin).map(([blank, next]) => `a\n${blank}${pad}${next}b`);
  const line = mostly(of('a', 'b: c', ' d', '', '# e', '--- f'), of('\tg', ' \th'));
  const text = fc
    .tuple(of('|', '>', '|-', '>-', '|+', '>+', '|2', '|2-', '| # c'), fc.array(line, { maxLength: 3 }))
    .map(([header, lines]) => [header, 'z', ...lines].join(`\n${pad}  `));
  const inline = fc
    .tuple(space, property, fc.oneof(scalar, scalar, scalar, flow(1), flow(1), quoted, folded, text))
    .map(([gap, own, value]) => `${gap}${/^[!&*]/.test(value) ? '' : own}${value}`);
  const leaf = mostly(
    inline,
    fc.oneof(
      of('', ' *m', ' *s', ' &s', ' !!str'),
      scalar.map((one) => `\n${pad}  ${one}`),
    ),
    4,
  );
  if (depth === 0) return leaf;
  const below = (body: fc.Arbitrary<string>) =>
    fc.tuple(property, body).map(([own, lines]) => ` ${own}\n${lines}`);
  const deeper = `${pad}  `;
  return fc.oneof(
    leaf,
    below(mapping(deeper, depth - 1)),
    below(sequence(deeper, depth - 1)),
    below(sequence(pad, depth - 1)),
  );
}

function lines(pad: string, entry: fc.Arbitrary<string>, slips = [' ', '\t']) {
  return fc
    .array(fc.tuple(mostly(of(pad), of(...slips.map((slip) => pad + slip)), 80), entry, oddLineEnd), {
      minLength: 1,
      maxLength: 3,
    })
    .map((all) => all.map((parts) => parts.join('')).join('\n'));
}

function mapping(pad: string, depth: number): fc.Arbitrary<string> {
  const value = block(pad, depth);
  const odd = fc.oneof(
    of(
      '<<: *m',
      '<<: [*m, {a: 2, e: 2}]',
      '<<: {b: 3}',
      '<<: *s',
      '*s : 1',
      `j: 1\n${pad}&s k: 1`,
      '? c',
      'a : 1',
    ),
    fc.tuple(key, value).map(([name, rest]) => `? ${name}\n${pad}:${rest}`),
  );
  return lines(
    pad,
    mostly(
      fc.tuple(key, value).map((parts) => parts.join(':')),
      odd,
      4,
    ),
  );
}

function sequence(pad: string, depth: number): fc.Arbitrary<string> {
  const compact = mapping(`${pad}  `, depth).map((text) => ` ${text.trimStart()}`);
  return lines(
    pad,
    mostly(block(pad, depth), compact, 2).map((rest) => `-${rest}`),
    ['\t'],
  ).map((text) =>
    // One of the known differences: a list that ends with a bare dash.
    text.replace(/^( *)-(?:\s|#.*)*(?![^])/m, '$&\n$1- z'),
  );
}

/** `NAME` stands for a name of the object's own. */
export const HEAD = 'apiVersion: example.com/v1\nkind: Thing\nmetadata: {name: NAME}\n';
const JSON_HEAD = '"apiVersion": "example.com/v1", "kind": "Thing", "metadata": {"name": "NAME"}';

export const oddDocument = mapping('  ', 2).map(
  (body) => `${HEAD}m: &m {a: 1, b: 1}\ns: &s text\nspec:\n${body}\n`,
);

const yamlPart = of(
  `${HEAD}spec: |+\n  a\n`,
  `${HEAD}spec: 1\n`,
  `${HEAD}...\n`,
  '',
  '# c\n',
  `{${JSON_HEAD}}\n`,
);
const separator = mostly(
  of('---\n', '--- \n', '--- # c\n', '---# c\n', '---\t\n', '---\n---\n'),
  of('--- a\n', '----\n', '--- !x\n', '...\n%YAML 1.1\n---\n', '---\n...\n'),
);
const jsonPart = of(
  ...[
    '1e3',
    '"\\/\\ud83d\\ude00"',
    '{"a": 1, "a": 2}',
    '{"<<": {"a": 1}}',
    '\n\t[\n\t\t"}{"\n\t]',
    '"a\u2028b"',
  ],
).map((value) => `{${JSON_HEAD}, "spec":${value}}`);

export const oddStream = fc
  .tuple(
    mostly(of(''), of('\uFEFF', '%YAML 1.1\n---\n'), 4),
    fc.oneof(
      fc
        .tuple(
          fc.oneof(of(''), separator),
          yamlPart,
          fc.array(fc.tuple(separator, yamlPart), { maxLength: 3 }),
        )
        .map((parts) => parts.flat(2).join('')),
      fc
        .tuple(
          fc.array(fc.tuple(jsonPart, of('', ' ', '\n', '\n\n'))),
          mostly(of(''), of(`\n---\n${HEAD}`), 3),
        )
        .map((parts) => parts.flat(2).join('')),
    ),
  )
  .map((parts) => parts.join(''));
