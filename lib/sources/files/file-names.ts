const MANIFEST = /\.(ya?ml|json|tpl|(go)?tmpl)$|(^|[/\\])Kustomization$/i;
const PROSE =
  /\.(md|mdx|markdown|rst|adoc|asciidoc|org|tex|rtf|html?|svg|log|csv|tsv|sarif|tfstate(\.backup)?)$|(^|[/\\])(README|CHANGELOG|LICENSE|NOTICE|NOTES)(\.txt)?$/i;
const SOURCE = /\.(j2|jinja2?|erb|tftpl|tf|hcl|(j|lib)sonnet|cue|(ba|z)?sh|ps1|py|go|[jt]s)$/i;

export function isManifestName(file: string): boolean {
  return MANIFEST.test(file);
}

/** Written for people, or a record of what was: nobody applies it. */
export function isProseName(file: string): boolean {
  return PROSE.test(file);
}

/** A template or a program, even where it happens to parse as YAML. */
export function isSourceName(file: string): boolean {
  return SOURCE.test(file);
}
