# Limits the Secrets that a ClusterRegistration or a Cluster may name. The operator reads or labels
# whichever it is given, so without this one team could register, and deploy
# to, another team's cluster.
#
# Vault entries and Rancher credentials need no rule: the XRDs give them no way
# to leave the namespace. environments.yaml guards the layout of Vault.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: cluster-registration-secrets
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [cluster.stuttgart-things.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [clusterregistrations, clusters]
  matchConditions:
    # What Crossplane composes for a Cluster was checked as that Cluster.
    - name: not-composed-for-a-cluster
      expression: >-
        request.userInfo.username != 'system:serviceaccount:crossplane-system:crossplane' ||
        !object.metadata.?ownerReferences.orValue([]).exists(owner,
          owner.kind == 'Cluster' && owner.apiVersion.startsWith('cluster.stuttgart-things.com/'))
  variables:
    - name: argocdNamespaces
      expression: >-
        namespaceObject.metadata.?annotations[?'cluster.stuttgart-things.com/argocd-namespaces']
          .orValue('argocd').split(',').map(each, each.trim())
    # A pattern with any other character grants nothing.
    - name: patterns
      expression: >-
        namespaceObject.metadata.?annotations[?'cluster.stuttgart-things.com/allowed-secrets']
          .orValue('').split(',').map(each, each.trim())
          .filter(each, each.matches('^[a-z0-9*-]+/[a-z0-9.*-]+$'))
    # What the cluster of this name may bring along. These are no patterns.
    - name: imported
      expression: >-
        namespaceObject.metadata.?annotations[?('import.cluster.stuttgart-things.com/' + string(object.metadata.name))]
          .orValue('').split(',').map(each, each.trim())
    # The new spec, then on an update the old one.
    - name: specs
      expression: 'oldObject == null ? [dyn(object.spec)] : [dyn(object.spec), dyn(oldObject.spec)]'
    # With the defaults that the Composition fills in.
    - name: secrets
      expression: >-
        variables.specs.map(spec, {
          'field': has(spec.existingSecretRef) ? 'existingSecretRef' : 'kubeconfigSecretRef',
          'name': string(spec.?existingSecretRef.name.or(spec.?kubeconfigSecretRef.name).orValue(object.metadata.name)),
          'key': string(spec.?kubeconfigSecretRef.key.orValue('kubeconfig')),
          'cluster': string(spec.?providerConfigRef.or(dyn(object).?status.pinned.providerConfigRef).orValue('default')),
          'namespace': string(spec.?existingSecretRef['namespace'].or(spec.?kubeconfigSecretRef['namespace'])
            .or(spec.?argocdNamespace).or(dyn(object).?status.pinned.argocdNamespace)
            .orValue(variables.argocdNamespaces[0]))
        })
    - name: secret
      expression: variables.secrets[0]
    - name: path
      expression: variables.secret['namespace'] + '/' + variables.secret.name
    # A Secret for several clusters may hold a kubeconfig under each key.
    - name: unchanged
      expression: >-
        oldObject != null && variables.secret.all(part,
          variables.secret[part] == variables.secrets[1][part] ||
          (part == 'key' && variables.secret.name == object.metadata.name))
    - name: parts
      expression: variables.secret.name.split('.')
    # The portal writes <namespace>.<team>.<cluster>.kubeconfig. A Cluster delivers
    # <namespace>.<cluster>.kubeconfig, which is not a registration's to name.
    - name: boundTo
      expression: >-
        variables.secret['namespace'] in variables.argocdNamespaces &&
        size(variables.parts) > 2 && variables.secret.name.endsWith('.kubeconfig')
          ? variables.parts[0] : ''
  validations:
    # The operator copies the kubeconfig to a Secret there, over any of that name.
    - expression: >-
        !has(variables.specs[0].argocdNamespace) ||
        variables.specs[0].argocdNamespace in variables.argocdNamespaces ||
        variables.specs[0].?argocdNamespace == variables.specs[?1].?argocdNamespace ||
        variables.specs[0].?argocdNamespace == dyn(object).?status.pinned.argocdNamespace
      reason: Forbidden
      messageExpression: >-
        'Argo CD does not run in ' + string(variables.specs[0].argocdNamespace) + '. ' +
        'Remove argocdNamespace, or ask the platform team to add it to the annotation ' +
        'cluster.stuttgart-things.com/argocd-namespaces of the namespace ' + request.namespace + '.'
    # A Cluster with a kubeconfig delivers it to a Secret that nobody else can name.
    - expression: >-
        (object.kind == 'Cluster' && variables.secret.field == 'kubeconfigSecretRef') ||
        variables.unchanged ||
        variables.path in variables.imported ||
        variables.secret['namespace'] == request.namespace ||
        (variables.boundTo == request.namespace && size(variables.parts) > 3) ||
        variables.patterns.exists(pattern,
          variables.path.matches('^' + pattern.replace('.', '[.]').replace('*', '[^/]*') + '$') &&
          (variables.boundTo == '' || pattern.contains('/' + variables.boundTo + '.')))
      reason: Forbidden
      messageExpression: >-
        'This cluster may not use the Secret ' + variables.path + '. Set ' + variables.secret.field +
        ' to a Secret in ' + request.namespace +
        (variables.secret.field == 'kubeconfigSecretRef' ? ' or to the name ' + request.namespace + '.<team>.' + object.metadata.name + '.kubeconfig' : '') +
        ', or ask the platform team to add this one to the annotation ' +
        'cluster.stuttgart-things.com/allowed-secrets of that namespace.'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: cluster-registration-secrets
spec:
  policyName: cluster-registration-secrets
  validationActions: [Deny]
