# Sample Prometheus rules. Each replica reports the same source, so they are aggregated.
groups:
  - name: aso-ready
    rules:
      - alert: AsoUpgradeBlocked
        expr: max by (namespace, job, source) (aso_ready_verdict{verdict="blocked"}) == 1
        for: 1h
        labels: { severity: info }
        annotations:
          summary: Something in {{ $labels.source }} breaks at or before the target release of ASO.

      - alert: AsoUpgradeNewBlockers
        # A rule without findings may have no series, so an earlier count of none is the number of resources times 0.
        expr: |
          max by (namespace, job, source) (
            sum without (rule) (aso_ready_findings{severity="blocker", waived="false"})
          )
          > (
            max by (namespace, job, source) (
              sum without (rule) (aso_ready_findings{severity="blocker", waived="false"} offset 1h)
            )
            or max by (namespace, job, source) (aso_ready_resources offset 1h) * 0
          )
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.source }} has {{ $value }} blockers, more than an hour ago.'

      - alert: AsoReadyCoverageGap
        expr: max by (namespace, job, source, reason) (aso_ready_gaps) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: Part of {{ $labels.source }} is not checked ({{ $labels.reason }}), so blockers may be missing.

      - alert: AsoReadyDataStale
        expr: max by (namespace, job, source) (aso_ready_data_age_seconds) > 600
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: What aso-ready shows of {{ $labels.source }} is {{ $value | humanizeDuration }} old.

      - alert: AsoReadyStreamsNearLimit
        # 90% of the default maxStreams.
        expr: aso_ready_event_streams > 450
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }} will soon refuse live updates to further viewers.'

      - alert: AsoReadyAbsent
        expr: absent(aso_ready_verdict)
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: No aso-ready reports a verdict, so its other alerts cannot fire.
