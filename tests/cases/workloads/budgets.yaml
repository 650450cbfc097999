.parts:
  - &ask {ask: pdb web -n shop}
  - &web
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: shop}
    spec: {template: {metadata: {labels: {app: web}}}}
  - &pod
    apiVersion: v1
    kind: Pod
    metadata: {name: web-1, namespace: shop, labels: {app: web}}
    status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
  - &budget
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web, namespace: shop}
    spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
    status: {expectedPods: 1, currentHealthy: 1, desiredHealthy: 1, disruptionsAllowed: 0}

budget-covers-the-only-pod:
  <<: *ask
  story: One Pod must stay, and there is one.
  expect: {verdict: failing, rule: workloads.budget-blocks-drain, cause: PodDisruptionBudget/shop/web, says: [a drain would hang, minAvailable is 1], fix: ['"maxUnavailable":1']}
  objects: [*web, *pod, *budget]

budget-selector-misspelt:
  <<: *ask
  story: It protects nothing.
  expect: {verdict: failing, rule: workloads.budget-selects-none, cause: PodDisruptionBudget/shop/web, says: [protects nothing], fix: ['"app":"web"']}
  objects: [*web, *pod, {<<: *budget, spec: {minAvailable: 1, selector: {matchLabels: {app: webb}}}, status: {expectedPods: 0}}]
