version: 1

healthCheckExprs:
  - apiVersion: backups.example/v1
    kind: Backup
    inProgress: status.step in ["Reading", "Writing"]
    failed: has(status.trouble)
    current: status.step == "Stored"
    message: status.trouble
    examples:
      - {verdict: healthy, object: {status: {step: Stored}}}
      - {verdict: failing, object: {status: {step: Held, trouble: out of tape}}}

follow:
  - apiVersion: backups.example/v1
    kind: Backup
    references:
      - {field: spec.vault, apiVersion: backups.example/v1, kind: Vault}
    children:
      - apiVersion: batch/v1
        kind: Job
        matchLabels: {backups.example/name: "{name}"}

errors:
  - id: backups.vault-sealed
    kinds: [Backup]
    pattern: vault (?P<vault>\S+) is sealed
    cause: Vault {vault} is sealed, so nothing can be written to it
    fix: Unseal it.
    command: kubectl -n {namespace} annotate vault {vault} backups.example/unseal=now
    risk: safe
    examples: ["cannot write: vault offsite is sealed"]

contacts:
  - {rule: backups.vault-sealed, runbook: "https://wiki.example/unsealing"}
  - {kind: Backup, owner: Storage, mention: S0123ABCD}
  - {namespace: "shop-*", owner: The shop team}
