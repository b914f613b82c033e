// The API server's own tests, which are often looser or stricter than the standards that they are named after.
type Test = (text: string) => boolean;

function matching(pattern: RegExp): Test {
  return (text) => pattern.test(text);
}

function uuid(version: string, variant: string): Test {
  return matching(
    new RegExp(`^h{8}-?h{4}-?${version}h{3}-?${variant}h{3}-?h{12}$`.replaceAll('h', '[\\da-f]'), 'i'),
  );
}

function isDate(text: string): boolean {
  const time = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : NaN;
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(text);
}

function isDateTime(text: string): boolean {
  const [date = '', time = ''] = text.toLowerCase().split('t');
  return isDate(date) && /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?(z|[+-]\d\d:\d\d)$/.test(time);
}

/** Go's notation, or any text with a number and a unit in it. */
function isDuration(text: string): boolean {
  return (
    /^[+-]?(0|((\d+(\.\d*)?|\.\d+)(ns|[u\u00B5\u03BC]s|ms|s|m|h))+)$/.test(text) ||
    /\d\s*(nano|micro|milli|sec|min|hour|day|week|(ns|us|\u00B5s|ms|s|m|h|hr|d|w|wk)(?![a-z\u00B5]))/i.test(
      text,
    )
  );
}

function isIpv4(text: string): boolean {
  const parts = text.split('.');
  return parts.length === 4 && parts.every((part) => /^\d+$/.test(part) && Number(part) <= 255);
}

function isIpv6(text: string): boolean {
  const tail = text.slice(text.lastIndexOf(':') + 1);
  const halves = (isIpv4(tail) ? `${text.slice(0, -tail.length)}0:0` : text).split('::');
  const groups = halves.flatMap((half) => (half === '' ? [] : half.split(':')));
  const isWhole = halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8;
  return isWhole && groups.every((group) => /^[\da-f]{1,4}$/i.test(group));
}

function isCidr(text: string): boolean {
  const [, address = '', bits] = /^([^/]+)\/(\d+)$/.exec(text) ?? [];
  return isIpv4(address) ? Number(bits) <= 32 : isIpv6(address) && Number(bits) <= 128;
}

function isMac(text: string): boolean {
  const isGrouped = /^[\da-f]{2}([:-])[\da-f]{2}(\1[\da-f]{2})+$|^[\da-f]{4}(\.[\da-f]{4})+$/i;
  return text.length < 60 && isGrouped.test(text) && [12, 16, 40].includes(text.replace(/\W/g, '').length);
}

function isHostname(text: string): boolean {
  const labels = text.split('.');
  const sizeOf = (part: string): number => new TextEncoder().encode(part).length;
  if (sizeOf(text) > 255 || labels.some((label) => sizeOf(label) > 63)) return false;
  if (labels.length === 1) return /^[\d\p{S}\p{L}]-?[\d\p{S}\p{L}]*$/u.test(text);
  return (
    /^\p{L}{2,}$/u.test(labels.pop() ?? '') &&
    labels.every((label) => /^(?!-)[\d\p{S}\p{L}-]+(?<!-)$/u.test(label))
  );
}

/** What may follow the method in an HTTP request: an absolute URI, or an absolute path. */
function isUri(text: string): boolean {
  if (/[^ -~\u0080-\uffff]/.test(text)) return false;
  const [, scheme, rest = ''] = /^([a-z][a-z\d+.-]*:)?([^?]*)/i.exec(text) ?? [];
  if (!rest.startsWith('/')) return scheme !== undefined || text === '*';
  const authority = (scheme && /^\/\/([^/]*)/.exec(rest)?.[1]) ?? '';
  const hostAt = authority.lastIndexOf('@') + 1;
  const host = authority.slice(hostAt);
  return (
    !/%(?![\da-f]{2})/i.test(rest) &&
    /^[\w.:~!$&'()*+,;=%@-]*$/.test(authority.slice(0, hostAt)) &&
    !/[ #\\^`{|}]/.test(host) &&
    (host.startsWith('[') ? /\](:\d*)?$/.test(host) : !host.includes(':') || /:\d*$/.test(host))
  );
}

const ATOM = String.raw`[^\0- ()<>[\]:;@\\,".\x7f]+`;
const DOTTED = String.raw`${ATOM}(\.${ATOM})*`;
const QUOTED = String.raw`"([^"\\]|\\.)+"`;
const ADDRESS = String.raw`(${DOTTED}|${QUOTED})@(${DOTTED}|\[[\d.:a-fA-F]+\])`;
const isEmail = matching(new RegExp(String.raw`^(${ADDRESS}|(${QUOTED}|[^"<>@])*<${ADDRESS}>)( *\(.*\))?$`));

function checksum(digits: string, valueOf: (digit: number, index: number) => number): number {
  return [...digits].reduce(
    (sum, digit, index) => sum + valueOf(digit === 'X' ? 10 : Number(digit), index),
    0,
  );
}

function isIsbn10(text: string): boolean {
  const digits = text.replace(/[\s-]/g, '');
  return /^\d{9}[\dX]$/.test(digits) && checksum(digits, (digit, index) => digit * (index + 1)) % 11 === 0;
}

function isIsbn13(text: string): boolean {
  const digits = text.replace(/[\s-]/g, '');
  return (
    /^\d{13}$/.test(digits) && checksum(digits, (digit, index) => digit * (index % 2 ? 3 : 1)) % 10 === 0
  );
}

function isCreditCard(text: string): boolean {
  const digits = text.replace(/\D/g, '');
  const issued =
    /^(4\d{12}(\d{3})?|(5[1-5]|35|65)\d{14}|6011\d{12}|3[47]\d{13}|3(0[0-5]|[68]\d)\d{11}|(2131|1800)\d{11})$/;
  const luhn = (digit: number, index: number): number =>
    (digits.length - index) % 2 ? digit : digit * 2 - (digit > 4 ? 9 : 0);
  return issued.test(digits) && checksum(digits, luhn) % 10 === 0;
}

function isRgbColor(text: string): boolean {
  const parts = /^rgb\((.*)\)$/s.exec(text)?.[1]?.split(',') ?? [];
  return (
    parts.length === 3 && parts.every((part) => /^(0|[1-9]\d*)$/.test(part.trim()) && Number(part) <= 255)
  );
}

const TESTS = new Map<string, Test>(
  Object.entries({
    bsonobjectid: matching(/^[\da-f]{24}$/i),
    byte: (text: string) => text.length % 4 === 0 && /^[a-z\d+/]+={0,2}$/i.test(text),
    cidr: isCidr,
    creditcard: isCreditCard,
    date: isDate,
    datetime: isDateTime,
    duration: isDuration,
    email: (text: string) => isEmail(text.trim()),
    hexcolor: matching(/^#?([\da-f]{3}){1,2}$/i),
    hostname: isHostname,
    ipv4: (text: string) => isIpv4(text) || (text.includes('.') && isIpv6(text)),
    ipv6: isIpv6,
    isbn: (text: string) => isIsbn10(text) || isIsbn13(text),
    isbn10: isIsbn10,
    isbn13: isIsbn13,
    mac: isMac,
    rgbcolor: isRgbColor,
    ssn: matching(/^\d{3}[- ]\d\d[- ]\d{4}$/),
    uri: isUri,
    uuid: uuid('h', 'h'),
    uuid3: uuid('3', 'h'),
    uuid4: uuid('4', '[89ab]'),
    uuid5: uuid('5', '[89ab]'),
  }),
);

/** Undefined for a format that the API server takes for a comment. */
export function testOfFormat(format: string): Test | undefined {
  return TESTS.get(format.replaceAll('-', ''));
}
