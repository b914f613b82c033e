import { BlockList, isIP } from 'node:net';
import { domainToASCII } from 'node:url';

function variable(name: string): string {
  return process.env[name] || process.env[name.toLowerCase()] || '';
}

function isInRange(host: string, address: string, prefix?: number): boolean {
  const ipVersion = (ip: string): 'ipv4' | 'ipv6' => (isIP(ip) === 4 ? 'ipv4' : 'ipv6');
  const bits = isIP(address) === 4 ? 32 : 128;
  if (!isIP(host) || !isIP(address) || (prefix ?? bits) > bits) return false;
  const range = new BlockList();
  range.addSubnet(address, prefix ?? bits, ipVersion(address));
  return range.check(host, ipVersion(host));
}

function exempts(entry: string, host: string, port: string): boolean {
  if (entry === '*') return true;
  const [, network, prefix] = /^(.+)\/(\d+)$/.exec(entry) ?? [];
  if (network) return isInRange(host, network, Number(prefix));

  const [, name = entry, onlyPort] = /^\[(.+)\]:(\d*)$/.exec(entry) ?? /^([^:]+):(\d*)$/.exec(entry) ?? [];
  if (onlyPort && onlyPort !== port) return false;
  if (isIP(name) || isIP(host)) return isInRange(host, name);
  const bare = name.replace(/^\*?\./, '');
  const domain = domainToASCII(bare);
  // A leading dot leaves the domain itself out.
  return domain !== '' && (host.endsWith(`.${domain}`) || (host === domain && bare === name));
}

/** The proxy that HTTPS_PROXY, HTTP_PROXY and NO_PROXY name, as Go reads them, but with no exception for loopback. */
export function proxyFor(url: string): string | undefined {
  const { protocol, hostname, port } = new URL(url);
  const isSecure = protocol === 'https:';
  const proxy = variable(isSecure ? 'HTTPS_PROXY' : 'HTTP_PROXY');
  const host = hostname.replace(/^\[|\]$/g, '');
  const isExempt = variable('NO_PROXY')
    .split(',')
    .some((entry) => exempts(entry.trim().toLowerCase(), host, port || (isSecure ? '443' : '80')));
  if (!proxy || isExempt) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}
