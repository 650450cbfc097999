AnsibleReconcileJob: {means: It runs a playbook against the hosts of its namespace on a schedule, rules: [ansible.run-failed]}
AnsibleHost: {means: 'A machine to configure, with the Secrets of its SSH login and its host key', rules: [ansible.host-key-scan-failed]}
AnsibleGroup: {means: A group of hosts and other groups in the inventory, rules: [ansible.member-missing]}
AnsiblePlaybook: {also: [playbook], means: 'What to run, written inline or fetched from Git', rules: [ansible.playbook-missing]}
UNREACHABLE: {means: Ansible could not open an SSH connection to a host or log in to it, rules: [ansible.host-unreachable, ansible.login-refused]}
