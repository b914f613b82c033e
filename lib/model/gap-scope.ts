import type { Gap } from './inventory';

const INSTALLATION_SUBJECT =
  /^(deployments\.apps|\/version)$|^service\b(?!\.)|^endpointslices\b|webhookconfiguration/i;
const IN_NAMESPACE = /^Listing (?:is forbidden|failed) in namespace ([a-z\d-]+)[.:]/;

/** Whether it hides something of the operator itself, and no resource. */
export function isAboutInstallation({ reason, subject }: Gap, isOfFiles: boolean): boolean {
  if (reason === 'crds-unreadable' || reason === 'operator-not-found') return true;
  return (
    !isOfFiles && (reason === 'forbidden' || reason === 'unreadable') && INSTALLATION_SUBJECT.test(subject)
  );
}

/** The one namespace that it is about, if so. It goes by the words, which older snapshots have too. */
export function namespaceOfGap({ subject, message }: Gap): string | null {
  return (IN_NAMESPACE.exec(message) ?? /^namespace ([a-z\d-]+)$/.exec(subject))?.[1] ?? null;
}
