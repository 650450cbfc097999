# The Slack app for Socket Mode, with every feature. `make manifests` writes this from `kubewhy manifest`,
# which also prints it for HTTP mode and for fewer features.
display_information:
  name: kubewhy
  description: Tells you why a Kubernetes resource is broken
features:
  bot_user:
    display_name: kubewhy
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  slash_commands:
  - command: /debug
    description: Find out why a Kubernetes resource is broken
    usage_hint: KIND NAME -n NAMESPACE, triage, subscribe, or help
    should_escape: false
  shortcuts:
  - name: Diagnose this
    type: message
    callback_id: diagnose_this
    description: Explain the alert, error or kubectl output in this message
oauth_config:
  scopes:
    bot:
    - commands
    - chat:write
    - app_mentions:read
    - im:history
    - files:read
    - files:write
    - channels:read
    - groups:read
    - users:read
settings:
  socket_mode_enabled: true
  interactivity:
    is_enabled: true
  event_subscriptions:
    bot_events:
    - app_mention
    - message.im
    - app_home_opened
