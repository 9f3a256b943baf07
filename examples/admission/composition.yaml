# Leaves spec.crossplane to Crossplane, except in namespaces with the label
# cluster.stuttgart-things.com/privileged: "true". Another Composition, or an
# older revision, need not keep the promises that the other policies rely on.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: cluster-registration-composition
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
        resources: [clusterregistrations, rancherclusters, clusters]
  matchConditions:
    # By name, not by permission: Argo CD has every permission.
    - name: not-crossplane
      expression: request.userInfo.username != 'system:serviceaccount:crossplane-system:crossplane'
  variables:
    - name: now
      expression: dyn(object.spec).?crossplane.orValue({})
    - name: before
      expression: 'oldObject == null ? dyn({}) : dyn(oldObject.spec).?crossplane.orValue({})'
    # Automatic is the schema's default. Removing a field restores a default too.
    - name: chosen
      expression: >-
        variables.now.filter(field,
          variables.now[?field] != variables.before[?field] &&
          !(field == 'compositionUpdatePolicy' && variables.now[field] == 'Automatic'))
  validations:
    - expression: size(variables.chosen) == 0
      reason: Forbidden
      messageExpression: >-
        'spec.crossplane.' + string(variables.chosen[0]) + ' is for Crossplane to set. ' +
        'Remove spec.crossplane from the manifest, or ask the platform team to label the namespace ' +
        request.namespace + ' with cluster.stuttgart-things.com/privileged=true.'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: cluster-registration-composition
spec:
  policyName: cluster-registration-composition
  validationActions: [Deny]
