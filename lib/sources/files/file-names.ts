export const MANIFEST_NAME = /\.(ya?ml|json|tpl|(go)?tmpl)$|(^|[/\\])Kustomization$/i;
/** Written for people, or a record of what was: nobody applies it. */
export const PROSE_NAME =
  /\.(md|mdx|markdown|rst|adoc|asciidoc|org|tex|rtf|html?|svg|log|csv|tsv|sarif|tfstate(\.backup)?)$|(^|[/\\])(README|CHANGELOG|LICENSE|NOTICE|NOTES)(\.txt)?$/i;
/** A template or a program, even where it happens to parse as YAML. */
export const SOURCE_NAME = /\.(j2|jinja2?|erb|tftpl|tf|hcl|(j|lib)sonnet|cue|(ba|z)?sh|ps1|py|go|[jt]s)$/i;
export const KUSTOMIZATION_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];
export const SKIPPED_FOLDERS = new Set(['.git', 'node_modules']);
