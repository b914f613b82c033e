import type { Operator } from '../operator';
import { coverage } from './coverage';
import { deletes } from './deletes';
import { GROUP, INSTANCE, OPERATOR_NAME, RELEASES, TEMPLATE, TITLE } from './keys';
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
import { survey } from './discover';
import { upgradeOf } from './upgrade';

export const templateOperator: Operator = {
  name: OPERATOR_NAME,
  title: TITLE,
  releases: () => RELEASES,

  kinds: () => [TEMPLATE, INSTANCE],
  hasApi: (group) => group === GROUP,
  hasKind: ({ group }) => group === GROUP,
  readLive,
  readManifest,
  maskDocument,
  survey,

  upgradeOf,
  sourceRules: [kubernetesFloor, floatingTag, alphaApi],
  resourceRules: [missingKeyRule, orphanIgnored, versionRemoved, kindRemoved, templateOpaque],
  coverage,

  links,
  deletes,
};
