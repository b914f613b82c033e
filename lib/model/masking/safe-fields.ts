import { maskArmId, maskId, maskName, maskPublicUrl, maskQuantity, maskUrl, type Masker } from './shapes';

function table(rows: [Masker, string][]): ReadonlyMap<string, Masker> {
  return new Map(rows.flatMap(([masker, words]) => words.split(/\s+/).map((word) => [word, masker])));
}

/** By the last word of a field's name. */
const BY_LAST_WORD = table([
  [
    maskName,
    `name names username namespace namespaces kind group groups type types version versions
     location locations region regions zone zones sku tier family size sizes publisher offer
     prefix prefixes cidr cidrs ip range ranges port ports subnet fqdn fqdns domain domains subdomain hostname
     protocol policy policies category categories state charset collation`,
  ],
  [maskId, 'id ids identity identities scope scopes'],
  [
    maskQuantity,
    'time date duration interval timeout period window frequency retention enabled count surge unavailable',
  ],
  [maskUrl, 'url urls uri endpoint'],
]);

const BY_NAME = table([
  [
    maskName,
    `administratorLogin actions notActions dataActions notDataActions audiences bypass streams privileges
     address ipAddress ipAddresses ipv4Address ipv6Address startIpAddress endIpAddress nextHopIpAddress privateIpAddress
     privateIPAddress radiusServerAddress sourceAddresses destinationAddresses ipAddressOrRange dnsServers cname domainNameLabel
     groupIds image branch releaseTrain timeZone`,
  ],
  [maskArmId, 'armId'],
  [maskId, 'managedBy'],
  [maskPublicUrl, 'issuer authUrl'],
]);

/** Free text, for all that they end in "name". */
const PROSE = /^(display|friendly|first|last)Name$|DistinguishedName$/;

/** Fields that mean something only by what holds them. */
const BY_PARENT = table([[maskName, 'ipRules.value ipv6Rules.value capabilities.value spec.subject']]);

/** How a string field of a schema is shown, if it is known to hold no secret. */
export function maskerOfField(parent: string, name: string): Masker | undefined {
  if (PROSE.test(name)) return undefined;
  const lastWord = /(?:[A-Z]+s?|[A-Z]?[a-z]+)$/.exec(name)?.[0].toLowerCase() ?? '';
  return BY_PARENT.get(`${parent}.${name}`) ?? BY_NAME.get(name) ?? BY_LAST_WORD.get(lastWord);
}

/** The labels and annotations in which a tool keeps a name or a switch. */
const SAFE_METADATA: Record<string, string> = {
  'serviceoperator.azure.com': `reconcile-policy reconcile-policy-if-exists credential-from operator-namespace version
    last-reconciled-version latest-reconciled-generation owner-name owner-group-kind owner-uid azure-name-from-config`,
  'app.kubernetes.io': 'name instance version component part-of managed-by',
  'helm.sh': 'chart resource-policy hook hook-delete-policy',
  'meta.helm.sh': 'release-name release-namespace',
  'helm.toolkit.fluxcd.io': 'name namespace',
  'kustomize.toolkit.fluxcd.io': 'name namespace prune reconcile force ssa',
  'argocd.argoproj.io': 'instance tracking-id sync-wave',
  'cluster.x-k8s.io': 'cluster-name provider paused',
  'templates.v2.stakater.com': 'instance-name instance-namespace deletion-policy',
  'kro.run': 'instance-name instance-namespace',
};

const SYNC_OPTIONS = /^(?:[A-Za-z]+=(?:true|false|confirm),? ?)+$/;

export const METADATA_MASKERS: ReadonlyMap<string, Masker> = new Map([
  ...Object.entries(SAFE_METADATA).flatMap(([domain, names]) =>
    names.split(/\s+/).map((name): [string, Masker] => [`${domain}/${name}`, maskName]),
  ),
  ['serviceoperator.azure.com/resource-id', maskArmId],
  ['argocd.argoproj.io/sync-options', (text) => (SYNC_OPTIONS.test(text) ? text : maskName(text))],
]);
