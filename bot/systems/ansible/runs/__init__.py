"""The latest run of an AnsibleReconcileJob, and what its logs say."""
