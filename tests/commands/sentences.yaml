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
    ugh. how do we get out of this
    what would you do here
    is there a way to fix it without a restart?
    gimme something I can paste
    can I just go back to what we had yesterday
    that didn't work, anything else I can try?
    how do I get the pod to start
    what's the remediation
    steps to resolve?
    do I need to delete the job?
    any way around it
    show me how to fix this
    alright, how do I sort this out
    what's the quickest way to get it running
    anything I can run to make it work
    could we just redeploy the old one
    tell me what to change
    is there a less risky fix
    how would you solve it
    what do I do about it
    need a fix asap
    can this be reverted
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
    how long has this been going on
    did a release go out
    what's new since it last worked
    who did this
    is this new?
    did somebody touch the values
    was this caused by a deploy
    when was it last healthy
    has the image changed
    what triggered this
    which change introduced this
    when did this begin
    has someone been messing with it
    what got deployed before this
    was it ok yesterday
    how long has it been like this
    did the last merge do this
    who last applied it
    any config changes lately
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
    are we down
    is the site still reachable
    can I go back to sleep
    how many replicas are up
    is traffic affected
    does this break anything else
    are the old pods still there
    is this a real problem or just noise
    is it safe to leave until monday
    are other namespaces seeing this
    should I page someone
    is it totally dead or partly up
    can people still log in
    is the service still answering requests
    does it affect production
    what happens if I leave it
    how urgent
    are other installs broken for the same reason
    is the previous release still live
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
    what config does it use
    where do the values come from
    what's it configured with
    which file sets the replica count
    can I see its environment variables
    what secrets does it mount
    print the values
    which values secret is it using
    where is replicaCount set
    what settings does it have
    where does it get its config from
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
    what other versions could I use
    are we on the newest one
    what's installed right now
    does the repo have 3.1
    which image tag is it running
    is there an upgrade
    what's the current version
    any newer releases?
    which versions can I pick
    are other teams on this version too
    what version were we on before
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
    sorry, what's an overlay?
    what is kapp-controller
    no idea what that error is
    what do you mean by immutable
    how did you figure that out
    explain like I'm five
    what exactly is a composition revision
    what is this error
    what's an App CR
    what does Reconciling mean
    I don't get it
    what is noopDelete
    where did you get that from
    ELI5 please
  logs: |
    logs
    show me the logs
    any errors in the logs?
    can I see the pod output
    what is it logging
    tail the logs
    got a stack trace?
    what does the container say
    can you pull the logs
    what's in the log
    last few log lines?
    what did it say before it crashed
    send the logs
    what are the pods logging
    container output?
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
    ok I've patched it, look again
    better?
    did it come back
    what's the status now
    is it ok
    done, can you recheck
    all good now?
    check it again please
    is it green now
    still the same?
    did my change fix it
    has it come up yet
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
    let us know if it recovers
    watch this for me
    can you tell me once it's healthy again
    ping the channel when it clears
    keep watching
    message me when it's ready
    watch until it's healthy
    let me know if anything changes
  report: |
    make a report
    I need this for a jira ticket
    can you write it up
    give me a bug report
    summarize this for the handover
    export it as markdown
    create an incident summary
    report
    can I get this as a file
    put this in a github issue
    draft a postmortem
    I need to send this to the vendor
    make me a write-up
    I want to file a bug about this
    summary for the incident channel please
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
    great, thx
    scale it to zero
    who wrote this bot
    can you approve my PR
    brb
    are you a real person
    good bot
    thanks a lot
    restart it for me
    what's for lunch
    who's the owner of this service
    you're awesome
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
    orders is crashlooping again
    something's off with the billing install
    is payments up?
    I can't get my postgres claim to become ready
    look at app storefront please
    search is returning 503s
    argocd app get payments/ledger
    kapp inspect --app web
    how's the mailer rollout going
    ledger is not syncing
    what's the deal with the mailer package
    help, storefront won't deploy
    is the warehouse app ok
    flux get helmrelease redis -n shop
    kctrl app get -a warehouse -n shop
    reco upgrade is stuck, any ideas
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
    is anything on fire
    what's unhealthy in prod
    how are things looking
    cluster status
    list failing apps
    do we have any broken deployments
    are all the packages ok
    anything red?
    what's failing in payments
    are we all green
    show me what's stuck
    is something broken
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
    anything deployed to shop in the last 15 min
    show me today's changes
    who deployed ledger
    what got upgraded last night
    what was changed in shop yesterday
    any rollouts in the past hour
    who touched ledger today
    list recent deploys
  versions: |
    which versions of contour are available
    what version of checkout is running
    who runs cert-manager 1.12.0
    do we have postgres 16.2
    is anyone still on ledger 1.0.0
    versions checkout
    what's the newest version of harbor
    what versions of contour do we offer
    who's on the old cert-manager version
    is harbor 2.9 in the repo
    which version of ledger is in prod
    who is running contour 1.27
    is there a newer cert-manager
  explain: |
    what is a PackageRepository
    what does Synced false mean
    explain carvel.secret-missing
    explain stuck finalizer
    what's an XRD?
    meaning of ProgressDeadlineExceeded
    how do I render a composition locally
    what does reconcile failed mean
    what's Lca
    what does it mean when a finalizer is stuck
    what are managed resources
    what does CreateContainerConfigError mean
    what's a claim
    explain finalizers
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
    how does this work?
    what do you do
    what can this bot do
    how do I ask you something
  "-": |
    hello
    hi there, happy friday everyone
    restart all the pods
    delete namespace shop
    what time is the standup
    who wants coffee after the meeting
    create a new cluster for me
    happy new year all
    anyone up for lunch
    please upgrade the cluster
    where is the wiki
    good evening folks
    delete all the failed pods
    book a meeting room for tomorrow
