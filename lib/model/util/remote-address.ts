const REMOTE = /[:@?#%=]|\/\/|^github\.com\//;

/** Whatever has a scheme, a user or a query, and Kustomize's `github.com/owner/repository`. It may hold a token. */
export function isRemoteAddress(entry: string): boolean {
  return REMOTE.test(entry);
}

/** Older snapshots name a remote base without a scheme as an absent path. */
export function withoutRemoteAddresses(message: string): string {
  return message.replace(/(?<!\S)(\S+) \(absent\)/g, (whole, entry: string) =>
    isRemoteAddress(entry) ? 'a remote base' : whole,
  );
}
