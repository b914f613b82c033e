import { compareText, groupBy, memoize } from '../../../model/util/collections';
import { compareArmApiVersions } from '../version-order';
import { bicepFileSchema } from './bicep';
import { ARM_FORMAT_VERSION, providerFileName, type ArmChange, type ProviderFile } from './format';
import { resourceTypesIn, type ResourceTypes } from './resource-types';
import { diffResourceTypes } from './type-diff';

type Versions = Map<string, ResourceTypes>;

/** Selects by resource name, since folder names change. Of two files with one version, the later counts. */
function collectVersions(documents: Iterable<unknown>, armTypes: string[]): Map<string, Versions> {
  const wanted = new Map(armTypes.map((armType) => [armType.toLowerCase(), armType]));
  const found = new Map<string, Versions>();
  for (const document of documents) {
    const file = bicepFileSchema.parse(document);
    const typesOf = resourceTypesIn(file);
    for (const resource of file.filter((type) => type.$type === 'ResourceType')) {
      const [key = '', apiVersion = ''] = resource.name.toLowerCase().split('@');
      const armType = wanted.get(key);
      if (armType === undefined) continue;
      const versions = found.get(key) ?? new Map<string, ResourceTypes>();
      found.set(key, versions.set(apiVersion, typesOf(armType, resource.body)));
    }
  }
  return found;
}

function providerFile(resources: [string, Versions][]): ProviderFile {
  const changes: ArmChange[] = [];
  const rowOf = memoize((text: string) => changes.push(JSON.parse(text) as ArmChange) - 1);
  const logOf = (versions: Versions): ProviderFile['types'][string] =>
    [...versions]
      .sort(([left], [right]) => compareArmApiVersions(left, right))
      .map(([apiVersion, types], index, sorted) => [
        apiVersion,
        diffResourceTypes(sorted[index - 1]?.[1] ?? types, types).map((change) =>
          rowOf(JSON.stringify(change)),
        ),
      ]);
  const types = Object.fromEntries(resources.map(([key, versions]) => [key, logOf(versions)]));
  return { formatVersion: ARM_FORMAT_VERSION, types, changes };
}

/** From the contents of Bicep `types.json` files to the facts about `armTypes`, by file name. */
export function buildArmFacts(documents: Iterable<unknown>, armTypes: string[]): Map<string, ProviderFile> {
  const resources = [...collectVersions(documents, armTypes)].sort(([left], [right]) =>
    compareText(left, right),
  );
  const providers = groupBy(resources, ([key]) => providerFileName(key));
  return new Map([...providers].map(([name, own]) => [name, providerFile(own)]));
}
