#!/bin/sh
# Backs up every Azure Service Operator object of a cluster, and brings them back without touching Azure.
#
#   sh aso-backup.sh ACTION FOLDER [--context NAME] [--kubeconfig FILE]
#
#   save      Writes the objects and their CRDs to a new FOLDER. It only reads the cluster.
#   reset     With ASO stopped, takes all its objects out of the cluster, and puts the saved CRDs in place.
#   restore   With ASO running again, creates the saved objects with the policy skip.
#   policies  Gives its saved policy to each object that has found its Azure resource.
#
# Each stops at the first error, and can then be run again.
set -eu
umask 077

die() {
  echo "error: $1" >&2
  exit 1
}

[ $# -ge 2 ] && [ -n "$2" ] || die 'Usage: sh aso-backup.sh save|reset|restore|policies FOLDER [kubectl flags]'
action=$1 folder=${2%/}
shift 2
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT
trap 'exit 1' HUP INT TERM
# From here on, "$@" holds the flags of kubectl. Its usual cache may know the versions of another release.
set -- "$@" --cache-dir "$tmp/cache"

aso=serviceoperator.azure.com
policy=$aso/reconcile-policy
manager=--field-manager=aso-backup
of_one_life='"uid":null,"resourceVersion":null,"generation":null,"creationTimestamp":null,"deletionTimestamp":null,
  "deletionGracePeriodSeconds":null,"managedFields":null,"ownerReferences":null,"finalizers":null'
# With a link to an owner that is gone, a copy would be collected at once; without skip, Azure's resource would go too.
defused='{"status":null,"metadata":{'$of_one_life',
  "labels":{"'$aso'/last-reconciled-version":null,"'$aso'/owner-uid":null},
  "annotations":{"'$policy'":"skip","'$aso'/operator-namespace":null,"'$aso'/latest-reconciled-generation":null,
    "'$aso'/poller-resume-id":null,"'$aso'/poller-resume-token":null,"'$aso'/bi-poller-resume-token":null}}}'
# NAMESPACE APIVERSION KIND NAME, then the owner's APIVERSION KIND NAME UID CONTROLLER
links='{{$o := .}}{{range .metadata.ownerReferences}}{{$o.metadata.namespace}} {{$o.apiVersion}} {{$o.kind}} {{$o.metadata.name}}
  {{- " "}}{{.apiVersion}} {{urlquery .kind}} {{urlquery .name}} {{urlquery .uid}} {{or .controller false}}{{"\n"}}{{end}}'

# $tmp/crds: PLURAL GROUP KIND STORAGE_VERSION ,SERVED,VERSIONS,
list_crds() {
  kubectl "$@" get customresourcedefinitions -o go-template='{{range .items}}{{.spec.names.plural}} {{.spec.group}}
    {{- " "}}{{.spec.names.kind}} {{range .spec.versions}}{{if .storage}}{{.name}}{{end}}{{end}} ,
    {{- range .spec.versions}}{{if .served}}{{.name}},{{end}}{{end}} {{range $k, $v := .metadata.labels}}{{$k}}={{$v}},{{end}}
    {{- with .spec.conversion}}{{with .webhook}}{{with .clientConfig.service}}{{.name}}{{end}}{{end}}{{end}}{{"\n"}}{{end}}' >"$tmp/rows"
  # Other projects use azure.com too.
  awk '$2 ~ /[.]azure[.]com$/ && ($4 ~ /^v.*[0-9][0-9][0-9][0-9].*storage$/ ||
    $6 ~ /io\/name=azure-service-operator,|serviceoperator[.]azure[.]com\/version=|azureserviceoperator-webhook-service$/) {
    print $1, $2, $3, $4, $5 }' "$tmp/rows" >"$tmp/crds"
}

# $tmp/index: NAMESPACE AT_WRITTEN_VERSION AT_STORAGE_VERSION CRD/NAME UID POLICY STATE FINALIZERS GENERATION
list_objects() {
  list_crds "$@"
  : >"$tmp/index"
  [ -s "$tmp/crds" ] || return 0
  kubectl "$@" get --all-namespaces "$(awk '{ printf "%s%s.%s.%s", (NR > 1 ? "," : ""), $1, $4, $2 }' "$tmp/crds")" \
    -o go-template='{{range .items}}{{.apiVersion}} {{.kind}} {{.metadata.namespace}} {{.metadata.name}} {{.metadata.uid}} =
    {{- with .spec}}{{with .originalVersion}}{{urlquery .}}{{end}}{{end}} =
    {{- with .metadata.annotations}}{{with index . "'$policy'"}}{{urlquery .}}{{end}}{{end}} =
    {{- if .metadata.deletionTimestamp}}deleting{{else}}{{with .status}}{{range .conditions}}
    {{- if and (eq .type "Ready") (eq .status "True")}}ready{{end}}{{end}}{{end}}{{end}} =
    {{- if .metadata.finalizers}}held{{end}} {{.metadata.generation}}{{"\n"}}{{end}}' >"$tmp/rows"
  # A written version that is no longer served survives only in a copy at the storage version.
  awk 'NR == FNR { plural[$2, $3] = $1; served[$2, $3] = $5; next }
    { split($1, api, "/"); type = plural[api[1], $2]; written = substr($6, 2); end = "." api[1] "/" $4
      if (!index(served[api[1], $2], "," written ",")) written = api[2]
      print $3, type "." written end, type "." api[2] end, type end, $5, $7, $8, $9, $10 }' "$tmp/crds" "$tmp/rows" >"$tmp/index"
}

namespaces() {
  awk '!seen[$1]++ { print $1 }' "$tmp/index"
}

# Prints column $2 of the index for namespace $1.
names_in() {
  awk -v ns="$1" -v column="$2" '$1 "" == ns { print $column }' "$tmp/index"
}

# Writes each namespace's objects to the folder $1, by the names in column $2, in a form that is safe to apply.
copy_objects() {
  into=$1 column=$2
  shift 2
  mkdir "$into"
  : >"$tmp/links"
  for namespace in $(namespaces); do
    names_in "$namespace" "$column" | xargs kubectl "$@" -n "$namespace" get -o json >"$tmp/raw.json"
    kubectl "$@" patch --local -f "$tmp/raw.json" --type merge -p '{}' -o go-template="$links" >>"$tmp/links"
    kubectl "$@" patch --local -f "$tmp/raw.json" --type merge -p "$defused" -o json >"$into/$namespace.json"
  done
}

cluster_id() {
  kubectl "$@" get namespace kube-system -o jsonpath='{.metadata.uid}'
}

check_backup() {
  [ -f "$folder/index" ] && [ -s "$folder/cluster/crds.json" ] || die "$folder is not a whole backup."
  kubectl "$@" patch --local -f "$folder/cluster/crds.json" --type merge -p '{}' -o name >"$tmp/rows"
  [ ! -s "$folder/index" ] || kubectl "$@" patch --local -f "$folder/objects" --type merge -p '{}' -o name >>"$tmp/rows"
  [ "$(wc -l <"$tmp/rows")" -eq "$(cat "$folder/index" "$folder/crds" | wc -l)" ] || die "$folder lacks objects that it lists."
}

# $tmp/operators: KIND NAMESPACE NAME REPLICAS_OR_PHASE
list_operators() {
  kubectl "$@" get deployments.apps,pods --all-namespaces -o go-template='{{range .items}}{{.kind}} {{.metadata.namespace}}
    {{- " "}}{{.metadata.name}} {{if eq .kind "Pod"}}{{.status.phase}}{{else}}{{.spec.replicas}}{{end}}
    {{- " "}}{{with .metadata.labels}}{{with index . "app.kubernetes.io/name"}}{{.}}{{end}}{{end}},
    {{- with or .spec.containers .spec.template.spec.containers}}{{range .}}{{.name}}={{.image}},{{end}}{{end}}{{"\n"}}{{end}}' >"$tmp/rows"
  awk '$3 $5 ~ /azure-?service-?operator/ && $3 $5 ~ /manager|operator[:@,]/ { print $1, $2, $3, $4 }' "$tmp/rows" >"$tmp/operators"
}

check_stopped() {
  list_operators "$@"
  [ -s "$tmp/operators" ] || [ "${ASO_IS_STOPPED:-}" = yes ] ||
    die 'No Deployment of ASO was found. If you are sure that it runs nowhere, set ASO_IS_STOPPED=yes.'
  running=$(awk '$4 !~ /^(0|Succeeded|Failed)$/ { printf " %s %s/%s", $1, $2, $3 }' "$tmp/operators")
  [ -z "$running" ] || die "ASO is not stopped:$running. Nothing was deleted."
}

save() {
  [ ! -e "$folder" ] || die "$folder exists, and may hold the only copy. Move it away first. Nothing was saved."
  list_objects "$@"
  [ -s "$tmp/crds" ] || die 'This cluster has no CRD of ASO. Is it the right context?'
  mkdir "$folder"
  trap 'rm -rf "$tmp" "$folder"; echo "error: Nothing was saved." >&2' EXIT
  echo '*' >"$folder/.gitignore"
  mkdir "$folder/cluster"
  cluster_id "$@" >"$folder/cluster/id"
  awk '{ print $1 "." $2 }' "$tmp/crds" | xargs kubectl "$@" get customresourcedefinitions -o json >"$tmp/raw.json"
  kubectl "$@" patch --local -f "$tmp/raw.json" --type merge -p '{"status":null,"metadata":{'"$of_one_life"'}}' -o json >"$folder/cluster/crds.json"
  copy_objects "$folder/objects" 2 "$@"
  # ASO links an object to its ASO owner again, but not to any other, such as CAPZ's.
  awk 'NR == FNR { isOwn[$2, $3] = 1; next } { split($5, api, "/") } !isOwn[api[1], $6]' "$tmp/crds" "$tmp/links" >"$folder/links"
  cp "$tmp/crds" "$tmp/index" "$folder"
  check_backup "$@"
  trap 'rm -rf "$tmp"' EXIT
  echo "Saved $(grep -c . "$folder/index") objects in $folder. It holds whatever secret values their specs do."
}

# Or the garbage collector would take the exported Secrets and ConfigMaps from the pods that use them.
unlink_exports() {
  for namespace in $(namespaces); do
    kubectl "$@" -n "$namespace" get secrets,configmaps -o go-template="{{range .items}}$links{{end}}" >"$tmp/rows"
    awk 'NR == FNR { isOwn[$5] = 1; next } isOwn[$8]' "$tmp/index" "$tmp/rows" >"$tmp/exports"
    cat "$tmp/exports" >>"$folder/exports"
    while read -r _ _ kind name _ _ _ uid _; do
      kubectl "$@" -n "$namespace" patch "$kind/$name" $manager -p '{"metadata":{"ownerReferences":[{"$patch":"delete","uid":"'"$uid"'"}]}}'
    done <"$tmp/exports"
  done
}

# Under its old policy, an object that changed after the backup would undo that change in Azure.
note_changes() {
  # An earlier run may have set skip on an object, or deleted it.
  [ -e "$folder/changed" ] && again=1 || again=0
  awk -v again="$again" 'FILENAME == ARGV[1] { life[$1, $4] = $5 " " $9; now[$1, $4] = $6; next }
    again && now[$1, $4] == "" { next }
    life[$1, $4] != ($5 " " $9) || (now[$1, $4] != $6 && !(again && now[$1, $4] == "=skip")) { print $1, $4 }' \
    "$tmp/index" "$folder/index" >"$tmp/changed"
  [ "$again" = 0 ] || cat "$folder/changed" >>"$tmp/changed"
  sort -u "$tmp/changed" >"$folder/changed.new"
  mv "$folder/changed.new" "$folder/changed"
}

reset() {
  check_backup "$@"
  cluster=$(cluster_id "$@")
  [ "$cluster" = "$(cat "$folder/cluster/id")" ] || die "$folder is not a backup of this cluster."
  check_stopped "$@"

  # No webhook answers now, and every write would wait for one. Installing ASO brings them back.
  kubectl "$@" get mutatingwebhookconfigurations,validatingwebhookconfigurations -o go-template='{{range .items}}{{.kind}}/{{.metadata.name}}
    {{- range .webhooks}}{{$hook := .}}{{range .rules}}{{range .apiGroups}} {{with $hook.clientConfig.service}}{{.name}}{{end}}:{{.}}{{end}}{{end}}{{end}}{{"\n"}}{{end}}' >"$tmp/rows"
  awk '{ for (i = 2; i <= NF; i++) if ($i !~ /azure-?service-?operator.*:.*[.]azure[.]com$/) next } NF > 1 { print $1 }' "$tmp/rows" >"$tmp/webhooks"
  [ ! -s "$tmp/webhooks" ] || xargs kubectl "$@" delete <"$tmp/webhooks"
  list_crds "$@"
  awk '{ print $1 "." $2 }' "$tmp/crds" >"$tmp/names"
  if [ -s "$tmp/names" ]; then
    xargs kubectl "$@" patch customresourcedefinitions --type merge -p '{"spec":{"conversion":{"strategy":"None","webhook":null}}}' <"$tmp/names"
    # The API server takes a moment to stop calling the webhook.
    sleep 2

    list_objects "$@"
    removed=$(mktemp -d "$folder/removed-XXXXXX")
    copy_objects "$removed/objects" 3 "$@"
    cp "$tmp/index" "$removed"
    note_changes
    : >"$folder/begun-in-$cluster"
    unlink_exports "$@"
    for namespace in $(namespaces); do
      names_in "$namespace" 3 | xargs kubectl "$@" -n "$namespace" patch $manager --type merge \
        -p '{"metadata":{"finalizers":null,"annotations":{"'$policy'":"skip"}}}'
    done

    # Either of these alone keeps ASO from deleting in Azure.
    list_objects "$@"
    unsafe=$(awk '$6 != "=skip" || $8 != "=" { printf " %s/%s", $1, $4 }' "$tmp/index")
    [ -z "$unsafe" ] || die "Something still writes these:$unsafe. Suspend it. Nothing was deleted."
    check_stopped "$@"
    xargs kubectl "$@" delete customresourcedefinitions <"$tmp/names"
    awk -v copies="$removed" 'FILENAME == ARGV[1] { isSaved[$1, $4] = 1; next }
      !isSaved[$1, $4] { print "Newer than the backup, and left in Azure: " $1 "/" $4 ". A copy is in " copies }' "$folder/index" "$removed/index"
  fi
  rm -f "$folder/managed-in-$cluster"
  kubectl "$@" apply --server-side $manager -f "$folder/cluster/crds.json"
  echo 'The saved CRDs are in place, without objects. Install their release of ASO, then restore.'
}

# Links each dependent in the file $1 to the owner that has the name today.
relink() {
  rows=$1
  shift
  while read -r namespace api kind name owner_api owner_kind owner _ controller; do
    case $owner_api in */*) type=$owner_kind.${owner_api#*/}.${owner_api%/*} ;; *) type=$owner_kind ;; esac
    if ! uid=$(kubectl "$@" -n "$namespace" get "$type/$owner" -o jsonpath='{.metadata.uid}'); then
      echo "warning: $kind $namespace/$name is left without its owner, $owner_kind $owner." >&2
      continue
    fi
    # Applying a link to an export that has gone meanwhile would create an empty one.
    [ "$api" != v1 ] || kubectl "$@" -n "$namespace" get "$kind/$name" -o name >/dev/null || continue
    [ "$controller" = true ] && controller=',"controller":true' || controller=
    printf '{"apiVersion":"%s","kind":"%s","metadata":{"name":"%s","ownerReferences":[{"apiVersion":"%s","kind":"%s","name":"%s","uid":"%s"%s}]}}' \
      "$api" "$kind" "$name" "$owner_api" "$owner_kind" "$owner" "$uid" "$controller" |
      kubectl "$@" -n "$namespace" apply --server-side "$manager-$uid" -f -
  done <"$rows"
}

restore() {
  check_backup "$@"
  [ -s "$folder/index" ] || return 0
  list_objects "$@"
  kept=$(awk 'NR == FNR { isSaved[$5] = 1; next } isSaved[$5] { print $1 "/" $4; exit }' "$folder/index" "$tmp/index")
  [ -z "$kept" ] || die "The cluster still has saved objects, such as $kept: reset comes first. Nothing was changed."
  cluster=$(cluster_id "$@")
  [ ! -e "$folder/managed-in-$cluster" ] || die 'This backup has been restored here already. Nothing was changed.'
  if [ ! -e "$folder/begun-in-$cluster" ]; then
    namesake=$(awk 'NR == FNR { isSaved[$1, $4] = 1; next } isSaved[$1, $4] { print $1 "/" $4; exit }' "$folder/index" "$tmp/index")
    [ -z "$namesake" ] || die "This would overwrite $namesake. Are the folder and the context right? Nothing was changed."
    : >"$folder/begun-in-$cluster"
  fi
  # In any order: ASO holds a child back until its owner is Ready.
  kubectl "$@" apply --server-side --force-conflicts $manager -f "$folder/objects"
  relink "$folder/links" "$@"
  if [ -s "$folder/exports" ] && [ "$cluster" = "$(cat "$folder/cluster/id")" ]; then
    awk 'NR == FNR { storage[$2, $3] = $4; next } { split($5, api, "/") }
      storage[api[1], $6] && !seen[$1, $3, $4]++ { $5 = api[1] "/" storage[api[1], $6]; print }' "$folder/crds" "$folder/exports" >"$tmp/exports"
    relink "$tmp/exports" "$@"
    # ASO may have met an export before it was linked, and does not try that again by itself.
    list_operators "$@"
    while read -r kind namespace name _; do
      [ "$kind" = Pod ] || kubectl "$@" -n "$namespace" rollout restart "deployment/$name"
    done <"$tmp/operators"
  fi
  echo 'Every object is back, as skip. Once they are Ready, give them their policies.'
}

policies() {
  check_backup "$@"
  [ -s "$folder/index" ] || return 0
  cluster=$(cluster_id "$@")
  # Or it would lift a skip that somebody has set on purpose.
  [ -e "$folder/begun-in-$cluster" ] || die "$folder has not been restored in this cluster. No policy was changed."
  managed=$folder/managed-in-$cluster
  list_objects "$@"
  # What lies under an object that is being deleted goes next.
  deleting=$(awk '$7 == "=deleting" { printf " %s/%s", $1, $4 }' "$tmp/index")
  [ -z "$deleting" ] || die "These are being deleted:$deleting. No policy was changed."
  : >"$tmp/due"
  : >"$tmp/left"
  [ -e "$folder/changed" ] && changed=$folder/changed || changed=/dev/null
  [ -e "$managed" ] && given=$managed || given=/dev/null
  awk -v due="$tmp/due" -v left="$tmp/left" 'FILENAME == ARGV[1] { name[$1, $4] = $2; now[$1, $4] = $6; state[$1, $4] = $7; next }
    FILENAME == ARGV[2] { isChanged[$1, $2] = 1; next }
    FILENAME == ARGV[3] { isGiven[$1, $2] = 1; next }
    !name[$1, $4] { print $1 "/" $4 " is missing." >left; next }
    $6 == "=skip" || now[$1, $4] != "=skip" { next }
    isGiven[$1, $4] { print $1 "/" $4 " stays skip: that was set after it had its policy back."; next }
    $7 == "=deleting" { print $1 "/" $4 " stays skip: it was being deleted."; next }
    isChanged[$1, $4] { print $1 "/" $4 " stays skip: it changed after the backup. Bring it up to date, then take its line out of " ARGV[2] ", and run this again."; next }
    $6 !~ /^=(manage|detach-on-delete)?$/ { print $1 "/" $4 " stays skip: its policy was misspelt."; next }
    state[$1, $4] != "=ready" { print $1 "/" $4 " stays skip: it is not Ready, so ASO might create it anew." >left; next }
    { print $1, ($6 == "=" ? "null" : "\"" substr($6, 2) "\""), name[$1, $4], $4 >due }' \
    "$tmp/index" "$changed" "$given" "$folder/index"
  awk '!seen[$1, $2]++ { print $1, $2 }' "$tmp/due" >"$tmp/batches"
  # From now on, a second restore would undo whatever has been changed since.
  [ ! -s "$tmp/due" ] || : >>"$managed"
  while read -r namespace value; do
    awk -v ns="$namespace" -v value="$value" '$1 "" == ns && $2 == value' "$tmp/due" >"$tmp/batch"
    awk '{ print $3 }' "$tmp/batch" |
      xargs kubectl "$@" -n "$namespace" patch $manager --type merge -p '{"metadata":{"annotations":{"'$policy'":'"$value"'}}}'
    awk '{ print $1, $4 }' "$tmp/batch" >>"$managed"
  done <"$tmp/batches"
  cat "$tmp/left" >&2
  [ ! -s "$tmp/left" ] || die 'Not every object has its policy. Run this again once they are Ready.'
  echo 'The policies are back, but for any named above.'
}

case $action in
save | reset | restore | policies) "$action" "$@" ;;
*) die "The action is save, reset, restore or policies, not $action." ;;
esac
