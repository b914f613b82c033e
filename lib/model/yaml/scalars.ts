// kubectl reads with go-yaml 2, whose types are neither those of YAML 1.1 nor of 1.2. A date stays a string.

export const STANDARD_TAG = 'tag:yaml.org,2002:';

const WORDS = new Map<string, unknown>(
  Object.entries({
    'y Y yes Yes YES true True TRUE on On ON': true,
    'n N no No NO false False FALSE off Off OFF': false,
    '~ null Null NULL': null,
    '.nan .NaN .NAN': NaN,
    '.inf .Inf .INF +.inf +.Inf +.INF': Infinity,
    '-.inf -.Inf -.INF': -Infinity,
  }).flatMap(([words, value]) => words.split(' ').map((word) => [word, value] as const)),
);

const LONGEST_WORD = 5;
const NUMBER_START = /^[-+.\d]/;
const INTEGER = /^([-+]?)(0x[\da-f]+|0o?[0-7]+|0b[01]+|[1-9]\d*|0)$/i;
const FLOAT = /^[-+]?(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?$/i;
const FRACTION = /^\.\d+(_\d+)*(e[-+]?\d+(_\d+)*)?$/i;
const DATE = /^\d{4}-\d\d?-\d\d?($|[Tt ]\d)/;
const BASE_64 = /^[a-z\d+/]*={0,2}$/i;
const MAX_INTEGER_LENGTH = 100;

function integerOf(digits: string): bigint | undefined {
  const [, sign, body] = (digits.length <= MAX_INTEGER_LENGTH && INTEGER.exec(digits)) || [];
  if (body === undefined) return undefined;
  const integer = BigInt(body.replace(/^0(?=\d)/, '0o'));
  if (sign === '-') return integer <= 2n ** 63n ? -integer : undefined;
  return integer < 2n ** (sign === '+' ? 63n : 64n) ? integer : undefined;
}

function plainValue(text: string): unknown {
  if (text === '') return null;
  if (text.length <= LONGEST_WORD && WORDS.has(text)) return WORDS.get(text);
  if (!NUMBER_START.test(text) || (text.startsWith('.') && !FRACTION.test(text))) return text;
  const digits = text.replaceAll('_', '');
  const float = FLOAT.test(digits) ? Number(digits) : NaN;
  return integerOf(digits) ?? (Number.isFinite(float) ? float : text);
}

/** An integer is a bigint, since as a key it is written unlike a float. Undefined where the text does not fit the tag. */
export function scalarValue(text: string, isPlain: boolean, tag: string | null): unknown {
  if (tag === null) return isPlain ? plainValue(text) : text;
  const value = plainValue(text);
  switch (tag.startsWith(STANDARD_TAG) && tag.slice(STANDARD_TAG.length)) {
    case 'null':
      return value === null ? value : undefined;
    case 'bool':
      return typeof value === 'boolean' ? value : undefined;
    case 'int':
      return typeof value === 'bigint' ? value : undefined;
    case 'float':
      return typeof value === 'bigint' || typeof value === 'number' ? Number(value) : undefined;
    case 'timestamp':
      return DATE.test(text) ? text : undefined;
    case 'binary': {
      const encoded = text.replace(/[\r\n]/g, '');
      const isValid = BASE_64.test(encoded) && encoded.length % 4 === 0;
      return isValid ? Buffer.from(encoded, 'base64').toString() : undefined;
    }
    default:
      return text;
  }
}

/** As Go prints a 32-bit float. */
function floatKey(value: number): string {
  const single = Math.fround(value);
  if (!Number.isFinite(single)) return String(single).replace('Infinity', '.inf').replace('NaN', '.nan');
  let digits = 1;
  while (Math.fround(Number(single.toPrecision(digits))) !== single) digits += 1;
  const shortest = Number(single.toPrecision(digits));
  const isShort = shortest === 0 || (Math.abs(shortest) >= 1e-4 && Math.abs(shortest) < 1e6);
  if (Object.is(single, -0)) return '-0';
  return isShort ? String(shortest) : shortest.toExponential().replace(/(?<=e[-+])\d$/, '0$&');
}

/** Undefined for what JSON cannot have as a key. */
export function keyOf(value: unknown): string | undefined {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return floatKey(value);
  const fits = typeof value === 'boolean' || (typeof value === 'bigint' && value < 2n ** 63n);
  return fits ? String(value) : undefined;
}
