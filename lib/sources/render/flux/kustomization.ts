import { maskText } from '../../../model/masking/mask-text';
import { asObject, asText, type JsonObject } from '../../../model/util/json';
import { UserError } from '../../../model/util/user-error';
import { isVariable } from '../../../model/util/variables';
import { describeName, nameOf, type Deployer, type ObjectName, type Rendered } from '../build';
import { buildKustomization } from '../kustomize';
import { kustomizationIn } from '../kustomize/kustomization';
import { at, itemsAt } from '../located';
import { relativePath } from '../repository';
import { listFolder } from './listing';
import { clusterOf, isBootstrap, referenceOf, sourceOf } from './sources';
import { substitute, variableSourcesOf } from './substitute';

function sourceRefOf(object: Rendered): ObjectName {
  return referenceOf(at(object, 'spec', 'sourceRef').value, object);
}

export function withCommonMetadata(objects: Rendered[], common: unknown): Rendered[] {
  const added = Object.entries(asObject(common)).filter(([key]) => key === 'labels' || key === 'annotations');
  if (added.length === 0) return objects;
  return objects.map((object) => {
    const metadata: JsonObject = { ...asObject(object.value.metadata) };
    for (const [key, entries] of added) metadata[key] = { ...asObject(metadata[key]), ...asObject(entries) };
    return { ...object, value: { ...object.value, metadata } };
  });
}

export const fluxKustomization: Deployer = {
  clusterOf,
  needs: (object) => [sourceRefOf(object), ...variableSourcesOf(object)].filter((own) => !isBootstrap(own)),

  async render(object, build) {
    const spec = asObject(object.value.spec);
    const written = asText(spec.path) ?? '.';
    const source = await sourceOf(sourceRefOf(object), `what ${describeName(nameOf(object))} deploys`, build);
    if (!source) return null;
    const { repository } = source;
    if (isVariable(written))
      throw new UserError(`Its path ${maskText(written)} holds a variable that is not known`);
    const { real: folder, isFolder } = repository.resolve(repository.root, relativePath(written));
    if (build.isExcluded(folder)) return null;
    if (!isFolder) throw new UserError(`${repository.nameOf(folder)} is a file, where a folder belongs`);

    const entries = kustomizationIn(folder, repository)
      ? undefined
      : listFolder(folder, repository, source.ignore);
    if (entries?.length === 0 && repository.find(folder, '.gitkeep') === undefined)
      build.notices.push(
        `${describeName(nameOf(object))} deploys nothing: ${repository.nameOf(folder)} holds no manifest.`,
      );
    const { targetNamespace: namespace, namePrefix, nameSuffix } = spec;
    const fields = Object.fromEntries(
      Object.entries({ namespace, namePrefix, nameSuffix }).filter(([, own]) => own),
    );
    const append = {
      patches: itemsAt(object, 'spec', 'patches'),
      images: itemsAt(object, 'spec', 'images'),
      components: itemsAt(object, 'spec', 'components').filter(
        ({ value }) => !spec.ignoreMissingComponents || repository.find(folder, String(value)),
      ),
    };
    const listing = entries && {
      entries: entries.filter((entry) => !build.isExcluded(entry)),
      by: at(object, 'spec', 'path'),
    };
    const built = await buildKustomization({ folder, repository, listing, fields, append }, build);
    return withCommonMetadata(substitute(built, object, build), spec.commonMetadata);
  },
};
