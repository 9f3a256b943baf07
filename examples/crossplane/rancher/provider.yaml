# provider-opentofu, with the time to wait for machines. Apply this before the
# Configuration, which would otherwise install the provider with its defaults.
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata:
  name: provider-opentofu
spec:
  deploymentTemplate:
    spec:
      selector: {}
      template:
        spec:
          containers:
            - name: package-runtime
              args:
                # The rancher2 provider waits up to 30 minutes, twice. The
                # default of 20 would kill OpenTofu before it saves its state.
                - --timeout=70m
                # With the default of 1, one new cluster holds up all the others.
                - --max-reconcile-rate=5
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: upbound-provider-opentofu
spec:
  package: xpkg.upbound.io/upbound/provider-opentofu:v1.0.3
  runtimeConfigRef:
    name: provider-opentofu
