import { rulesIn } from '../../engine/define-rule';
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
import { namedApis } from './named-apis';
import { readLive, readManifest } from './read-resource';
import * as rules from './rules';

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
    // The catalogue also takes a group in the wrong case, for a schema check to report. Here there is none.
    hasApi: (group) => group === GROUP,
    discover,
    readLive: (object, origin) => readLive(object, origin, rendered),
    readManifest: (object, origin) => readManifest(object, origin, rendered),
    detailsSchema: detailsSchema,
    installationSchema: templateInstallationSchema,
    maskDocument: (resource) =>
      resource.group === GROUP ? maskDocument(resource.document) : maskObject(resource.document, undefined),
    defaultTarget: (installed) => laterOf(NEWEST_RELEASE, installed ?? NEWEST_RELEASE),
    ...rulesIn(rules),
    namedApis,
    coverage,
    links,
    deletes,
  });
}
