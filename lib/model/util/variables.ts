// Flux, envsubst and kro; Kustomize and Azure Pipelines; a bare shell variable; a Go template.
const VARIABLE = /\$\{|\$\([\w.-]+\)|\$[A-Z_][A-Z\d_]+\b|\{\{/;
// Azure Pipelines' token replacement; the Argo CD Vault plugin; SOPS.
const PLACEHOLDER = /#\{[\w.-]+\}#|^__[A-Z][A-Z\d_]*__$|<path:|^ENC\[AES256_GCM,/;

/** Whether a tool still has to fill part of the value in. A default is no help: the variable may be set. */
export function isVariable(value: unknown): boolean {
  return typeof value === 'string' && (VARIABLE.test(value) || PLACEHOLDER.test(value));
}

/** SOPS signs a whole file, and keeps the signature in it. */
export function isSopsFile(text: string): boolean {
  return /\bmac"?: *"?ENC\[/.test(text);
}
