import { shownAddress } from '../../model/address';
import { splitApiVersion } from '../../model/group-kind';
import { valuesAt } from '../../model/util/field-path';
import { asObject, asText, type JsonObject } from '../../model/util/json';
import { application } from './argo/application';
import { applicationSet } from './argo/application-set';
import { describeName, isOwnRepository, nameOf, type Deployer } from './build';
import { helmRelease } from './flux/helm-release';
import { fluxKustomization } from './flux/kustomization';

const DEPLOYS_MORE = /(?:kustomize|helm)\.toolkit\.fluxcd\.io|argoproj\.io/;

/** The Flux Operator's own templates are not rendered. */
const resourceSet: Deployer = {
  render(object, build) {
    if (DEPLOYS_MORE.test(JSON.stringify(object.value.spec)))
      build.unread.push({
        address: describeName(nameOf(object)),
        what: 'what the objects in it deploy',
        advice: 'Build it with flux-operator, save that in the repository, and check it there.',
      });
    return Promise.resolve(null);
  },
};

/** The Flux Operator's bootstrap. A path in this repository is an entry point of its own. */
const fluxInstance: Deployer = {
  render(object, build) {
    const url = asText(asObject(asObject(object.value.spec).sync).url);
    if (url && !isOwnRepository(url, build))
      build.unread.push({
        address: shownAddress(url),
        what: `what ${describeName(nameOf(object))} deploys`,
        advice: 'Check that path in a checkout of its own.',
      });
    return Promise.resolve(null);
  },
};

/** Each with the keys of which its spec has one. What has none is only a patch. */
const DEPLOYERS = new Map<string, [Deployer, ...keys: string[]]>([
  ['Kustomization.kustomize.toolkit.fluxcd.io', [fluxKustomization, 'sourceRef']],
  ['HelmRelease.helm.toolkit.fluxcd.io', [helmRelease, 'chart.spec.sourceRef', 'chartRef']],
  ['Application.argoproj.io', [application, 'source', 'sources', 'sourceHydrator']],
  ['ApplicationSet.argoproj.io', [applicationSet, 'generators']],
  ['FluxInstance.fluxcd.controlplane.io', [fluxInstance, 'sync']],
  ['ResourceSet.fluxcd.controlplane.io', [resourceSet, 'resources', 'resourcesTemplate']],
]);

export function deployerOf({ apiVersion, kind, spec }: JsonObject): Deployer | undefined {
  const [deployer, ...keys] =
    DEPLOYERS.get(`${String(kind)}.${splitApiVersion(String(apiVersion)).group}`) ?? [];
  return keys.some((key) => valuesAt(spec, key.split('.'))[0] !== undefined) ? deployer : undefined;
}
