export { alphaApi } from './alpha-api';
export { floatingTag } from './floating-tag';
export { kubernetesFloor } from './kubernetes-floor';
export { missingKeyRule } from './missing-key';
export { orphanIgnored } from './orphan-ignored';
export { templateOpaque } from './template-opaque';
