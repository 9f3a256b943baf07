apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: import-clusters
  title: Import clusters
  description: Hand raw ClusterbookClusters over to the portal, without deregistering them. Opens a pull request for each step.
  tags: [kubernetes]
spec:
  type: kubernetes-cluster
  owner: group:default/platform
  presentation:
    buttonLabels:
      createButtonText: Open pull request

  # Only types stand here. The action checks the values.
  parameters:
    - title: Clusters and owner
      required: [names, owner]
      # The scaffolder would drop a misspelt value without a word.
      propertyNames:
        pattern: ^(names|owner|namespace|target|accept|secrets|previewDigest)$
      properties:
        target:
          title: Target
          type: string
          ui:field: ClusterRegistrationImportTarget
        names:
          title: Clusters
          type: array
          items: { type: string }
          ui:field: ClusterRegistrationImportNames
          ui:hideError: true
        owner:
          title: Owner
          type: string
          ui:field: ClusterRegistrationImportOwner
        namespace:
          title: Namespace
          type: string
          ui:field: ClusterRegistrationImportNamespace

    - title: Conversion
      properties:
        secrets:
          type: array
          items: { type: object }
          ui:field: ClusterRegistrationImportSecrets
          ui:backstage: { review: { show: false } }
        accept:
          title: The import
          type: array
          items: { type: string }
          ui:field: ClusterRegistrationImportPreview
          ui:hideError: true
          ui:backstage: { review: { name: Accepted differences } }
        previewDigest:
          type: string
          ui:field: ClusterRegistrationImportShown
          ui:backstage: { review: { show: false } }

  steps:
    - id: handOver
      name: Take the next step
      action: clusterRegistration:import
      input:
        names: ${{ parameters.names }}
        owner: ${{ parameters.owner }}
        namespace: ${{ parameters.namespace }}
        target: ${{ parameters.target }}
        accept: ${{ parameters.accept }}
        secrets: ${{ parameters.secrets }}
        previewDigest: ${{ parameters.previewDigest }}

  output:
    result: ${{ steps.handOver.output.result }}
    pullRequests: ${{ steps.handOver.output.pullRequests }}
    pullRequestUrl: ${{ steps.handOver.output.pullRequestUrl }}
    entityRef: ${{ steps.handOver.output.entityRef }}
    steps: ${{ steps.handOver.output.steps }}
    warnings: ${{ steps.handOver.output.warnings }}
    links:
      - title: View the pull request
        if: ${{ steps.handOver.output.pullRequestUrl }}
        url: ${{ steps.handOver.output.pullRequestUrl }}
      - title: View the second pull request
        if: ${{ steps.handOver.output.pullRequests.length > 1 }}
        url: ${{ steps.handOver.output.pullRequests[1].url }}
      - title: Continue the import
        url: /create/templates/default/import-clusters?formData=${{ parameters | dump | urlencode }}
