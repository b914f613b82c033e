import { createCatalogue, type Catalogue } from '../../catalogue/catalogue';
import { CATALOGUE_FORMAT_VERSION } from '../../catalogue/format';
import { maskObject } from '../../model/masking/mask-object';
import { laterOf } from '../../model/release';
import { defineOperator, type Operator } from '../operator';
import { coverage } from './coverage';
import { deletes } from './deletes';
import { templateInstallationSchema } from './deployment';
import { detailsSchema } from './details';
import { discover } from './discover';
import {
  API_VERSION,
  GROUP,
  INSTANCE,
  NEWEST_RELEASE,
  OPERATOR_NAME,
  RELEASES,
  TEMPLATE,
  TITLE,
} from './keys';
import { links } from './links';
import { maskDocument } from './mask';
import { readLive, readManifest } from './read-resource';
import { alphaApi } from './rules/alpha-api';
import { floatingTag } from './rules/floating-tag';
import { kindRemoved } from './rules/kind-removed';
import { kubernetesFloor } from './rules/kubernetes-floor';
import { missingKeyRule } from './rules/missing-key';
import { orphanIgnored } from './rules/orphan-ignored';
import { templateOpaque } from './rules/template-opaque';
import { versionRemoved } from './rules/version-removed';

/** Upstream publishes no bundles of its CRDs, so the catalogue has only the names of its releases and kinds. */
function createOwnCatalogue(): Catalogue {
  const served = { from: RELEASES[0] ?? NEWEST_RELEASE, until: null };
  const kinds = [TEMPLATE, INSTANCE].map((name) => ({
    ...name,
    plural: `${name.kind.toLowerCase()}s`,
    owner: null,
    armType: null,
    fixedName: null,
    served,
    storage: [],
    versions: { [API_VERSION]: served },
  }));
  return createCatalogue({
    name: OPERATOR_NAME,
    title: TITLE,
    index: { formatVersion: CATALOGUE_FORMAT_VERSION, releases: RELEASES, kinds },
    readGroup: () => ({ formatVersion: CATALOGUE_FORMAT_VERSION, kinds: {}, schemas: [] }),
  });
}

/** `rendered` is the catalogue of the operator whose objects the Templates hold. */
export function templateOperator(rendered: Catalogue): Operator {
  return defineOperator(createOwnCatalogue(), {
    discover,
    readLive: (object, origin) => readLive(object, origin, rendered),
    readManifest: (object, origin) => readManifest(object, origin, rendered),
    detailsSchema: detailsSchema,
    installationSchema: templateInstallationSchema,
    maskDocument: (resource) =>
      resource.group === GROUP ? maskDocument(resource.document) : maskObject(resource.document, undefined),
    defaultTarget: (installed) => laterOf(NEWEST_RELEASE, installed ?? NEWEST_RELEASE),
    sourceRules: [kubernetesFloor, floatingTag, alphaApi],
    resourceRules: [missingKeyRule, orphanIgnored, versionRemoved, kindRemoved, templateOpaque],
    coverage,
    links,
    deletes,
  });
}
