# `it` is a stages.scene.Scene.

# Choosing a Package

- rule: api.unavailable
  context: [selection]
  pattern: currently unable to handle the request|error trying to reach service|service unavailable
  then: selection.names:api_down
  examples: [the server is currently unable to handle the request (get packages.data.packaging.carvel.dev)]

- rule: carvel.downgrade
  context: [selection]
  pattern: matched version '(?P<matched>[^']{1,100})' since last attempted version '(?P<last>[^']{1,100})'
  problem: the best match, {matched}, is a downgrade from {last}, which is not allowed
  then: selection.constraints:downgrade
  examples: [Stopped installing matched version '1.0.0' since last attempted version '2.0.0' is higher.]

- rule: carvel.constraint-invalid
  context: [selection]
  pattern: Expected non nil PackageRef|Unsupported version selection|Expected .{0,20}[vV]ersion ?[sS]election
  problem: spec.packageRef.versionSelection is missing
  then: selection.constraints:no_selection
  examples: [Expected non nil PackageRef]

- rule: carvel.constraint-invalid
  context: [selection]
  pattern: Parsing version constraint
  problem: the version constraint {constraints} is invalid and cannot be parsed{unsupported}
  then: selection.constraints:bad_syntax
  examples: ["Selecting versions: Parsing version constraint '^1.0.0'"]

- rule: carvel.package-unknown
  context: [selection]
  pattern: 'Package \S{1,253} not found|Could not find package|details: all=0\b'
  then: selection.names:no_such_name
  examples: [Package web.example not found]

- rule: carvel.version-unmet
  context: [selection]
  pattern: Expected to find at least one version
  then: selection.constraints:no_version
  examples: ["Expected to find at least one version, but did not (details: all=2 -> after-constraints-filter=0)"]

# Fetching: vendir, and the tools that it runs

- rule: carvel.secret-keys-wrong
  context: [fetch]
  pattern: Unknown secret field '(?P<key>[^']{1,253})' in secret '(?P<secret>[^']{1,253})'
  problem: Secret {secret} has the unknown key {key}; vendir accepts only username and password{ssh}
  then: stages.fetch:unknown_key
  examples: [Unknown secret field 'token' in secret 'git-login']

- rule: carvel.secret-keys-wrong
  context: [fetch]
  pattern: Username/password authentication is only supported for https
  problem: "{holder} holds a username and password, and that login works only with an https URL"
  advice: Use the repository's https URL, or put an SSH key in {holder}, as ssh-privatekey.
  then: stages.fetch:wrong_login
  examples: [Username/password authentication is only supported for https remotes]

- rule: carvel.controller-version
  context: [fetch]
  pattern: 'Helm registry login: .{0,100}invalid reference: invalid registry "(?P<address>[^"/@]{1,253}/[^"@]{1,300})"'
  problem: the Helm in this kapp-controller cannot log in to an address with a path (invalid registry {address})
  advice: Move to another version of kapp-controller. The App and its login need no change.
  key: helm-registry-login
  examples:
    - 'Helm registry login: exit status 1 (stderr: Error: invalid reference: invalid registry "reg.example/charts" )'

- rule: carvel.path-missing
  context: [fetch]
  pattern: Expected to find at least one file within directory
  problem: "no file is left: the source is empty, or its includePaths match nothing"
  advice: Correct the entry's includePaths and excludePaths, or add the files to the source.
  then: stages.fetch:no_such_path
  examples: ["Filtering paths in directory '.': Expected to find at least one file within directory"]

- rule: carvel.path-missing
  context: [fetch]
  pattern: >-
    (?x) (?: Expected\ directory\ '(?P<path>[^']{1,300})'\ \(subpath\) | new\ root\ path\ '(?P<path2>[^']{1,300})' )
    (?: .{0,300}? \(found\ other\ directories:\ (?P<others>[^)]{1,2000})\) )?
  problem: the subPath {path} does not exist in the source{beside}
  advice: Correct {it.source.field}.subPath, or add that directory to the source.
  then: stages.fetch:no_such_path
  examples: ["Expected directory 'confg' (subpath) to exist (found other directories: config, docs)"]

- rule: carvel.wrong-image-type
  context: [fetch]
  pattern: Expected bundle image but found plain image
  problem: it is a plain image, not an imgpkg bundle
  advice: Fetch it with image instead of imgpkgBundle, or publish it with imgpkg push -b. Copy it with imgpkg copy.
  key: "{it.source.address}"
  examples: ["Expected bundle image but found plain image (hint: Did you use -i instead of -b?)"]

- rule: carvel.wrong-image-type
  context: [fetch]
  pattern: Expected bundle flag when pulling a bundle
  problem: it is an imgpkg bundle, not a plain image
  advice: Fetch it with imgpkgBundle instead of image.
  key: "{it.source.address}"
  examples: ["Expected bundle flag when pulling a bundle (hint: Use -b instead of -i for bundles)"]

- rule: carvel.no-tag-matches
  context: [fetch]
  pattern: Expected to find at least one version(?P<dropped>.{0,100}all=[1-9]\d{0,9} -> after-prereleases-filter=0)?
  problem: no tag matches the version {constraint}
  advice: Loosen {it.source.field}.{selection}, or push a semver tag that meets it.
  then: stages.fetch:no_tag
  examples: ["Expected to find at least one version, but did not (details: all=2 -> after-prereleases-filter=0)"]

# ytt. Its errors keep their lines

- rule: carvel.value-unknown
  context: [ytt]
  # A violation of the schema quotes one line, then says what was found and what was expected.
  pattern: &violation >-
    (?mx) ^ (?: \ {0,40} (?P<file>\S{1,300}) :\n \ *\|\n )?
    \ * (?: (?P<file2>\S{1,300}): )? (?P<line>\d{1,6}) \ \| [ -]*+ (?: ["']? (?P<key>[^\s:"']{1,200}) ["']?: )? .*+\n
    (?: .{0,200}\n ){0,4}?
    \ * (?:=\ )? found:\ (?P<found>.{1,200}) \n
    \ * (?:=\ )? expected:\ (?P<expected>.{1,2000})
  problem: "the key {key} ({place}) is unknown: it is not declared in the schema{known}{also}"
  advice: "{advice}"
  then: stages.ytt:unknown_key
  examples: ["values.yml:\n  |\n2 | replicaz: 2\n  |\n\n  = found: replicaz\n  = expected: one of { replicas }"]

- rule: carvel.value-wrong-type
  context: [ytt]
  pattern: *violation
  problem: "{what} ({place}) has the wrong type: it is {found}, and the schema expects {expected}{also}"
  advice: Make {what} of type {expected}.
  then: stages.ytt:wrong_type
  examples: ["values.yml:\n  |\n4 | port: x\n  |\n\n  = found: string\n  = expected: integer (by schema.yml:6)"]

- rule: carvel.value-invalid
  context: [ytt]
  pattern: >-
    (?mx) ^\ {0,8} (?P<key>\S.{0,200}) \n
    \ +from:\ (?: (?P<file>[^\s:|()']{1,300}) : (?P<line>\d{1,6}) )? .*\n
    \ +-\ must\ be:\ (?P<demand>.{1,500}?) (?: \ \(by:\ .* )? $
  problem: &invalid "the value {key}{place} fails validation: it must be {demand}{also}"
  advice: Give {key} a valid value.
  then: stages.ytt:invalid_value
  examples: ["  host\n    from: schema.yml:4\n    - must be: length >= 1 (by: schema.yml:3)"]

- rule: carvel.value-invalid
  context: [ytt]
  pattern: >-
    (?mx) ^-\ "(?P<key>[^"]{1,200})" (?: \ \( (?P<file>[^\s:|()']{1,300}) : (?P<line>\d{1,6}) \) )?
    \ requires\ (?:a\ valid\ value:\ )? "? (?P<demand>[^";]{1,500})
  problem: *invalid
  advice: Give {key} a valid value.
  then: stages.ytt:invalid_value
  examples: ['- "port" (schema.yml:12) requires "a value >= 1"; fail']

- rule: carvel.value-unknown
  context: [ytt]
  pattern: (?s)Overlaying data values.{0,3000}?Expected number of matched nodes to be .{1,20}?, but was 0\b
  problem: "the key {key} ({place}) is unknown: it is not declared in the package's default values"
  advice: Correct or remove {key}.
  then: stages.ytt:undeclared_value
  examples:
    - >-
      Overlaying data values (in following order: values.yml): Map item (key 'size') on line values.yml:2:
      Expected number of matched nodes to be 1, but was 0

- rule: carvel.overlay-mismatch
  context: [ytt]
  pattern: Expected number of matched nodes to be (?P<wanted>.{1,20}?), but was 0\b
  problem: the overlay at {place} matches nothing{target} (0 nodes, where it expects {wanted})
  advice: "Correct its matcher, or add missing_ok=True to #@overlay/match if the target may be absent."
  then: stages.ytt:mismatch
  examples: ["Document on line o.yml:2: Expected number of matched nodes to be 1, but was 0"]

- rule: carvel.overlay-mismatch
  context: [ytt]
  pattern: Expected number of matched nodes to be (?P<wanted>.{1,20}?), but was (?P<count>\d{1,9})
  problem: the overlay at {place} matches {count} nodes{target}, where it expects {wanted}
  advice: 'Narrow its matcher, or add expects="1+" to #@overlay/match.'
  then: stages.ytt:mismatch
  examples: ["Document on line o.yml:2: Expected number of matched nodes to be 1, but was 3"]

- rule: carvel.template-error
  context: [ytt]
  pattern: >-
    (?mx) ^\ {0,8}-\ (?P<message> .{1,2000} (?:\n.{0,300}){0,6}? ) \n (?: \ +in\ \S+\n )?
    \ + (?P<file>[^\s:|()']{1,300}) : (?P<line>\d{1,6}) \ \| (?P<code>.*)
  problem: "{place} has an error: {message}"
  advice: Correct {place}.
  then: stages.ytt:code
  examples: ["- got newline, want primary expression\n    config.yml:3 | name: #@ 1 +"]

# An error in ytt's language, Starlark, which stages.ytt:code hands on as `PLACE | MESSAGE | CODE`

- rule: carvel.value-undefined
  context: [starlark]
  pattern: >-
    (?x) ^(?P<place> (?P<file>\S+) \ line\ \d+ ) \ \|\ undefined:\ (?P<module>
    assert|base64|data|ip|json|library|math|md5|overlay|regexp|sha256|struct|template|toml|url|version|yaml )\b
  problem: "{place} uses {module}, which is undefined: that module is not loaded"
  advice: 'Add #@ load("@ytt:{module}", "{module}") at the top of {file}.'
  examples: ["config.yml line 3 | undefined: data | name: #@ data.values.name"]

- rule: carvel.value-undefined
  context: [starlark]
  pattern: >-
    (?x) ^(?P<place>[^|]+) \ \|\ (?: undefined:\ (?P<name>\w+)
    | [^|]*? (?: has\ no\ \.(?P<name2>\w+)\ field | key\ "(?P<name3>[^"]+)"\ not\ in ) )
  problem: "{place} uses {path}, which is undefined: {why}"
  advice: Correct the name in {place}, or declare {name} in the schema or the default values.
  then: stages.ytt:undefined
  examples: ["config.yml line 3 | struct has no .nme field or method | name: #@ data.values.nme"]

- rule: carvel.value-invalid
  context: [starlark]
  pattern: '^(?P<place>[^|]+) \| (?:assert\.fail: )?fail: (?P<demand>.+?)\.? \| '
  problem: "a check in {place} rejects the values: {demand:.170}"
  advice: Do as the check says.
  then: stages.template:in_values
  examples: ["config.yml line 3 | assert.fail: fail: host is required | #@ assert.fail(why)"]

- rule: carvel.value-undefined
  context: [starlark]
  pattern: ^(?P<place>[^|]+) \| (?P<message>[^|]*?NoneType[^|]*) \| (?P<code>.*data\.values\.\w.*)
  problem: "{place} uses {used}, which is null because it is not set ({message:.80})"
  advice: Set {used}.
  then: stages.ytt:null_value
  examples: ['a.yml line 2 | unknown binary op: string + NoneType | host: #@ "a." + data.values.domain']

# helm template, as Helm 3 and 4 word it

- rule: carvel.value-invalid
  context: [helm]
  pattern: 'execution error at \((?P<file>[^\s:()"]{1,300}):(?P<line>\d{1,6})(?::\d{1,6})?\): (?P<demand>.+?)\.?$'
  problem: "a check in {file} line {line} rejects the values: {demand:.170}"
  advice: Set what the chart asks for.
  then: stages.template:in_values
  examples: ["Error: execution error at (web/templates/a.yaml:6:8): host is required"]

- rule: carvel.value-invalid
  context: [helm]
  pattern: 'specifications of the schema\(s\) in the following chart\(s\): \S+ - (?P<violations>.+)'
  problem: "the values do not meet the chart's schema: {violations}"
  advice: Set what the chart asks for.
  then: stages.template:chart_schema
  examples:
    - "values don't meet the specifications of the schema(s) in the following chart(s): web: - host is required"

# Included templates nest, and the innermost comes last.
- rule: carvel.value-undefined
  context: [helm]
  pattern: >-
    (?x) (?P<file>[^\s:()"]{1,300}) : (?P<line>\d{1,6}) (?::\d{1,6})? :? \ executing\ "[^"]{1,300}"
    \ at\ <(?P<expression>[^>]{1,500})>:\ nil\ pointer
  problem: "{file} line {line} uses {expression:.80}, whose parent is not set (nil pointer)"
  advice: Set {expression:.80}.
  then: stages.template:in_values
  examples: ['web/templates/a.yaml:9:14: executing "web.image" at <.Values.image.tag>: nil pointer evaluating']

- rule: carvel.value-wrong-type
  context: [helm]
  pattern: >-
    (?x) (?P<file>[^\s:()"]{1,300}) : (?P<line>\d{1,6}) (?::\d{1,6})? :? \ executing\ "[^"]{1,300}"
    \ at\ <(?P<expression>[^>]{1,500})>:\ (?P<rest> (?: (?P<unset>invalid\ value;\ expected)
    | wrong\ type\ for\ value | range\ can't\ iterate | can't\ evaluate\ field ) .{0,200} )
  problem: "{what} {unset}has the wrong type for {file} line {line}{types}"
  advice: Give it the type that the chart needs.
  then: stages.template:chart_type
  examples: ['a/s.yaml:7:32: executing "a/s.yaml" at <b64enc>: invalid value; expected string']

- rule: carvel.template-error
  context: [helm]
  pattern: >-
    (?x) (?P<file>[^\s:()"]{1,300}) : (?P<line>\d{1,6}) (?::\d{1,6})? :? \ executing\ "[^"]{1,300}"
    \ at\ <.{1,500}?>:\ (?!.{0,3000}\ executing\ ") (?P<why>.{1,150})
  problem: "{file} line {line} has an error: {why}"
  advice: &correct Correct {file} line {line}, or move to a chart version that works with this Helm.
  examples: ['a/s.yaml:7:32: executing "a/s.yaml" at <include "x" .>: error calling include: no template "x"']

- rule: carvel.template-error
  context: [helm]
  pattern: 'parse error at \((?P<file>[^\s:()"]{1,300}):(?P<line>\d{1,6})(?::\d{1,6})?\): (?P<why>.{1,150})'
  problem: "{file} line {line} has an error: {why}"
  advice: *correct
  examples: ['Error: parse error at (web/templates/a.yaml:1): function "foo" not defined']

- rule: carvel.kubernetes-version
  context: [helm]
  pattern: 'chart requires kubeVersion: (?P<needed>.{1,100}) which is incompatible with Kubernetes (?P<given>\S+)'
  problem: the chart requires Kubernetes {needed}, and Helm renders for {given}
  advice: "Use a chart version made for this cluster. Set helmTemplate.kubernetesVersion: {{}} so that Helm asks it."
  examples: ["Error: chart requires kubeVersion: >=1.25.0-0 which is incompatible with Kubernetes v1.20.0"]

- rule: carvel.chart-incomplete
  context: [helm]
  pattern: 'missing in charts/ directory: (?P<lacking>.{1,150})'
  problem: "a dependency is missing from the chart's charts/ directory: {lacking}"
  advice: Run helm dependency build and publish the result, or fetch the packaged chart with helmChart.
  examples: ["found in Chart.yaml, but missing in charts/ directory: common, redis"]

- rule: carvel.chart-incomplete
  context: [helm]
  pattern: 'Chart\.yaml(?: file is missing|: no such file)'
  problem: Chart.yaml is missing from the directory that it was given
  advice: Point helmTemplate.path, or the source's subPath, at the directory that holds Chart.yaml.
  examples: ["Error: Chart.yaml file is missing"]

# Any tool of the template stage
- rule: carvel.yaml-invalid
  context: [template]
  pattern: Expected to be plain YAML
  problem: "its values hold ytt annotations (#@ lines), and must be plain YAML"
  advice: "Remove the #@ lines."
  then: stages.template:code_in_values
  examples: ["Checking data values file 'values.yml': Expected to be plain YAML, having no annotations"]

- rule: carvel.yaml-invalid
  context: [template]
  pattern: '(?<!\.)yaml: (?:unmarshal errors: )?(?:line (?P<line>\d{1,6}): )?(?P<why>.{1,130})'
  problem: "{place} is not valid YAML (syntax error): {why}"
  advice: Correct the YAML in {place}.
  then: stages.template:bad_yaml
  examples: ["Unmarshaling YAML template 'a.yml': yaml: line 4: mapping values are not allowed in this context"]

- rule: carvel.yaml-invalid
  context: [template]
  pattern: (?:Non-ytt comment|Unknown comment syntax) at (?:line )?\S{1,300}?:(?P<line>\d{1,6})
  problem: "{place} is not valid YAML (syntax error): a comment in a ytt template must start with #!"
  advice: Correct the YAML in {place}.
  then: stages.template:bad_yaml
  examples: ["Compiling YAML template 'a.yml': Non-ytt comment at line a.yml:7: '# x'"]

- rule: carvel.path-missing
  context: [template of PackageRepository]
  pattern: &no-path '(?:l?stat|open) (?P<path>\S{1,300}): no such file or directory|path "(?P<path2>[^"]{1,300})" not found'
  problem: the directory {path} does not exist in what it fetched, so that is not a package repository
  advice: Fetch the repository's bundle, and not that of one package.
  examples: ["lstat packages: no such file or directory"]

- rule: carvel.path-missing
  context: [template]
  pattern: *no-path
  problem: the path {path} does not exist in what it fetched{folders}
  advice: Correct the paths in spec.template, which are relative to the source's subPath.
  then: stages.template:no_such_path
  examples: ["lstat config: no such file or directory", 'Error: path "chart" not found']

# Deploying and deleting

- rule: carvel.identity-missing
  context: [deploy]
  pattern: Expected service account or cluster specified|Expected kubeconfig secret reference
  problem: it names no ServiceAccount (spec.serviceAccountName is missing) and no cluster to deploy with
  then: stages.deploy:no_identity
  examples: ["Preparing kapp: Expected service account or cluster specified"]

- rule: carvel.identity-missing
  context: [deploy]
  pattern: service account token secret, but found none
  problem: its ServiceAccount has no token Secret, which this old kapp-controller needs and Kubernetes 1.24 stopped creating
  advice: Upgrade kapp-controller. Current versions request a token themselves.
  examples: ["Preparing kapp: Expected to find one service account token secret, but found none"]

- rule: carvel.secret-keys-wrong
  context: [deploy]
  pattern: 'Expected to find key ''(?P<key>[^'']{1,253})'' in secret(?: \(keys: (?P<keys>[^)]{0,500})\))?'
  problem: the kubeconfig {secret} has no key {key}{only}
  then: stages.deploy:no_kubeconfig_key
  examples: ["Preparing kapp: Expected to find key 'value' in secret (keys: kubeconfig)"]

- rule: carvel.resource-not-ready
  context: [deploy]
  pattern: Finished (?:waiting )?unsuccessfully:? ?(?P<bracket>\()?(?P<reason>.*)
  problem: "{names} failed{why}"
  then: stages.deploy:failed
  examples: ["waiting on reconcile job/migrate (batch/v1) namespace: db: Finished unsuccessfully (Failed)"]

- rule: carvel.resource-not-ready
  context: [deploy]
  pattern: (?i)timed out waiting (?:after (?P<limit>\w[\w.]*)|for the condition)
  # That is a timeout of applying, and the last error is its reason.
  unless: Last error
  problem: it timed out {after}waiting for {names} to {goal}
  then: stages.deploy:timed_out
  examples: ["Timed out waiting after 15m0s for resources: [deployment/web (apps/v1) namespace: shop]"]

- rule: carvel.ownership-conflict
  context: [deploy]
  pattern: 'is already associated with a different(?: app ''(?P<app>[^'']{1,253})'' namespace: (?P<namespace>[a-z0-9-]{1,63}))?'
  problem: "{owner} already owns {names} (ownership conflict)"
  advice: Remove {names} from one of the two. To share an object, annotate it kapp.k14s.io/exists in this one.
  then: stages.conflicts:ownership
  examples: ["Resource 'namespace/shop (v1) cluster' is already associated with a different label 'kapp.k14s.io/app=9'"]

- rule: carvel.package-conflict
  context: [deploy]
  pattern: 'Conflicting resources: (?P<kind>\w{1,30})/(?P<name>\S{1,253}) is already present(?:.{0,60}mismatch in (?P<part>[\w.]{1,60}))?'
  problem: "{kind} {name} conflicts with the one already provided by {rival}: its {part} differs"
  then: stages.conflicts:packages
  examples: ["Conflicting resources: Package/web.1.0.0 is already present but not identical (mismatch in spec.template)"]

- rule: carvel.update-conflict
  context: [deploy]
  pattern: resource conflict|the object has been modified
  problem: something else keeps changing {names} as kapp updates it (conflict)
  then: stages.deploy:naming
  examples: ["update deployment/web (apps/v1) namespace: shop: Failed to update due to resource conflict"]

- rule: carvel.manifests-invalid
  context: [deploy]
  pattern: Trying to apply empty set of resources
  problem: the templates produce no resources, and kapp refuses an empty set
  advice: Check the source's subPath, the template's paths, and any value that turns everything off.
  examples: [Trying to apply empty set of resources will result in deletion of resources on cluster.]

- rule: carvel.manifests-invalid
  context: [deploy]
  pattern: Found resource '(?P<resource>[^']{1,400})' multiple times
  problem: the templates produce {names} more than once (duplicate), with different content
  advice: Remove or rename one of them.
  then: stages.deploy:naming
  examples: ["Found resource 'service/web (v1) namespace: shop' multiple times with different content"]

- rule: carvel.manifests-invalid
  context: [deploy]
  pattern: >-
    (?x) Expected\ '(?P<field>[\w.]{1,30})'\ on\ resource\ '(?P<resource>[^']{1,400})'\ to\ be\ non-empty
    (?: \ \( (?P<document>.{1,60}?) \) )?
  problem: "{field} is missing from a manifest{where}"
  advice: Set {field}. If the document is no Kubernetes object, keep it out of the template's paths.
  then: stages.deploy:incomplete
  examples: ["Expected 'metadata.name' on resource 'secret/ (v1) namespace: db' to be non-empty (stdin doc 5)"]

# Logging in to another cluster

- rule: carvel.kubeconfig-rejected
  context: [remote deploy]
  pattern: "Parsing kubeconfig|error loading config file|invalid configuration: "
  problem: the kubeconfig in {it.kubeconfig.brief} is invalid and cannot be parsed
  examples: ["invalid configuration: no configuration has been provided"]

- rule: carvel.kubeconfig-rejected
  context: [remote deploy]
  pattern: User "system:anonymous"
  problem: the kubeconfig has no usable credentials (exec plugins are not run), so kapp is anonymous and forbidden
  examples: ['configmaps "web.app" is forbidden: User "system:anonymous" cannot get resource "configmaps"']

- rule: carvel.kubeconfig-rejected
  context: [remote deploy]
  pattern: \bUnauthorized\b|provide credentials|must be logged in
  problem: that cluster rejects the kubeconfig's credentials (unauthorized), which may have expired
  examples: ["kapp: Error: Getting app: Unauthorized"]
