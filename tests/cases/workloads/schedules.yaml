# The clock stands at noon UTC on Thursday, 1 January 2026.
.cron: &cron
  apiVersion: batch/v1
  kind: CronJob
  metadata: &metadata {name: backup, namespace: shop, creationTimestamp: "2025-06-01T00:00:00Z"}
.missed: &missed {verdict: failing, rule: workloads.schedule-missed, cause: CronJob/shop/backup}

hourly-run-weeks-ago:
  ask: cronjob backup -n shop
  story: Its deadline is too short for any run to start.
  expect: {<<: *missed, says: [last ran 20 days ago, startingDeadlineSeconds is 5], fix: ['"startingDeadlineSeconds":300']}
  objects:
    - <<: *cron
      spec: {schedule: "0 * * * *", startingDeadlineSeconds: 5}
      status: {lastScheduleTime: "2025-12-12T12:00:00Z", lastSuccessfulTime: "2025-12-12T12:00:00Z"}

run-due-this-minute:
  ask: cronjob backup -n shop
  story: The controller gets a moment to start it.
  expect: {verdict: healthy}
  objects:
    - <<: *cron
      spec: {schedule: "@hourly"}
      status: {lastScheduleTime: "2026-01-01T11:00:00Z", lastSuccessfulTime: "2026-01-01T11:00:00Z"}

macro-missed:
  ask: cronjob backup -n shop
  story: A daily run was left out.
  expect: {<<: *missed, says: [01 Jan 00:00 UTC]}
  objects:
    - <<: *cron
      spec: {schedule: "@daily"}
      status: {lastScheduleTime: "2025-12-31T00:00:00Z", lastSuccessfulTime: "2025-12-31T00:00:00Z"}

interval-missed:
  ask: cronjob backup -n shop
  story: An interval counts from the last run.
  expect: {<<: *missed, says: [01 Jan 11:30 UTC]}
  objects:
    - <<: *cron
      spec: {schedule: "@every 1h30m"}
      status: {lastScheduleTime: "2026-01-01T10:00:00Z", lastSuccessfulTime: "2026-01-01T10:00:00Z"}

question-mark-missed:
  ask: cronjob backup -n shop
  story: A question mark is a star.
  expect: {<<: *missed, says: [01 Jan 06:00 UTC]}
  objects:
    - <<: *cron
      spec: {schedule: "0 6 ? * MON-FRI"}
      status: {lastScheduleTime: "2025-12-31T06:00:00Z", lastSuccessfulTime: "2025-12-31T06:00:00Z"}

stepped-day-or-weekday:
  ask: cronjob backup -n shop
  story: For Kubernetes either day field is enough, even one that starts with a star.
  expect: {<<: *missed, says: [01 Jan 06:00 UTC]}
  objects:
    - <<: *cron
      spec: {schedule: "0 6 */2 * 1"}
      status: {lastScheduleTime: "2025-12-31T06:00:00Z", lastSuccessfulTime: "2025-12-31T06:00:00Z"}

not-yet-due-in-its-zone:
  ask: cronjob backup -n shop
  story: It is seven in New York.
  expect: {verdict: healthy}
  objects:
    - <<: *cron
      spec: {schedule: "0 9 * * *", timeZone: America/New_York}
      status: {lastScheduleTime: "2025-12-31T14:00:00Z", lastSuccessfulTime: "2025-12-31T14:00:00Z"}

overdue-in-its-zone:
  ask: cronjob backup -n shop
  story: It is nine at night in Tokyo.
  expect: {<<: *missed, says: [01 Jan 09:00 UTC]}
  objects:
    - <<: *cron
      spec: {schedule: "CRON_TZ=Asia/Tokyo 0 18 * * *"}
      status: {lastScheduleTime: "2025-12-31T09:00:00Z", lastSuccessfulTime: "2025-12-31T09:00:00Z"}

controller-in-another-zone:
  ask: cronjob backup -n shop
  story: The last run shows that the controller does not go by UTC.
  expect: {verdict: healthy}
  objects:
    - <<: *cron
      spec: {schedule: "0 9 * * 1"}
      status: {lastScheduleTime: "2025-12-29T00:00:00Z", lastSuccessfulTime: "2025-12-29T00:00:00Z"}

never-ran:
  ask: cronjob backup -n shop
  story: It has existed for months.
  expect: {<<: *missed, says: [has never run]}
  objects:
    - <<: *cron
      spec: {schedule: "0 3 * * *"}
      status: {}

first-run-still-to-come:
  ask: cronjob backup -n shop
  story: It is new.
  expect: {verdict: healthy}
  objects:
    - <<: *cron
      metadata: {<<: *metadata, creationTimestamp: "2026-01-01T09:00:00Z"}
      spec: {schedule: "0 3 * * *"}
      status: {}

schedule-never-comes-round:
  ask: cronjob backup -n shop
  story: It is only ever started by hand.
  expect: {verdict: healthy, unchecked: [never comes round]}
  objects:
    - <<: *cron
      spec: {schedule: "0 0 31 2 *"}
      status: {}

suspended-for-weeks:
  ask: cronjob backup -n shop
  story: It misses nothing.
  expect: {verdict: paused, rule: workloads.paused, cause: CronJob/shop/backup, says: [suspended], also: []}
  objects:
    - <<: *cron
      spec: {schedule: "0 * * * *", suspend: true}
      status: {lastScheduleTime: "2025-12-12T12:00:00Z", lastSuccessfulTime: "2025-12-12T12:00:00Z"}

resumed-since-the-last-due-run:
  ask: cronjob backup -n shop
  story: Its deadline drops the runs from while it was suspended.
  expect: {verdict: healthy, unchecked: [changed or resumed]}
  objects:
    - <<: *cron
      metadata: {<<: *metadata, managedFields: [{manager: kubectl-patch, time: "2026-01-01T10:00:00Z"}]}
      spec: {schedule: "0 3 * * *", startingDeadlineSeconds: 600}
      status: {lastScheduleTime: "2025-12-12T03:00:00Z", lastSuccessfulTime: "2025-12-12T03:00:00Z"}

blocked-for-weeks:
  ask: cronjob backup -n shop
  story: One run hangs, and the Events about it have expired.
  expect: {<<: *missed, says: [skipped every run since 12 Dec 13:00, Job backup-1], fix: [delete job backup-1]}
  objects:
    - <<: *cron
      spec: {schedule: "0 * * * *", concurrencyPolicy: Forbid}
      status: {lastScheduleTime: "2025-12-12T12:00:00Z", lastSuccessfulTime: "2025-12-12T12:00:00Z"}
    - {apiVersion: batch/v1, kind: Job, metadata: {name: backup-1, namespace: shop, ownerReferences: [{kind: CronJob, name: backup, controller: true}]}, status: {active: 1}}

blocked-briefly:
  ask: cronjob backup -n shop
  story: A run takes longer than the interval.
  expect: {<<: *missed, says: [skips its runs], verdict: progressing}
  objects:
    - <<: *cron
      spec: {schedule: "*/10 * * * *", concurrencyPolicy: Forbid}
      status: {lastScheduleTime: "2026-01-01T11:30:00Z", lastSuccessfulTime: "2026-01-01T11:30:00Z"}
    - {apiVersion: batch/v1, kind: Job, metadata: {name: backup-1, namespace: shop, ownerReferences: [{kind: CronJob, name: backup, controller: true}]}, status: {active: 1}}
