.cron: &cron
  apiVersion: batch/v1
  kind: CronJob
  metadata: {name: report, namespace: shop}
  spec: {schedule: "0 * * * *"}
  status: {lastScheduleTime: "2026-01-01T11:00:00Z"}
.at-ten: &at-ten
  name: report-10
  namespace: shop
  creationTimestamp: "2026-01-01T10:00:00Z"
  ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: report}]
.at-eleven: &at-eleven {<<: *at-ten, name: report-11, creationTimestamp: "2026-01-01T11:00:00Z"}
.job: &job {apiVersion: batch/v1, kind: Job, metadata: *at-eleven}
.complete: &complete {<<: *job, status: {succeeded: 1, conditions: [{type: Complete, status: "True"}]}}
.running: &running {<<: *job, status: {active: 1, failed: 1}}
.failed: &failed
  <<: *job
  status: {failed: 2, conditions: [{type: Failed, status: "True", reason: BackoffLimitExceeded, lastTransitionTime: "2026-01-01T11:02:00Z"}]}
.try: &try
  apiVersion: v1
  kind: Pod
  metadata: &of-job {name: report-11-z, namespace: shop, creationTimestamp: "2026-01-01T11:00:00Z", ownerReferences: [{apiVersion: batch/v1, kind: Job, name: report-11}]}
  spec: {nodeName: node-1, containers: [{name: app}]}
  status: {phase: Failed, containerStatuses: [{name: app, state: {terminated: {exitCode: 3, reason: Error}}}]}
.retry: &retry {<<: *try, metadata: {<<: *of-job, name: report-11-a, creationTimestamp: "2026-01-01T11:01:00Z"}}
.event: &event
  apiVersion: v1
  kind: Event
  metadata: {name: first, namespace: shop}
  involvedObject: {kind: CronJob, name: report}
  lastTimestamp: "2026-01-01T12:00:00Z"

job-backoff-limit:
  ask: job report-11 -n shop
  story: Both tries fail, and the last one's log says why.
  expect: {verdict: failing, rule: workloads.container-failed, cause: Pod/shop/report-11-a, says: [code 3, bucket reports not found, backoff limit], also: []}
  objects: [*failed, *try, *retry]
  logs: {shop/report-11-a/app.log: 'level=error msg="upload failed" err="bucket reports not found"'}

job-pods-gone:
  ask: job report-11 -n shop
  story: With restartPolicy OnFailure, the Pod is deleted when the Job gives up.
  expect: {verdict: failing, rule: workloads.job-failed, cause: Job/shop/report-11, says: [backoff limit]}
  objects: [*failed]

job-deadline:
  ask: job report-11 -n shop
  story: The Job ran out of time, and the deadline is set in its CronJob.
  expect: {verdict: failing, rule: workloads.job-deadline, cause: Job/shop/report-11, says: [deadline of 600 seconds], fix: [activeDeadlineSeconds to 1200]}
  objects:
    - *cron
    - {<<: *job, spec: {activeDeadlineSeconds: 600}, status: {conditions: [{type: Failed, status: "True", reason: DeadlineExceeded}]}}

job-succeeded-on-retry:
  ask: job report-11 -n shop
  story: A failed try of a Job that then succeeded is no fault.
  expect: {verdict: healthy}
  objects: [*complete, *try]

job-retrying:
  ask: job report-11 -n shop
  story: The second try is running.
  expect: {verdict: progressing, rule: workloads.in-progress, cause: Job/shop/report-11, says: [1 failed Pod so far]}
  objects: [*running, *try, {<<: *retry, status: {phase: Running}}]

cron-job-latest-failed:
  ask: cronjob report -n shop
  story: The latest run decides, and the memory limit is set in the CronJob.
  expect: {verdict: failing, rule: workloads.out-of-memory, cause: Pod/shop/report-11-z, says: [64Mi], fix: [patch cronjob report, '{"jobTemplate":{"spec":{"template":', '"memory":"128Mi"']}
  objects:
    - *cron
    - {<<: *complete, metadata: *at-ten}
    - *failed
    - <<: *try
      spec: {nodeName: node-1, containers: [{name: app, resources: {limits: {memory: 64Mi}}}]}
      status: {phase: Failed, containerStatuses: [{name: app, state: {terminated: {exitCode: 137, reason: OOMKilled}}}]}

cron-job-recovered:
  ask: cronjob report -n shop
  story: An earlier run failed, and the latest succeeded.
  expect: {verdict: healthy}
  objects: [*cron, {<<: *failed, metadata: *at-ten}, *complete]

cron-job-recovered-without-history:
  ask: cronjob report -n shop
  story: Only failed Jobs are kept, but the status records a later success.
  expect: {verdict: healthy}
  objects: [{<<: *cron, status: {lastSuccessfulTime: "2026-01-01T11:30:00Z"}}, *failed]

cron-job-running:
  ask: cronjob report -n shop
  story: A run is under way.
  expect: {verdict: healthy}
  objects: [*cron, *running]

cron-job-suspended:
  ask: cronjob report -n shop
  story: Someone suspended it.
  expect: {verdict: paused, rule: workloads.paused, cause: CronJob/shop/report, says: [suspended], fix: ['"suspend":false']}
  objects: [{<<: *cron, spec: {suspend: true}}, *complete]

cron-job-blocked:
  ask: cronjob report -n shop
  story: The last run has not ended, so the next is skipped.
  expect: {verdict: progressing, rule: workloads.schedule-missed, cause: CronJob/shop/report, says: [report-11 is still running], fix: [Warning]}
  objects: [*cron, *running, {<<: *event, reason: JobAlreadyActive, message: Not starting job because prior execution is running}]

cron-job-misses-schedule:
  ask: cronjob report -n shop
  story: The starting deadline is too short for the controller to meet.
  expect: {verdict: failing, rule: workloads.schedule-missed, cause: CronJob/shop/report, says: [Missed scheduled time], fix: [startingDeadlineSeconds]}
  objects: [*cron, {<<: *event, reason: MissSchedule, message: "Missed scheduled time to start a job: Thu, 01 Jan 2026 12:00:00 +0000"}]

cron-job-alone-last-run-failed:
  ask: cronjob report -n shop
  story: Its Jobs are unread, but the last run is over and later than the last success.
  complete: false
  expect: &lost {verdict: failing, rule: workloads.job-failed, cause: CronJob/shop/report, says: ["11:00 UTC, did not succeed", last succeeded on 01 Jan 10:01]}
  objects: [&behind {<<: *cron, status: &times {lastScheduleTime: "2026-01-01T11:00:00Z", lastSuccessfulTime: "2026-01-01T10:01:00Z"}}]

cron-job-failed-run-not-kept:
  ask: cronjob report -n shop
  story: Only successful Jobs are kept, so the newest that is left hides the failure.
  expect: *lost
  objects: [*behind, {<<: *complete, metadata: *at-ten}]

cron-job-alone-running:
  ask: cronjob report -n shop
  story: The last run has not succeeded, because it is still active. Its Job is unread.
  complete: false
  expect: {verdict: unknown, unchecked: [Job objects in shop]}
  objects: [{<<: *cron, status: {<<: *times, active: [{kind: Job, name: report-11}]}}]

cron-job-alone-succeeded:
  ask: cronjob report -n shop
  story: The last success follows the last start.
  complete: false
  expect: {verdict: healthy}
  objects: [{<<: *cron, status: {<<: *times, lastSuccessfulTime: "2026-01-01T11:01:00Z"}}]

cron-job-deletes-its-jobs-at-once:
  ask: cronjob report -n shop
  story: A Job may be gone before the controller has seen it succeed.
  expect: {verdict: healthy}
  objects: [{<<: *behind, spec: {jobTemplate: {spec: {ttlSecondsAfterFinished: 0}}}}]
