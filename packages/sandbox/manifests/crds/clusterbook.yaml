# The two kinds of clusterbook-operator that registration uses. The fields and
# rules match the operator's, so what it would refuse is refused here too.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusterbookclusters.clusterbook.stuttgart-things.com
spec:
  group: clusterbook.stuttgart-things.com
  scope: Cluster
  names:
    kind: ClusterbookCluster
    plural: clusterbookclusters
    shortNames: [cbkc]
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: { status: {} }
      additionalPrinterColumns:
        - { name: IP, type: string, jsonPath: .status.ip }
        - { name: FQDN, type: string, jsonPath: .status.fqdn }
        - { name: Secret, type: string, jsonPath: .status.secretName }
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [clusterName]
              # As upstream, the booleans have no default, and a rule that needs an absent one fails.
              x-kubernetes-validations:
                - rule: has(self.kubeconfigSecretRef) != has(self.existingSecretRef)
                  message: set one of kubeconfigSecretRef and existingSecretRef
                - rule: has(self.networkKey) || self.skipReservation || self.clusterType == 'kind'
                  message: only a kind cluster or skipReservation can do without networkKey
                - rule: "!has(self.networkKey) || (has(self.providerConfigRef) && self.providerConfigRef.name != '')"
                  message: networkKey needs providerConfigRef.name
                - rule: has(self.networkKey) || self.preserveKubeconfigServer
                  message: without networkKey, preserveKubeconfigServer must be true
              properties:
                clusterName: { type: string }
                clusterType: { type: string }
                networkKey: { type: string }
                providerConfigRef:
                  type: object
                  properties:
                    name: { type: string, default: '' }
                skipReservation: { type: boolean }
                createDNS: { type: boolean }
                releaseOnDelete: { type: boolean }
                preserveKubeconfigServer: { type: boolean }
                useFQDNAsServer: { type: boolean }
                serverSubdomain: { type: string }
                serverPort: { type: integer }
                kubeconfigSecretRef:
                  type: object
                  required: [name, namespace]
                  properties:
                    name: { type: string }
                    namespace: { type: string }
                    key: { type: string }
                existingSecretRef:
                  type: object
                  required: [name, namespace]
                  properties:
                    name: { type: string }
                    namespace: { type: string }
                argocdNamespace: { type: string }
                labels: { type: object, additionalProperties: { type: string } }
                annotations:
                  { type: object, additionalProperties: { type: string } }
                lbRange:
                  type: object
                  x-kubernetes-validations:
                    - rule: has(self.count) != (has(self.start) && has(self.stop))
                      message: set either count, or start and stop
                  properties:
                    count: { type: integer, minimum: 1 }
                    start: { type: string }
                    stop: { type: string }
            status:
              type: object
              x-kubernetes-preserve-unknown-fields: true
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusterbookproviderconfigs.clusterbook.stuttgart-things.com
spec:
  group: clusterbook.stuttgart-things.com
  scope: Cluster
  names: { kind: ClusterbookProviderConfig, plural: clusterbookproviderconfigs }
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [apiURL]
              x-kubernetes-preserve-unknown-fields: true
              properties:
                apiURL: { type: string }
