# Reserves what reaches beyond a team's own clusters for namespaces with the
# label cluster.stuttgart-things.com/privileged: "true". Elsewhere, an
# annotation of the namespace lets one named cluster be imported as it is.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: cluster-registration-privileges
spec:
  failurePolicy: Fail
  matchConstraints:
    namespaceSelector:
      matchExpressions:
        - key: cluster.stuttgart-things.com/privileged
          operator: NotIn
          values: ['true']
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
    - name: now
      expression: dyn(object.spec)
    - name: before
      expression: 'oldObject == null ? dyn({}) : dyn(oldObject.spec)'
    - name: importKey
      expression: "'import.cluster.stuttgart-things.com/' + string(object.metadata.name)"
    - name: importGrant
      expression: namespaceObject.metadata.?annotations[?variables.importKey]
    - name: newLabels
      expression: >-
        variables.now.?labels.orValue({}).filter(key,
          variables.now.labels[?key] != variables.before.?labels[?key] &&
          !variables.importGrant.orValue('').split(',').exists(each, each.trim() == key + '=' + variables.now.labels[key]))
    - name: howToGrant
      expression: >-
        variables.now.?adopt.orValue(false) && !variables.before.?adopt.orValue(false)
          ? 'ask the platform team to list it in the annotation ' + variables.importKey +
            ' of the namespace ' + request.namespace + '.'
          : 'ask the platform team to label the namespace ' + request.namespace +
            ' with cluster.stuttgart-things.com/privileged=true.'
  validations:
    # Not only "true": a Helm template takes other words for true as well.
    - expression: "!('allow-all' in variables.newLabels) || variables.now.labels['allow-all'] in ['false', '']"
      reason: Forbidden
      messageExpression: >-
        'The label allow-all lets the Argo CD project of this cluster deploy anything to any cluster. ' +
        'Remove it, or ' + variables.howToGrant
    - expression: "!('tier' in variables.newLabels) || variables.now.labels['tier'] != 'dev'"
      reason: Forbidden
      messageExpression: >-
        'The label tier: dev lets the Argo CD project of this cluster deploy anything to any cluster. ' +
        'Use env: dev to mark a development cluster, or ' + variables.howToGrant
    - expression: >-
        !variables.now.?adopt.orValue(false) || variables.before.?adopt.orValue(false) ||
        variables.importGrant.hasValue()
      reason: Forbidden
      messageExpression: >-
        'adopt takes over a cluster that somebody else registered. Remove it, or ask the platform team to give ' +
        'the namespace ' + request.namespace + ' the annotation ' + variables.importKey + '.'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: cluster-registration-privileges
spec:
  policyName: cluster-registration-privileges
  validationActions: [Deny]
