# Model-written sentences, by where they are said and by the verb that they mean. "-" is for what kubewhy cannot answer.
thread:
  fix: |
    how can I fix this
    what's the fix?
    any workaround?
    what should I do?
    what do I need to run
    how do we get it working again
    can you fix it
    give me the command
    is there a safer option
    what are my options
    how do I roll back
    can I revert that
    should I just restart it?
    would a restart help
    what now?
    ok what's the next step
    how to resolve this
    is there a quick fix
    other fixes?
    how do I make it go away
    roll it back
    can we go back to the previous version
    what do you recommend
    how do I unblock the deploy
    what kubectl command do I need
    got a solution?
    fix?
    how do I undo this
    what needs to change
    any suggestions
  changes: |
    what changed
    who changed it?
    who touched this last
    how long has it been broken
    when did this start
    when did it break
    was anything deployed today
    has anything changed recently?
    any recent deploys?
    what's different from yesterday
    did the config change
    was there a rollout
    show me the timeline
    what happened before it broke
    who broke it
    did it ever work
    was it working before?
    what did the last deploy change
    which commit broke it
    did anyone edit it
    what was the last change
    show the diff
    since when has it been down
    what time did it go down
    did we upgrade something
  impact: |
    what's the impact
    is it down?
    are users affected
    is this urgent
    can this wait until morning
    is the old version still running
    is it taking traffic
    what's the blast radius
    how serious is this
    is prod down
    who is affected
    anything else failing because of that?
    should I be worried
    can I ignore this
    do I need to wake someone up
    are we having an outage
    is it still up
    how many pods are down
    what depends on this
    are other teams hit too
    will customers notice
    is it completely down
  values: |
    what values is it using
    where does that come from
    show the config
    which configmap does it read
    what are its env vars
    where is the memory limit set
    how is it configured
    what's in the values secret
    which keys does the secret have
    values?
    list its settings
    where's the config
    what parameters does it take
  versions: |
    what versions are there
    is there a newer version
    which version is running
    what's the latest version
    can I upgrade
    is it up to date
    list the available versions
    who else is on this version
    what revision is it on
    is 2.4.0 out yet
    versions?
    what can we upgrade to
  explain: |
    what does this error mean
    why do you think so
    how do you know that?
    are you sure?
    what's the evidence
    I don't understand
    explain
    can you explain that
    what is a finalizer
    what's CrashLoopBackOff
    what is an XR
    eli5
    in plain english please
    what does ImagePullBackOff mean?
    what's kapp
    how do I render the composition locally
    how do I debug the KCL
    how can I look inside the bundle
    what makes you say that
  logs: |
    logs
    show me the logs
    any errors in the logs?
    can I see the pod output
    what is it logging
    tail the logs
    got a stack trace?
    what does the container say
  debug: |
    again
    check again
    and now?
    how about now
    is it healthy yet
    did that work?
    I applied the fix
    is it back up?
    still failing?
    any better?
    why is it still failing?
    refresh
    is it working now
    has it recovered
    status?
    why?
  watch: |
    watch it
    let me know when it's fixed
    keep an eye on it
    notify me if anything changes
    keep me posted
    can you monitor this
    lmk once it's green
    shout if it breaks again
    alert us when it is healthy
  report: |
    make a report
    I need this for a jira ticket
    can you write it up
    give me a bug report
    summarize this for the handover
    export it as markdown
    create an incident summary
    report
  trace: |
    trace
    show me the tree
  "-": |
    thank you
    cool, cheers
    lol
    please restart the pod
    can you delete the namespace
    who owns this
    what's the weather like
    tell me a joke
    order some pizza for the team
    ok
    nice one
    I'm going to lunch
    page the database team
    give me admin access
channel:
  debug: |
    why is checkout failing
    checkout is down
    what's wrong with ledger?
    is mail healthy
    how is search doing
    what's up with billing in prod
    payments keeps crashing
    can you check on the orders install
    my pkgi foo is stuck
    the export job is failing
    report-api won't start
    status of warehouse
    foo
    foo in bar
    pkgi foo -n bar
    kubectl describe deploy web -n shop
    kapp inspect -a web -n shop
    kctrl app status -a web -n shop
    flux get kustomization apps
    flux get hr redis -n shop
    argocd app get ledger
    upgrade of ledger failed
    anyone know why the config service is erroring?
    did the checkout deploy succeed
    cart isn't coming up
  triage: |
    what is failing
    anything broken in shop?
    is anything down
    everything ok?
    how's the cluster
    any problems right now
    show me everything that's unhealthy
    what needs attention
    are there any stuck packages
    which apps are failing in shop
    give me an overview
    all good?
    triage shop
  changes: |
    what changed in shop today
    any deploys in the last 2 hours?
    what was deployed overnight
    who changed checkout
    recent changes in payments
    did anyone deploy anything since yesterday
    what went out this morning
    when was ledger last deployed
    changes -n shop --since 1h
    helm history mail -n shop
  versions: |
    which versions of contour are available
    what version of checkout is running
    who runs cert-manager 1.12.0
    do we have postgres 16.2
    is anyone still on ledger 1.0.0
    versions checkout
    what's the newest version of harbor
  explain: |
    what is a PackageRepository
    what does Synced false mean
    explain carvel.secret-missing
    explain stuck finalizer
    what's an XRD?
    meaning of ProgressDeadlineExceeded
    how do I render a composition locally
    what does reconcile failed mean
  fix: |
    how do I fix checkout
    rollback ledger
    fix pkgi foo -n bar
  impact: |
    is checkout still serving
    what's the impact of the ledger failure
  values: |
    show me the values of checkout
  logs: |
    logs for checkout
    show me the ledger logs
  watch: |
    tell me when checkout is back
  help: |
    help
    how do I use you
    what commands are there
    who are you
    what can I ask
  "-": |
    hello
    hi there, happy friday everyone
    restart all the pods
    delete namespace shop
    what time is the standup
    who wants coffee after the meeting
    create a new cluster for me
