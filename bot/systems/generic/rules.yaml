What it reports:
  generic.failing:
    means: Its status reports an error that no rule understands, so the answer quotes it
    check: Read the status in `kubectl describe KIND NAME`
    fix: Correct what the message names. Its full status and Events may say more.
  generic.warning-event:
    means: Its status does not say what is wrong, but a repeated warning Event of the last 30 minutes does
    check: Run `kubectl events --for KIND/NAME`
    fix: Correct what the warning names. Its full status and Events may say more.
  generic.controller-error:
    means: Only its controller's log says what is wrong
    check: Search the controller's log for the object's name
    fix: Correct what the error names. Its full status and Events may say more.
  generic.stuck:
    means: A condition has said for more than 2 hours that work is under way. Kinds that run to an end, such as backups, may take longer
    check: Read the condition's `lastTransitionTime`
    fix: Find what it waits for in its status and Events.
  generic.progressing:
    means: Its status says that work is under way. The verdict is progressing
    check: Read the status in `kubectl describe KIND NAME`
    fix: Wait for it.
  generic.status-doubtful:
    means: Something in its status may be a fault, or only the record of one that has passed. The verdict is unknown
    check: Read the field that the answer names
    fix: See in its status and Events whether that is a fault now.
  generic.status-unreadable:
    means: Its status follows none of the conventions that kubewhy knows. The verdict is unknown
    check: Read the status in `kubectl describe KIND NAME`
    fix: Read its status and Events.
