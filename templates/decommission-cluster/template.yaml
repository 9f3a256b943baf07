apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: decommission-cluster
  title: Decommission
  description: Take a cluster or another resource out of service. Says first what will happen, and opens one pull request for each step.
  tags: [kubernetes]
spec:
  type: kubernetes-cluster
  owner: group:default/platform
  presentation:
    buttonLabels:
      createButtonText: Open pull request

  parameters:
    - title: What will happen
      required: [resource, confirm]
      # The scaffolder would drop a misspelt value without a word.
      propertyNames:
        pattern: ^(resource|mode|confirm|summary)$
      properties:
        resource:
          title: Resource
          type: string
          ui:field: ClusterRegistrationResource
        mode:
          title: Choice
          type: string
          ui:field: ClusterRegistrationDecommissionMode
        confirm:
          title: Name
          type: string
          ui:field: ClusterRegistrationDecommissionConfirm
          ui:hideError: true
        # The form fills this in for the review step. The action gets only the digest.
        summary:
          type: object
          ui:field: ClusterRegistrationDecommissionEffects
          ui:widget: hidden
          properties:
            effects:
              { title: What will happen, type: array, items: { type: string } }
            previewDigest:
              { type: string, ui:backstage: { review: { show: false } } }

  steps:
    - id: decommission
      name: Take the next step
      action: clusterRegistration:decommission
      input:
        resource: ${{ parameters.resource }}
        mode: ${{ parameters.mode }}
        confirm: ${{ parameters.confirm }}
        previewDigest: ${{ parameters.summary.previewDigest }}

  output:
    result: ${{ steps.decommission.output.result }}
    pullRequests: ${{ steps.decommission.output.pullRequests }}
    pullRequestUrl: ${{ steps.decommission.output.pullRequestUrl }}
    entityRef: ${{ steps.decommission.output.entityRef }}
    resourceRef: ${{ steps.decommission.output.resourceRef }}
    warnings: ${{ steps.decommission.output.warnings }}
    mode: ${{ steps.decommission.output.mode }}
    finished: ${{ steps.decommission.output.finished }}
    next: ${{ steps.decommission.output.next }}
    text:
      - title: What happens next
        # Without a pull request it can quote a status, which must not be read as Markdown.
        if: ${{ steps.decommission.output.pullRequestUrl }}
        content: ${{ steps.decommission.output.next }}
    links:
      - title: View the pull request
        if: ${{ steps.decommission.output.pullRequestUrl }}
        url: ${{ steps.decommission.output.pullRequestUrl }}
      - title: Follow its status
        icon: catalog
        entityRef: ${{ steps.decommission.output.entityRef }}
