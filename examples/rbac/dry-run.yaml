# The identity with which the backend has the API server check a manifest.
#
# RBAC cannot tell a dry run from a write, so the policy below does. It comes
# first, so that the account never exists without it.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: cluster-registration-dry-run-only
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: ['*']
        apiVersions: ['*']
        resources: ['*/*']
        operations: [CREATE, UPDATE, DELETE]
  matchConditions:
    - name: the-dry-run-account
      expression: request.userInfo.username == 'system:serviceaccount:backstage:cluster-registration-dry-run'
  validations:
    - expression: has(request.dryRun) && request.dryRun
      reason: Forbidden
      message: This account can only dry-run.
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: cluster-registration-dry-run-only
spec:
  policyName: cluster-registration-dry-run-only
  validationActions: [Deny]
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: cluster-registration-dry-run
  namespace: backstage
automountServiceAccountToken: false
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cluster-registration:dry-run
rules:
  # Add a rule for the kind of each further profile.
  - apiGroups: [cluster.stuttgart-things.com]
    resources: [clusterregistrations, rancherclusters, clusters]
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: cluster-registration:dry-run
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cluster-registration:dry-run
subjects:
  - kind: ServiceAccount
    name: cluster-registration-dry-run
    namespace: backstage
