# The words that operators use in phases, reasons and condition types. vocabulary.py reads them.

# These mean failure wherever they stand, even in a message.
errors: >
  cannot err error errored errors fail failed failing failure failures fatal unable

# These mean failure in a phase or a reason.
failed: >
  abandoned abnormal abort aborted alarm backoff bad blocked breached broken canceled cancelled conflict conflicted
  conflicting conflicts corrupt corrupted crash crashed crashing critical damaged dead deadlock declined degraded
  denied disconnected down duplicate evicted exceeded exception exhausted expired fault faulted faulty forbidden
  illegal impaired inaccessible inadmissible incompatible inconsistent insufficient interrupted invalid irreconcilable
  irrecoverable killed lost malformed misconfiguration misconfigured mismatch missing noncompliant offline oom
  orphaned outage overloaded panic preempted pressure problem problems quarantined recoverable red refused rejected
  revoked stalled stuck terminal throttled timeout unauthenticated unauthorized unfit unhealthy unprocessable
  unreachable unrecoverable unresolvable unresponsive unsatisfiable unschedulable unsuccessful unsupported unusable
  violated violation violations warn

# Stopped on purpose.
paused: >
  asleep frozen halted hibernate hibernated hibernating hibernation hold pause paused sleeping stopped suspend
  suspended suspension unmanaged

# Still waiting, whatever word follows.
waiting: >
  await awaiting pending queued wait waiting waits

# Work under way.
busy: >
  activating adding adopting allocating applying attaching binding booting bootstrapping building cleaning cloning
  configuring connecting converging copying creating deleting deploying deprovisioning destroying detaching
  downloading draining enqueued executing expanding fetching finalising finalizing generating importing init
  initialising initializing initiated initiating installing issuing joining launching loading migrating modifying new
  ongoing pausing planning preparing processing progress progressing promoting provisioning publishing pulling
  rebalancing rebooting reconciling reconfiguring recovering recreating redeploying registering removing renewing
  replacing requested resizing restarting restoring resuming retrying rolling rotating scaling scheduled scheduling
  starting stopping submitted submitting suspending synchronizing syncing terminating transitioning uninstalling
  unpacking updating upgrading uploading validating verifying yellow

# A phase may be named for the step that is being taken.
steps: >
  bootstrap build create delete deploy failover initial install maintenance provision reconcile restart setup startup
  update upgrade

# Work that ended well.
finished: >
  complete completed done finished passed succeed succeeded success successful successfully

# As it should be.
good: >
  able accepted activated active admitted alive allocated applied approved assigned attached authenticated authorized
  available bound built compliant configured connected consistent created current deployed discoverable enabled
  enforced established exists finalized functional generated good green healthy imported initialised initialized
  installed issued live loaded mounted normal ok online open operational present processed programmed promoted
  protected provisioned published reachable ready reconciled registered released resolved restored resumed runnable
  running satisfied serving stable started steady synced synchronised synchronized true up updated upgraded uploaded
  valid validated verified working

# Not as it should be, with no word on why.
unready: >
  drifted fallback false incomplete outdated partial partially stale warning

# Switched off or not needed.
idle: >
  disabled idle inactive skipped unused

# These end in "ing", but tell of no work under way.
nouns: >
  billing during existing logging mapping matching monitoring networking nothing routing setting string thing tracing

# The last word of a kind that runs to an end.
runs: >
  analysis backup build execution experiment export import job migration operation order promotion request restore run
  scan snapshot task test upgrade workflow

# Phrases that do not mean what their words do, as patterns, under one word that does.
idioms:
  invalid:
    - not found
    - notfound
    - timed out
    - timedout
    - back off
    - could not
    - can t
    - limit reached
    - non structural
    - out of (?:memory|disk|capacity|quota)
    - no matching
    - non compliant
    - not compliant
    - rolled back
    - no (?:quorum|leader|primary)
    - split brain
    - status unknown
    - (?:action|attention|intervention) required
    - needs attention
    - already (?:exists|in use)
    - not allowed
    - (?:disk|storage|volume) full
    - rate limited
    - rollback complete
  pending:
    - 'not (?:yet|started)(?: \w+)?'
    - inprogress
    - (?:setting|scaling|scale|backing|starting|spinning) up
    - (?:shutting|scaling|scale|tearing) down
    - being \w+
    - (?:requires|needs) approval
    - upgrade available
    - (?:dependency|dependencies|pods?|replicas?) (?:are |is )?not (?:ready|available)
    - not all \w+ \w+
  idle:
    - not (?:required|needed|applicable|enabled|requested|used)
    - no traffic
    - scaled (?:down|to zero)
  stopped:
    - shut down
    - shutdown
    - powered off
  stale:
    - out of (?:sync|date)
    - does not exist
  ok:
    - up to date
    - uptodate
    - in sync
    - insync
    - as expected
    - at latest known
    - in use
