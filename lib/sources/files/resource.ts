import { MANIFESTS_SOURCE } from '../../model/inventory';
import { managedByHost } from '../../model/managed-by';
import { maskText } from '../../model/masking/mask-text';
import { isAboutAField, isAboutIdentity } from '../../model/predicates';
import type { ManagedBy, Resource, ValidationError, WrittenAs } from '../../model/resource';
import { stableId } from '../../model/stable-id';
import { remember } from '../../model/util/collections';
import { formatPath } from '../../model/util/field-path';
import { asObject, asText } from '../../model/util/json';
import type { Document, Found } from './found';
import { asPatch } from './patches';
import { repeatedKeyLines } from './repeated-keys';

export { MANIFESTS_SOURCE };

const YAML_FILE = /\.(ya?ml|tpl)$/;
const CHART_FILE = /(^|[/\\])(templates[/\\]|values[^/\\]*$)/;
/** What `helm template` puts above each document, or what only a chart's template says. */
const CHART_TEXT = /^# Source: \S+\/templates\/|\.(Values|Release|Chart)\.|\{\{-? *(include|template) /m;

// One document can hold thousands of objects.
const readsLikeChart = remember(({ text }: Document) => CHART_TEXT.test(text));

/** Whether the object may be a chart's: in its templates or values, or as Helm prints it. */
function mayBeInChart({ form, place }: Found, file: string): boolean {
  if (YAML_FILE.test(file) && (form === 'partial' || CHART_FILE.test(file))) return true;
  return place !== null && readsLikeChart(place.document);
}

/** A host may fill fields in, and may keep keys of its own beside the object's. */
function holdsWhenEmbedded({ problem, acceptedBefore, path }: ValidationError): boolean {
  const mayBeFilledIn = problem === 'required' || problem === 'null' || isAboutIdentity({ path });
  return acceptedBefore || !(mayBeFilledIn || (problem === 'unknown-field' && path.length === 1));
}

function holdsFor(form: Found['form'], error: ValidationError): boolean {
  // Decryption takes this key away.
  if (error.path[0] === 'sops') return false;
  return form === 'partial' ? !isAboutAField(error) : form === 'whole' || holdsWhenEmbedded(error);
}

function managerOf({ host }: Found, file: string): ManagedBy | null {
  if (!host) return null;
  const { name, namespace } = asObject(host.metadata);
  const [hostName, hostNamespace] = [name, namespace].map((text) => asText(maskText(asText(text) ?? '')));
  return managedByHost({
    group: maskText(asText(host.apiVersion)?.split('/').at(-2) ?? ''),
    kind: maskText(asText(host.kind) ?? ''),
    namespace: hostNamespace ?? null,
    name: hostName ?? file,
  });
}

function idInHost(id: string, manager: ManagedBy | null): string {
  return manager ? stableId(id, manager.kind, manager.namespace, manager.name) : id;
}

function inHost(resource: Resource, manager: ManagedBy | null): Resource {
  if (!manager) return resource;
  return {
    ...resource,
    // CAPZ applies its objects in its own namespace. Of other hosts that is not known.
    namespace: resource.namespace ?? (manager.tool === 'capz' ? manager.namespace : null),
    managedBy: [manager, ...resource.managedBy],
  };
}

export function writtenAsOf({ id, namespace, name, location, managedBy: [producer] }: Resource): WrittenAs {
  return { id, namespace, name, file: location?.file ?? '', ...(producer && { producer }) };
}

/** What an id holds beside the object's own name. */
interface Identity {
  source: string;
  key: string;
}

/** Validates and masks what was found, as far as its form allows. */
export function toResource(found: Found, file: string, identity?: Identity): Resource {
  const { value, operator, form, isPatch, lineOf } = found;
  const origin = { source: MANIFESTS_SOURCE, location: { file, line: lineOf([]) }, lineOf };
  const resource = operator.readManifest(value, origin, operator.catalogue);
  resource.validationErrors = resource.validationErrors.filter((error) => holdsFor(form, error));
  const lines = resource.validationErrors
    .filter(isAboutAField)
    .map(({ path }): [string, number] => [formatPath(path), lineOf(path)]);
  if (found.repeatedKeys) {
    const repeated = repeatedKeyLines(found, resource.document);
    resource.repeatedKeys = [...repeated.keys()];
    for (const entry of repeated) lines.push(entry);
  }
  if (lines.length > 0) resource.lines = Object.fromEntries(lines);
  if (mayBeInChart(found, file)) resource.isFromChart = true;
  const manager = managerOf(found, file);
  resource.id = idInHost(resource.id, manager);
  if (identity && (identity.key !== file || identity.source !== MANIFESTS_SOURCE)) {
    const { source, key } = identity;
    resource.writtenAs = [writtenAsOf(resource)];
    resource.id = idInHost(
      stableId(source, resource.group, resource.kind, resource.namespace, resource.name, key),
      managerOf(found, key),
    );
  }
  return inHost(isPatch ? asPatch(resource) : resource, manager);
}
