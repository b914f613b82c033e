import { MASK } from './mask-text';

// Shorter values are too likely to be ordinary words.
const MIN_ECHO_LENGTH = 6;
const BASE64_RUN = /[\w+/-]{8,}/g;
// Some encoders wrap their lines.
const LINE_BREAK = /[\r\n]|\\[rn]/g;
// A run may begin with other text, and base64 decodes in groups of four.
const BASE64_OFFSETS = [0, 1, 2, 3];

function inJson(value: string): string {
  return JSON.stringify(value).slice(1, -1);
}

/** An error may hold a JSON body, and Go, .NET and others each escape more than they must. */
function withPlainEscapes(text: string): string {
  return text.replace(/(?:\\(?:[\\/]|u[\da-fA-F]{4}))+/g, (run) => inJson(JSON.parse(`"${run}"`) as string));
}

/** `decodeURIComponent` would throw on the stray `%` of prose. */
function percentDecoded(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
}

function quotesWithPercentSigns(text: string, echo: string): boolean {
  const rest = text.replaceAll(echo, '\n');
  // A form writes a space as `+`.
  return [rest, rest.replaceAll('+', ' ')].some((reading) =>
    withPlainEscapes(percentDecoded(reading)).includes(echo),
  );
}

function quotesEncoded(text: string, echoes: string[]): boolean {
  const fromBase64 = (percentDecoded(text).replace(LINE_BREAK, '').match(BASE64_RUN) ?? [])
    .flatMap((run) => BASE64_OFFSETS.map((offset) => Buffer.from(run.slice(offset), 'base64').toString()))
    .map(withPlainEscapes)
    .join('\n');
  return echoes.some((echo) => fromBase64.includes(echo) || quotesWithPercentSigns(text, echo));
}

/** Azure's errors can quote the value that they refuse. */
export function maskEchoes(text: string, secrets: string[]): string {
  const spellings = secrets
    .flatMap((value) => [value, percentDecoded(value)])
    // A snapshot's objects are masked a second time.
    .filter((value) => value.length >= MIN_ECHO_LENGTH && value !== MASK)
    .flatMap((value) => [value, withPlainEscapes(value), inJson(value)]);
  if (spellings.length === 0) return text;
  // The longest first: once a part of a value is masked, the rest of it would no longer be found.
  const echoes = [...new Set(spellings)].sort((left, right) => right.length - left.length);
  const plain = withPlainEscapes(text);
  // Encoded, a secret has no exact place in the text.
  if (quotesEncoded(plain, echoes)) return MASK;
  const masked = echoes.reduce((rest, echo) => rest.replaceAll(echo, MASK), plain);
  return masked === plain ? text : masked;
}
