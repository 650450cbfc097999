# How people ask for each verb. Each line is a regular expression over the sentence's words, which are in lower case,
# without apostrophes or punctuation, and one space apart. It matches whole words. `…` stands for any words, among which
# a name may be, as it may for a lone `\w+`, and <NAME> for one of the `parts`. In each tier the first verb that matches wins.
parts:
  it: it|this|that|this one|that one|they|them|these|those|things
  we: i|we|you|one|someone
  polite: '(?:(?:please|pls|hey|hi|ok|okay|so|just|now|then|and|can you|could you|would you|will you|can u|kindly|go ahead and|i need you to|i want you to) )*'
  show: show|give|get|list|print|see|send|fetch|pull|grab|dump|display|paste|share|tail|view|read|check
  mend: fix|fixing|solve|resolve|repair|mend|remedy|remediate|correct|unblock|unstick|unbreak|recover|restore|mitigate|address|heal|sort|work around|get around|get past|get rid of|deal with|handle|clear
  well: fixed|ok|okay|up|back|healthy|better|green|good|fine|ready|resolved|recovered|sorted|solved|happy|alive|cleared|gone|done|well|alright|all right
  ill: broken|failing|down|red|stuck|crashing|unhealthy|erroring|happening|pending|bad|wrong|dead|the same
  hurt: affected|impacted|hit|hurt|at risk|suffering
  edit: change[sd]?|deploy(?:ed|s)?|touch(?:ed)?|push(?:ed)?|edit(?:ed)?|modif(?:y|ied)|update[sd]?|upgrade[sd]?|releas(?:e|es|ed)|ship(?:ped)?|merge[sd]?|roll(?:ed)? out|rollouts?|bump(?:ed)?|appl(?:y|ied)|commit(?:ted|s)?|deployments?
  edited: changed|deployed|touched|pushed|edited|modified|updated|upgraded|released|shipped|merged|rolled out|bumped|applied|altered|went out|went live|landed|got out
  setting: values?|settings?|configs?|configuration|configmaps?|secrets?|env|envs|env vars?|variables?|parameters?|params?|inputs?|overrides?|keys?|options?|fields?|limits?|flags?
  version: versions?|releases?|revisions?|tags?
  number: v?\d+\.[\w.+-]+|v\d+

# These hold even beside a word of trouble.
phrases:
  help: |
    ^<polite>(?:help|help me|usage|commands|instructions|docs|manual|menu)(?: please| pls)?$
    what (?:else |all )?(?:can|do|could) (?:you|this bot|the bot|kubewhy|u) (?:do|answer|support|know|help|offer|tell|understand|handle)(?! about| me about)
    how (?:do|can|should|does|to) (?:<we> )?(?:use|talk to|ask|work with|query) (?:you|this bot|the bot|kubewhy|this|this thing|questions?)(?: something| things| questions)?$
    how (?:do you|does (?:this bot|the bot|kubewhy|this thing|this)) work|(?:who|what) are you|what (?:is|does) (?:this bot|the bot|kubewhy)
    (?:what|which|list|show|your|available|supported) (?:(?:me|are|the|of|your|all) )*(?:commands|verbs|capabilities|features)
    what (?:else |questions |kind of \w+ |sort of \w+ |things )?(?:can|could|should) (?:i|we) ask|how can you help|show (?:me )?(?:the )?(?:help|usage|examples)|whats the syntax
  watch: |
    (?:tell|ping|notify|alert|message|msg|dm|update|inform|warn|page|poke|buzz|wake|nudge|tag|remind) (?:me|us|the channel|here) (?:up )?(?:when|once|if|as soon as|after|the moment|on)(?! .*(?:started|began|begin|start|broke|did|was|last|serving|affected))
    (?:let (?:me|us) know|lmk|shout|holler|yell|post here|post|report back|say|say something|speak up|heads up|get back to me|give me a \w+|drop me a \w+) (?:when|once|if|as soon as|the moment)
    keep (?:an eye|watching|checking|monitoring|tabs|track|looking|polling|(?:me|us) (?:posted|updated|informed|in the loop))
    ^<polite>(?:monitor|track|follow|babysit|poll|start watching|subscribe me|subscribe to|wait (?:for|until|till)|stay on)
    (?:be notified|get notified|a notification|want to know) (?:when|once|if)
  report: |
    write (?:… )?up|write-?up|post-?mortem|post mortem|rca|bug report|incident (?:report|summary|doc|document|review|notes)|(?:as|in|to|into) markdown
    (?:for|into|to|in|as) (?:a |an |the |our |my )?(?:\w+ )?(?:ticket|jira|issue|bug|tracker|retro|handover|handoff|hand-off|wiki|vendor|maintainers?|record)
    (?:make|create|generate|file|open|draft|give me|need|want|produce|prepare|write|raise|put together) (?:me )?(?:a |an |the )?(?:\w+ )?(?:report|ticket|summary|jira|bug|issue)
    ^<polite>(?:export|summari[sz]e|document|save) (?:<it>|the)|(?:something|summary) (?:i|we) can (?:share|attach|send|forward)|shareable
  explain: |
    what (?:does|do|did|would|is|s) (?:… )?(?:mean|means|meant|stand for|imply|indicate|refer to)|whats (?:… )?mean|meaning|meaning of|definition|define|eli5
    why (?:do|would|did) you (?:think|say|believe|suspect|blame|conclude|reckon)|(?:how|where) (?:do|did|can) you (?:know|tell|figure|work|find|conclude|get|determine|decide)
    what makes you|are you (?:sure|certain)|how (?:sure|confident|certain)|evidence|proof|prove|(?:your|the) reasoning|based on what|basing
    (?:dont|do not|cant) (?:understand|follow|get (?:it|this|that|what))|never heard of|(?:in|into) (?:plain|simple|simpler|layman\w*) (?:english|words|terms|language)|no idea what
    what(?:s| exactly is| is| are) (?:a|an)(?! (?:\w+ )?(?:fix|workaround|way|solution))|difference between
    how(?= .*(?:render|debug|test|run|try) .*(?:composition|kcl))|(?:look|see|peek|is|whats)(?= (?:in|into|inside) .*(?:bundle|repo))|how(?= .*(?:inspect|unpack|open|pull|download) .*bundle)
  debug: |
    ^why (?!.*(?:matter|changed?)\b)|(?:explain|know|me|idea|out|see|check|understand) why
  again: |
    ^<polite>(?:try|check|look|run|test|diagnose|debug|go|scan|see|have (?:a|another) look)(?: at)?(?: <it>)? (?:now|again|once more|one more time)|re-?check|re-?run|refresh|another look|^<polite>(?:again|retry|now|and now|status|any luck|any (?:update|news|progress|better|improvement))$
    (?:how|what) about now|(?:is|are|has|have|did|does) (?:… )?(?<!to be )(?<!should be )(?:<well>|working|work|running|recover|clear|look) (?:now|yet|again|already)
    ^<polite>(?:is|has|did|are) <it> (?:been |get |got |all |come |finally )?(?:<well>|recover|clear up|heal)(?: up)?$|still (?:<ill>|not \w+)|(?:fixed|better|healthy|green|ok|resolved) (?:now|yet)
    did (?:<it>|the \w+|my \w+) (?:fix|help|work|do|solve)(?! before)|i (?:just |have |ve )?(?:fixed|applied|ran|created|patched|added|pasted)|ive (?:fixed|applied|run|created|patched|added)|current (?:status|state)
  impact: |
    impact|blast radius|severity|sev\d?|urgent|urgency|critical|serious|severe|outage|downtime|fallout|knock-on|collateral|customer-facing|user-facing|emergency|big deal|widespread|damage
    how (?:bad|badly|big|worried|much of|many (?:pods|replicas|users|customers|teams|others|things))|<hurt>|affect(?:s|ing)?|impacting
    serving|(?:taking|getting|receiving|handling|dropping|losing|accepting|serve|serves) (?:any )?(?:traffic|requests|data|orders)|still (?:up|running|alive|available|reachable|working|works|work|online|live|usable|responding|answering|processing)
    (?:anything|anyone|anybody|something|what|whats|who|whos) else (?:\w+ )?(?:<ill>|break|breaks|broke|fail|fails|depends?|seeing|having|relies)|other (?!.*version)(?:\w+ )+(?:too|as well|also)|because of (?:this|it|that)|depends? on (?:it|this|that)|only (?:one|us)|just (?:us|this one)
    users|customers|(?:can|could|will) (?:<it>|the fix) wait|(?:until|till) (?:the )?(?:morning|tomorrow|monday)|back to (?:bed|sleep)|wake (?:\w+ )?up|(?:need|have|has|needs|should|must) (?!a fix)(?:… )?(?:tonight|right now|right away|immediately|asap)
    (?:should|do) (?:i|we) (?:need to |have to )?(?:be )?(?:worry|worried|panic|care|escalate|page|concerned)|(?:safe|ok) to (?:ignore|leave)|can (?:i|we) (?:ignore|leave)|does <it> matter|(?:is|are) (?:<it>|we|prod|production|the (?:site|app|service)) (?:\w+ )?(?:down|offline)|(?:completely|fully|totally|partially|partly) (?:down|dead|up)|people still
  fix: |
    how (?:do|can|could|should|would|to|does|might|will) (?:… )?(?:<mend>|make (?:… )?(?:work|stop|go away|green|healthy|start)|get (?:… )?(?:<well>|working|running|going|to \w+|unstuck)|stop|bring (?:… )?(?:back|up))
    roll (?:… )?back|roll-?back|revert(?:ed)?|rolled back|undo|redeploy the (?:old|previous|last)|what to change|else (?:i|we) can (?:try|do)|downgrade|go back to|(?:return|switch back|back) to (?:the )?(?:old|previous|last)|work-?arounds?|solutions?|remedy|remediation|mitigation|stop-?gap|hotfix|way out|next steps?
    what (?:do|should|can|shall|must|would|could) <we> (?:(?:need|have) to )?(?:do|run|try|change|apply|type|paste|edit|set|suggest|recommend|patch|execute)|what (?:needs|has) to (?:change|happen|be)|^<polite>(?:what now|now what|whats next|what next|what to do)
    (?:the|a|any|another|other|quick|safer|better|different|alternative|permanent|possible|suggested) (?:\w+ )?(?:fix|fixes|patch|commands?|one-liner)|(?:what|which) (?:kubectl|command)|to (?:fix|solve|resolve|repair)|(?:another|other|different|safer|easier|better|quicker) (?:ways?|options?|approach)|my options|our options|alternatives?
    ^<polite>(?:help (?:me|us) )?(?:fix|solve|resolve|repair|mend)|(?:would|will|does|should|could|can) (?:… )?(?:restart|restarting|deleting|bouncing|redeploying)(?: .*)? (?:help|fix|work)|should (?:i|we) (?:just )?(?:restart|delete|bump|raise|increase|redeploy)|(?:any|some) (?:suggestions?|advice|recommendations?)
  changes: |
    (?:what|whats|anything|something|who|whos|which \w+|what \w+|has …|have …) (?:(?:has|have|was|were|got|been|just|last|else|recently|is|that) )*(?:<edited>|different|new|differs)(?! version)(?! here$)|what did (?:… )?(?:<edit>|do)
    since when|how long|when (?:did|was|were|has)|what time (?:did|was)|(?:start|started|begin|began) (?:failing|breaking|crashing|happening)|when (?:… )?(?:started|began|broke)|first (?:fail|failed|seen|break|happen)|always been|ever (?:work|worked)|(?:work|working|worked|fine|ok|healthy) (?:before|earlier)
    (?:did|has|have) (?:some(?:one|body|thing)|any(?:one|body|thing)|we|they|the \w+|<it>) (?:just |get |been |recently )*<edit>(?! (?:fail|succeed|work|finish|go|complete))|(?:was|were|been) there (?:… )?<edit>|(?:recent|latest|last|any) (?:successful |good |working |config |new )?(?:changes?|deploys?|upgrades?|rollouts?|edits?|commits?|activity|pushes)(?! .*fail)
    recent (?:deployments?|releases?|updates?)|who (?:broke|did|made|caused)|whose change|what (?:has )?happened|timeline|change-?log|change (?:log|history)|(?:deploy|deployment|rollout|revision) history|diff|which (?:commit|change|deploy|rollout) (?:broke|caused|did)|last (?:known )?(?:good|healthy|worked|working)
  versions: |
    (?:which|what|whats the|list|show|available|newer|newest|latest|other|older|current|previous|installed|running|deployed|this|that|same|new|many) (?:\w+ ){0,2}?<version>(?! (?:is |was |has )?(?:fail\w*|broken?|stuck|crash\w*))
    <version> (?:of|for|is|are|do|does|can|exist|available)(?! .*(?:fail\w*|broken?|stuck|crash\w*))|(?:upgrade|update) (?:to|available)(?! .*(?:fail\w*|broken?|stuck))|up to date|out of date|outdated|on the latest|(?:anything|there an?) (?:newer|later)|can (?:i|we) upgrade
    (?:who|whos|which \w+|anyone|anybody|what \w+) (?:else |is |are |still )*(?:runs?|running|uses?|using|on|has|have|installed) (?:… )?<number>|repo\w* (?:have|has|offer) (?:… )?<number>|(?:is|are|have) (?:… )?<number> (?:\w+ )?(?:available|out|published|released|there|offered|yet|in the repo\w*)|do we have (?:… )?<number>
  values: |
    <show> (?:… )?<setting>(?! .*(?:fail\w*|broken?|stuck))|(?:which|what|whats the|whats in the|whats in its|what are the|what are its) (?:\w+ )?<setting>(?! (?:is|are) (?:fail\w*|broken?|stuck))
    where (?:is|are|does|do|did|was|s) (?:… )?(?:set|defined|configured|come from|coming from|specified|declared|stored|live|kept|<setting>)|wheres (?:… )?(?:set|defined|configured|<setting>)|how (?:is|was) (?:… )?configured|configured with|what sets
  logs: |
    (?:what|whats) (?:… )?(?:print|prints|printing|printed|log|logging|logged|output|outputting|spit out|spitting out)|(?:what do|what does|what are|whats in|anything in|errors? in) (?:… )?logs?|<show> (?:… )?(?:logs?|output)|stdout|stderr|stack ?trace|traceback|log lines
    what (?:do|does|did|is|are) the (?:pods?|containers?|controller) (?:say|saying)
  trace: |
    (?:the|its|full|whole|dependency|object|resource) (?:tree|chain|hierarchy|graph)|what (?:does|did) <it> (?:own|create|depend on)

# These hold only where no word of trouble is said, since they may be names: "the export job is failing".
words:
  fix: |
    fix|fixes|patch
  changes: |
    changes?|changed|history of
  versions: |
    versions?|revisions?
  values: |
    values|settings|config|configuration|configured|parameters|overrides
  logs: |
    logs?|output
  report: |
    report|ticket|export|summary
  watch: |
    watch
  debug: |
    (?:whats|what is|whats the|what the \w+ is) (?:up|going on|happening|the matter|the deal|the status|the state|status|the health)
    (?:look|looking) (?:at|into)|check(?: on)?|investigate|diagnose|debug|troubleshoot|inspect|examine|(?:status|state|health)(?: of| on| for)?|help (?:me |us )?with|overview|health ?check
    (?:is|are) (?:… )?(?:<well>|working|running|available|synced|reconciled|deployed|installed|live|green|in sync)|^(?:all|everything) <well>|hows|how (?:is|are)(?! you)|did (?:… )?(?:succeed|finish|work|deploy|go through|come up|roll out)|needs? (?:my |our )?attention
  explain: |
    explain|explanation|elaborate|clarify|tell me (?:more )?about|more detail|^<polite>(?:what is|what are|whats)(?! (?:the )?(?:time|weather|date|your|my|our|for|on|\d))|what does (?:… )?do|how (?:does|do) (?:… )?work|^(?:huh|what)$

# In a thread the object is known, so a single word may tell the verb.
hints:
  explain: |
    what (?:exactly )?is (?:this|that|the) (?:error|message|reason|status|warning)|confus\w+|jargon|makes? (?:no |any )?sense|simpler|in other words|acronym|why that
  logs: |
    (?:say|said|saying|says) before|printed|prints?|console|logged|logging|crash (?:message|reason|dump)|last words|exception
  impact: |
    any(?:thing|one|body) else|others?|elsewhere|old (?:pods?|one|ones|replicas?|replicaset)|still there|real problem|noise|false alarm|harmless|traffic|reachable|live|online|risk\w*|priority|important|matter|worry|worse|spread\w*|how many|(?:lose|lost|losing) data|data loss|scope|notice|people|rest of|consequences?|what happens if|sleep|wait
  fix: |
    get (?:out of|around|past|over|rid)|way (?:around|out|to)|(?:i|we) (?:can|could|should) (?:try|do|run|paste)|(?:do|should|must|can|could) (?:i|we) (?:need to |have to |just )?(?:delete|restart|recreate|create|raise|bump|add|edit|retry|reapply|force|do|try)|paste|commands?|steps?|<mend>|advice|advise|suggest\w*|recommend\w*|tips?|actions?|to do|cure|plan b|help
  versions: |
    newest|latest|newer|older|installed|an upgrade|an update|upgrades? available|semver|constraints?|<number>|on offer|builds?
  changes: |
    <edit>|<edited>|go out|mess\w+|tamper\w*|fiddl\w+|was (?:it|this) (?:ok|fine|healthy|working)|(?:this|it|that) new|trigger\w*|introduced?|caused by|regression|recent\w*|lately|earlier|before|history|begin|began|started|since|when|how old|who (?:last|was it)
  values: |
    <setting>|sets?|set to|which file|environment|defaults?|overrid\w+|defined|mounts?|mounted
  report: |
    (?:as|to|into) a (?:file|doc|document|pdf)|github issue|attach\w*|download|share|forward|notes|recap
  watch: |
    notif\w+|ping|posted|monitor\w*|watching|remind\w*
  again: |
    better|now|yet|again|back|recovered|fixed|improv\w+|update

# A request to change something, which kubewhy never does.
orders: '^<polite>(?:delete|remove|reboot|bounce|kill|cordon|uninstall|rotate|grant|give me (?:admin|access)|approve|unpause|increase|nuke|wipe|destroy)'
# These are nouns too: "upgrade of ledger failed".
doubtful_orders: '^<polite>(?:restart|scale|drain|apply|create|redeploy|deploy|install|upgrade|merge|pause|bump|raise|add|turn|shut|stop|start)'
chatter: thanks?|thx|cheers|lunch|coffee|weather|joke|haiku|poem|song|on call|oncall|meeting|standup|pizza|bye|brb|my pr
everything: everything|anything|all|any|which|what|whats|overall|overview|cluster|things|stuff|we|something|list|namespace|namespaces

trouble: >-
  why wrong broken broke break breaking fail fails failed failing failure failures stuck down unhealthy red degraded
  error errors erroring errored crash crashes crashed crashing crashloop crashlooping crashloopbackoff imagepullbackoff
  oomkilled ooming oom pending trouble problem problems issue issues wont isnt arent not cant doesnt didnt never dead
  dying died hanging hangs hung off unhappy sad borked busted misbehaving flapping restarting unready notready unavailable
  unreachable wedged fire timing timeout timeouts outofsync stalled evicted unschedulable acting weird sick 500s 502s 503s

# Words that are never taken for a name, unless a kind stands before them.
filler: >-
  a about actually afternoon after again ago all alright already also am amazing an and another any anybody anymore anyone
  anything anywhere appreciate appreciated are around as asap at attention available awesome back bad be because been before
  being best better bot both brb brilliant btw but by bye can cannot check cheers cluster come comes coming cool could current
  currently day did do does doing done dont either else evening ever every everybody everyone everything exactly excellent
  explain far fine fixed folks for from fyi general get gets getting give go goes going gone good goodbye got great green guys
  had haha happened happening has hasnt have havent having healthy hello help here hey hi hm hmm how hows i id idea ideas if
  ill im in into is it its ive just keep keeps kind know kubewhy last latest let lets lgtm like list lol look looking looks
  lot lunch many maybe me mean might mine moment more morning much my myself namespace namespaces need needs new next nice
  night no nope nothing now ns nvm of oh ok okay on once one only oops or other our ours out over overall perfect please
  pls progress quick quite ready really recheck reconcile reconciling refresh retry right run running runs s say see seem seeing seems
  should show since so some somebody someone something sorry sounds start started starting state status still stuff such
  suddenly sure take teams tell than thank thanks that thats the their them then there theres these they thing
  things think this those though thx time to today tonight too try trying ty u ugh up us use uses using very want was way we welcome well were
  what whats when where which while who whos whys will with work working works would wow wtf y yeah yep yes yet you your
