{{/*
V8's heap, in MiB: the memory limit less what Node needs beside it, as in lib/model/heap.ts. Empty without a limit.
By itself V8 would take half of the limit, and stop at 2 or 4 GiB.
*/}}
{{- define "aso-ready.heap" -}}
{{- $limit := dig "limits" "memory" "" (.Values.resources | default dict) | toString -}}
{{- $unit := regexFind "[kKMGT]i?$" $limit -}}
{{- $bytes := dict "" 1 "k" 1e3 "M" 1e6 "G" 1e9 "T" 1e12 "Ki" 1024 "Mi" 1048576 "Gi" 1073741824 "Ti" 1099511627776 -}}
{{- $mib := divf (mulf (trimSuffix $unit $limit | float64) (get $bytes $unit)) 1048576 | int -}}
{{- if $mib }}{{ max (div $mib 2) (min (div (mul $mib 3) 4) (sub $mib 256)) }}{{ end -}}
{{- end -}}
