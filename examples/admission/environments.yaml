# Limits the environments and provider configs that a namespace may choose. A
# provider config decides which cluster's Argo CD, or which clusterbook, is used.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: cluster-registration-choices
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [cluster.stuttgart-things.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [clusterregistrations, clusters, rancherclusters]
  matchConditions:
    # What Crossplane composes for a Cluster was checked as that Cluster.
    - name: not-composed-for-a-cluster
      expression: >-
        request.userInfo.username != 'system:serviceaccount:crossplane-system:crossplane' ||
        !object.metadata.?ownerReferences.orValue([]).exists(owner,
          owner.kind == 'Cluster' && owner.apiVersion.startsWith('cluster.stuttgart-things.com/'))
  variables:
    - name: now
      expression: dyn(object.spec)
    - name: before
      expression: 'oldObject == null ? dyn({}) : dyn(oldObject.spec)'
    - name: environments
      expression: namespaceObject.metadata.?annotations[?'cluster.stuttgart-things.com/allowed-environments']
    - name: providerConfigs
      expression: namespaceObject.metadata.?annotations[?'cluster.stuttgart-things.com/allowed-provider-configs']
    - name: refusedConfigs
      expression: >-
        [
          [variables.now.?providerConfigRef, variables.before.?providerConfigRef, dyn(object).?status.pinned.providerConfigRef],
          [variables.now.?network.providerConfig, variables.before.?network.providerConfig, dyn(object).?status.pinned.networkProviderConfig]
        ].filter(values, values[0].hasValue() && values[0] != values[1] && values[0] != values[2])
          .map(values, string(values[0].value()))
          .filter(name, !variables.providerConfigs.orValue('default').split(',').exists(each, each.trim() == name))
  validations:
    - expression: >-
        !variables.environments.hasValue() ||
        variables.now.?environmentConfig == variables.before.?environmentConfig ||
        variables.environments.value().split(',').exists(each, each.trim() == variables.now.environmentConfig)
      reason: Forbidden
      messageExpression: >-
        'This cluster may not use the environment ' + string(variables.now.environmentConfig) +
        '. Choose another, or ask the platform team to add it to the annotation ' +
        'cluster.stuttgart-things.com/allowed-environments of the namespace ' + request.namespace + '.'
    - expression: >-
        size(variables.refusedConfigs) == 0 ||
        (!variables.providerConfigs.hasValue() &&
          namespaceObject.metadata.?labels[?'cluster.stuttgart-things.com/privileged'].orValue('') == 'true')
      reason: Forbidden
      messageExpression: >-
        'This cluster may not use the provider config ' + variables.refusedConfigs[0] +
        '. Remove it, or ask the platform team to add it to the annotation ' +
        'cluster.stuttgart-things.com/allowed-provider-configs of the namespace ' + request.namespace + '.'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: cluster-registration-choices
spec:
  policyName: cluster-registration-choices
  validationActions: [Deny]
---
# Checks what a cluster inherits as if it were written in its spec. It runs once
# for each EnvironmentConfig, as `params`.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: cluster-registration-inherited
spec:
  failurePolicy: Fail
  paramKind:
    apiVersion: apiextensions.crossplane.io/v1beta1
    kind: EnvironmentConfig
  matchConstraints:
    resourceRules:
      - apiGroups: [cluster.stuttgart-things.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [clusterregistrations, clusters]
  matchConditions:
    - name: not-composed-for-a-cluster
      expression: >-
        request.userInfo.username != 'system:serviceaccount:crossplane-system:crossplane' ||
        !object.metadata.?ownerReferences.orValue([]).exists(owner,
          owner.kind == 'Cluster' && owner.apiVersion.startsWith('cluster.stuttgart-things.com/'))
    - name: selected
      expression: >-
        params.metadata.labels['cluster.stuttgart-things.com/environment'] ==
        object.spec.?environmentConfig.orValue('default')
  variables:
    - name: environment
      expression: string(object.spec.?environmentConfig.orValue('default'))
    - name: data
      expression: dyn(params).?data.orValue({})
    - name: grants
      expression: namespaceObject.metadata.?annotations.orValue({})
    - name: privileged
      expression: namespaceObject.metadata.?labels[?'cluster.stuttgart-things.com/privileged'].orValue('') == 'true'
    # The new spec, then the old one if it had this environment too.
    - name: specs
      expression: >-
        oldObject != null && oldObject.spec.?environmentConfig.orValue('default') == variables.environment
          ? [dyn(object.spec), dyn(oldObject.spec)] : [dyn(object.spec)]
    # For each of those, the fields that it leaves to the environment.
    - name: left
      expression: >-
        variables.specs.map(spec,
          ['allow-all', 'tier'].filter(key, !spec.?labels[?key].hasValue()) +
          (spec.?argocdNamespace.or(dyn(object).?status.pinned.argocdNamespace).hasValue() ? [] : ['argocdNamespace']) +
          (spec.?providerConfigRef.or(dyn(object).?status.pinned.providerConfigRef).hasValue() ? [] : ['providerConfigRef']) +
          (spec.?network.providerConfig.or(dyn(object).?status.pinned.argocdNamespace).hasValue() ? [] : ['network.providerConfig']) +
          (spec.?source.orValue('') == 'Vault' ? ['importPath of ' + string(spec.?vault.entry.orValue(object.metadata.name))] : []))
    - name: inherits
      expression: variables.left[0].filter(field, !(field in variables.left[?1].orValue([])))
    # A value of the wrong type stops the Composition, so it grants nothing.
    - name: labels
      expression: 'type(variables.data.?labels.orValue({})) == map ? variables.data.?labels.orValue({}) : {}'
    - name: refusedLabels
      expression: >-
        ['allow-all', 'tier'].filter(key, key in variables.inherits && key in variables.labels &&
          (key == 'tier' ? variables.labels[key] == 'dev' : !(variables.labels[key] in ['false', ''])))
    - name: offered
      expression: >-
        variables.environment == 'default' ||
        variables.grants[?'cluster.stuttgart-things.com/allowed-environments'].orValue('')
          .split(',').exists(each, each.trim() == variables.environment)
    - name: providerConfigs
      expression: variables.grants[?'cluster.stuttgart-things.com/allowed-provider-configs']
    - name: refusedConfigs
      expression: >-
        [
          'providerConfigRef' in variables.inherits ? variables.data.?providerConfigRef.orValue('') : '',
          'network.providerConfig' in variables.inherits ? variables.data.?network.providerConfig.orValue('') : ''
        ].filter(name, name != '' &&
          !variables.providerConfigs.orValue('default').split(',').exists(each, each.trim() == name))
    - name: argocdNamespace
      expression: "'argocdNamespace' in variables.inherits ? string(variables.data.?argocdNamespace.orValue('')) : ''"
    - name: importPath
      expression: string(variables.data.?kubeconfigs.importPath.orValue(''))
    - name: gives
      expression: "'The environment ' + variables.environment + ' gives '"
  validations:
    - expression: variables.privileged || size(variables.refusedLabels) == 0
      reason: Forbidden
      messageExpression: >-
        variables.gives + 'the label ' + variables.refusedLabels[0] +
        ', which lets the Argo CD project of this cluster deploy anything to any cluster. ' +
        'Choose another environment, give the label a harmless value, or ask the platform team to label the namespace ' +
        request.namespace + ' with cluster.stuttgart-things.com/privileged=true.'
    - expression: >-
        size(variables.refusedConfigs) == 0 ||
        (!variables.providerConfigs.hasValue() && (variables.privileged || variables.offered))
      reason: Forbidden
      messageExpression: >-
        variables.gives + 'the provider config ' + string(variables.refusedConfigs[0]) +
        '. Choose another environment, or ask the platform team to add that to the annotation ' +
        'cluster.stuttgart-things.com/allowed-provider-configs of the namespace ' + request.namespace + '.'
    - expression: >-
        variables.argocdNamespace == '' || variables.privileged || variables.offered ||
        variables.grants[?'cluster.stuttgart-things.com/argocd-namespaces'].orValue('argocd')
          .split(',').exists(each, each.trim() == variables.argocdNamespace)
      reason: Forbidden
      messageExpression: >-
        variables.gives + 'the Argo CD in ' + variables.argocdNamespace +
        '. Choose another environment, or ask the platform team to add that to the annotation ' +
        'cluster.stuttgart-things.com/argocd-namespaces of the namespace ' + request.namespace + '.'
    # With a mere hyphen between them, a and b-c would give the entry of a-b and c.
    - expression: >-
        variables.privileged || !variables.inherits.exists(field, field.startsWith('importPath')) ||
        variables.importPath == '' ||
        variables.importPath.findAll('[a-z0-9{}-]+').exists(part, part.contains('{namespace}') && !part.contains('{entry}'))
      reason: Forbidden
      messageExpression: >-
        variables.gives + 'the importPath ' + variables.importPath +
        ', which does not keep the kubeconfigs of teams apart. Ask the platform team to give each namespace a folder in Vault.'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: cluster-registration-inherited
spec:
  policyName: cluster-registration-inherited
  paramRef:
    selector:
      matchExpressions:
        - key: cluster.stuttgart-things.com/environment
          operator: Exists
    # The default environment need not exist.
    parameterNotFoundAction: Allow
  validationActions: [Deny]
