import { shownAddress } from '../../../model/address';
import { splitApiVersion } from '../../../model/group-kind';
import { maskName } from '../../../model/masking/shapes';
import { asObject, asText } from '../../../model/util/json';
import { describeName, nameOf, noteFailure, SOME_CLUSTERS, type Deployer, type Rendered } from '../build';
import { at, itemsAt, type Located } from '../located';
import { destinationNamespaceOf } from './environment';
import { renderSource } from './source';
import { holdsUnknown } from './unknown';

const OWN_SERVER = /^kubernetes\.default(?:\.svc(?:\.cluster\.local)?)?$/;

function sourcesOf(object: Rendered): Located[] {
  const several = itemsAt(object, 'spec', 'sources');
  if (several.length > 0) return several;
  const dry = at(object, 'spec', 'sourceHydrator', 'drySource');
  return [dry.value ? dry : at(object, 'spec', 'source')];
}

function identityOf(object: Rendered): string {
  return JSON.stringify([splitApiVersion(String(object.value.apiVersion)).group, nameOf(object)]);
}

/** Of an object that several sources have, Argo CD applies the last. */
function lastOfEach(bySource: Rendered[][]): Rendered[] {
  const last = new Map(bySource.flatMap((own) => own.map((object) => [identityOf(object), own] as const)));
  return bySource.flatMap((own) => own.filter((object) => last.get(identityOf(object)) === own));
}

export const application: Deployer = {
  clusterOf(object) {
    const { name, server } = asObject(at(object, 'spec', 'destination').value);
    if (holdsUnknown([name, server])) return SOME_CLUSTERS;
    if (asText(name)) return name === 'in-cluster' ? undefined : maskName(String(name));
    const host = asText(server) && shownAddress(String(server)).replace(/^\w+:\/\/|:443$/g, '');
    return host && !OWN_SERVER.test(host) ? host : undefined;
  },

  async render(object, build) {
    const defaultNamespace = destinationNamespaceOf(object);
    const results: (Rendered[] | null)[] = [];
    for (const source of sourcesOf(object)) {
      const objects = await renderSource(source, object, build).catch((error: unknown) => {
        noteFailure(build, source.placeOf([]), error, `${describeName(nameOf(object))} was not checked.`);
        return null;
      });
      results.push(objects && objects.map((own) => ({ ...own, defaultNamespace })));
    }
    const objects = lastOfEach(results.map((own) => own ?? []));
    return results.includes(null) ? { some: objects } : objects;
  },
};
