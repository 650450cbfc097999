"""A team's own rules, from YAML. docs/team-rules.md describes the file."""
