.parts:
  - &ask {ask: hpa web -n shop}
  - &web
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: shop}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web}]}}
    status: {replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}
  - &autoscaler
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: web, namespace: shop}
    spec: {maxReplicas: 4, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
  - &inactive {type: ScalingActive, status: "False", reason: FailedGetResourceMetric, lastTransitionTime: "2026-01-01T10:00:00Z"}

autoscaler-without-a-request:
  <<: *ask
  story: Utilisation is a share of a request that is not set.
  expect: {verdict: failing, rule: workloads.autoscaler-needs-request, cause: Deployment/shop/web, says: [container web], fix: ['"cpu":"AMOUNT"'], since: "2026-01-01T10:00:00Z"}
  objects:
    - *web
    - {<<: *autoscaler, status: {conditions: [{<<: *inactive, message: "failed to get cpu utilization: missing request for cpu in container web of Pod web-1"}]}}

autoscaler-without-a-metrics-server:
  <<: *ask
  story: Nothing serves the metrics API.
  expect: {verdict: failing, rule: workloads.metrics-api-missing, cause: HorizontalPodAutoscaler/shop/web, says: [metrics.k8s.io], fix: [Install metrics-server]}
  objects:
    - *web
    - <<: *autoscaler
      status:
        conditions:
          - <<: *inactive
            message: "unable to fetch metrics from resource metrics API: the server could not find the requested resource (get pods.metrics.k8s.io)"

autoscaler-with-another-error:
  <<: *ask
  story: Its own words are all that is known.
  expect: {verdict: failing, rule: workloads.autoscaler-failing, cause: HorizontalPodAutoscaler/shop/web, says: [invalid metric source]}
  objects:
    - *web
    - {<<: *autoscaler, status: {conditions: [{<<: *inactive, message: "the HPA was unable to compute the replica count: invalid metric source"}]}}

autoscaler-at-its-maximum:
  <<: *ask
  story: It works, and would like more Pods.
  expect: {verdict: healthy, rule: workloads.autoscaler-at-maximum, cause: HorizontalPodAutoscaler/shop/web, says: [maximum of 4 Pods], fix: ['"maxReplicas":REPLICAS']}
  objects: [*web, {<<: *autoscaler, status: {conditions: [{type: ScalingLimited, status: "True", reason: TooManyReplicas}]}}]
