# Keeps a ClusterbookCluster with the registration that claimed it first. The
# Composition checks the owner too, but two registrations can both see a name as
# free, and provider-kubernetes applies by force. Apply this on the cluster
# where clusterbook-operator runs.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: cluster-registration-owner
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [clusterbook.stuttgart-things.com]
        apiVersions: ['*']
        operations: [UPDATE]
        resources: [clusterbookclusters]
  matchConditions:
    # The provider compares by dry run, even where it may only observe.
    - name: not-a-dry-run
      expression: '!request.dryRun'
  variables:
    - name: before
      expression: oldObject.metadata.?annotations[?'cluster.stuttgart-things.com/owner'].orValue('')
    - name: after
      expression: object.metadata.?annotations[?'cluster.stuttgart-things.com/owner'].orValue('')
  validations:
    # The verb "transfer" exists only here. Cluster admins have it through their wildcard.
    - expression: >-
        variables.before == '' || variables.after == variables.before ||
        authorizer.requestResource.check('transfer').allowed()
      reason: Forbidden
      messageExpression: >-
        'This cluster belongs to the ClusterRegistration ' + variables.before +
        '. Changing its owner takes the verb transfer on clusterbookclusters.'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: cluster-registration-owner
spec:
  policyName: cluster-registration-owner
  validationActions: [Deny]
