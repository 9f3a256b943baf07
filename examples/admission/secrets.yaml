# Limits the Secrets that a ClusterRegistration or a Cluster may name. The operator reads or labels
# whichever it is given, so without this one team could register, and deploy
# to, another team's cluster.
#
# Vault entries and Rancher credentials need no rule: the XRDs give them no way
# to leave the namespace.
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
    # What Crossplane composes for a Cluster was judged as that Cluster.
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
          .map(each, '^' + each.replace('.', '[.]').replace('*', '[^/]*') + '$')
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
          'namespace': string(spec.?existingSecretRef['namespace'].or(spec.?kubeconfigSecretRef['namespace'])
            .or(spec.?argocdNamespace).or(dyn(object).?status.pinned.argocdNamespace)
            .orValue(variables.argocdNamespaces[0]))
        })
    - name: secret
      expression: variables.secrets[0]
    - name: path
      expression: variables.secret['namespace'] + '/' + variables.secret.name
    # cluster-x is the Argo CD Secret of the cluster x, whatever else has that name.
    - name: namedAfterCluster
      expression: >-
        (variables.secret.name == object.metadata.name && !variables.secret.name.startsWith('cluster-')) ||
        (variables.secret.name == 'cluster-' + object.metadata.name && variables.secret.field == 'existingSecretRef')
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
        (oldObject != null && variables.secret == variables.secrets[1]) ||
        variables.secret['namespace'] == request.namespace ||
        (variables.secret['namespace'] in variables.argocdNamespaces && variables.namedAfterCluster) ||
        variables.patterns.exists(pattern, variables.path.matches(pattern))
      reason: Forbidden
      messageExpression: >-
        'This cluster may not use the Secret ' + variables.path + '. Set ' + variables.secret.field +
        ' to a Secret in ' + request.namespace + ', or ask the platform team to add this one to the annotation ' +
        'cluster.stuttgart-things.com/allowed-secrets of that namespace.'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: cluster-registration-secrets
spec:
  policyName: cluster-registration-secrets
  validationActions: [Deny]
