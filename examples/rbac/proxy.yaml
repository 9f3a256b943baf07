# The identity of Backstage's Kubernetes proxy. Bind no role to it.
#
# Everyone with the `kubernetes.proxy` permission can do all that this account
# can, whatever their team. Cards bring a token of their own: see viewer.yaml.
# Without this account, the proxy would use the pod's, which is the backend's.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: cluster-registration-proxy
  namespace: backstage
automountServiceAccountToken: false
