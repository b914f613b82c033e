import { mapValues } from 'es-toolkit/object';
import { asObject, type JsonObject } from '../../../model/util/json';
import type { Build, Rendered } from '../build';
import { buildKustomization } from '../kustomize';
import { kustomizationIn, readKustomization } from '../kustomize/kustomization';
import { at, itemsAt, type Located } from '../located';
import type { Repository } from '../repository';
import { withEnvironment } from './environment';
import { madeFrom } from './overlay';

/** `[name=]image[:tag][@digest]`, as `kustomize edit set image` takes it. */
function imageOf(text: string): JsonObject {
  const [, name, image, newTag, digest] = /^(?:([^=]*)=)?(.*?)(?::([^:/@]+))?(?:@(.*))?$/s.exec(text) ?? [];
  return { name: name ?? image, newName: name && image, newTag, digest };
}

/** Argo CD edits the kustomization in the folder, and adds no layer. */
export function buildWithOptions(
  source: Located,
  application: Rendered,
  { folder, repository }: { folder: string; repository: Repository },
  build: Build,
): Promise<Rendered[]> {
  const options = at(source, 'kustomize');
  const { namespace, namePrefix, nameSuffix, commonLabels, commonAnnotations, ...flags } = asObject(
    options.value,
  );
  const expand = (text: unknown): string => withEnvironment(text, source, application);
  const fields = Object.fromEntries(
    Object.entries({ namespace, namePrefix, nameSuffix }).filter(([, own]) => own),
  );
  const file = kustomizationIn(folder, repository);
  if (commonAnnotations && file)
    fields.commonAnnotations = {
      ...asObject(readKustomization(file).value.commonAnnotations),
      ...mapValues(asObject(commonAnnotations), flags.commonAnnotationsEnvsubst ? expand : String),
    };
  const labels = madeFrom(at(options, 'commonLabels'), {
    pairs: mapValues(asObject(commonLabels), expand),
    includeSelectors: !flags.labelWithoutSelector,
    includeTemplates: flags.labelIncludeTemplates === true,
  });
  const append = {
    labels: commonLabels ? [labels] : [],
    images: itemsAt(options, 'images').map((own) => madeFrom(own, imageOf(expand(own.value)))),
    replicas: itemsAt(options, 'replicas').map((own) =>
      madeFrom(own, { name: at(own, 'name').value, count: Number(at(own, 'count').value) }),
    ),
    patches: itemsAt(options, 'patches'),
    components: itemsAt(options, 'components').filter(
      ({ value }) => !flags.ignoreMissingComponents || repository.find(folder, String(value)),
    ),
  };
  return buildKustomization({ folder, repository, fields, append }, build);
}
