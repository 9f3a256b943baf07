apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: change-cluster
  title: Change
  description: Edit the settings, components or owner of one cluster or other resource, or of many. Opens a pull request.
  tags: [kubernetes]
spec:
  type: kubernetes-cluster
  owner: group:default/platform
  presentation:
    buttonLabels:
      createButtonText: Open pull request

  # Only types stand here. The action checks the values, so that the form and CI
  # get the same result in the same words.
  parameters:
    - title: What to change
      # The scaffolder would drop a misspelt value without a word.
      propertyNames:
        pattern: ^(resources|filter|change)$
      properties:
        resources:
          title: Clusters or other resources
          type: array
          items: { type: string }
          ui:field: ClusterRegistrationResources
          ui:backstage: { review: { show: false } }
        filter:
          type: object
          ui:widget: hidden
          ui:backstage: { review: { show: false } }
        change:
          title: The change
          type: object
          default: {}
          ui:field: ClusterRegistrationChange
          ui:hideError: true
          propertyNames:
            pattern: ^(patch|owner|except|seen|previewDigest|confirm|skipRefused|waveSize|waitFor|selected|fields|effects|next)$
          properties:
            patch:
              {
                type: object,
                ui:backstage: &unlisted { review: { show: false } },
              }
            owner: { type: string, ui:backstage: *unlisted }
            except:
              { type: array, items: { type: string }, ui:backstage: *unlisted }
            seen: { type: object, ui:backstage: *unlisted }
            previewDigest: { type: string, ui:backstage: *unlisted }
            confirm: { type: boolean, ui:backstage: *unlisted }
            skipRefused: { type: boolean, ui:backstage: *unlisted }
            waveSize: { type: integer, ui:backstage: *unlisted }
            waitFor: { type: string, ui:backstage: *unlisted }
            # The form fills these in for the review step. The action never sees them.
            selected:
              { type: string, ui:backstage: { review: { name: Clusters } } }
            fields:
              {
                type: array,
                items: { type: string },
                ui:backstage: { review: { name: Changes } },
              }
            effects:
              {
                type: array,
                items: { type: string },
                ui:backstage: { review: { name: What it does } },
              }
            next:
              {
                type: string,
                ui:backstage: { review: { name: What happens next } },
              }

  steps:
    - id: change
      name: Open the pull request
      action: clusterRegistration:change
      input:
        resources: ${{ parameters.resources }}
        filter: ${{ parameters.filter }}
        except: ${{ parameters.change.except }}
        patch: ${{ parameters.change.patch }}
        owner: ${{ parameters.change.owner }}
        seen: ${{ parameters.change.seen }}
        previewDigest: ${{ parameters.change.previewDigest }}
        confirm: ${{ parameters.change.confirm }}
        skipRefused: ${{ parameters.change.skipRefused }}
        waveSize: ${{ parameters.change.waveSize }}
        waitFor: ${{ parameters.change.waitFor }}

  output:
    result: ${{ steps.change.output.result }}
    pullRequests: ${{ steps.change.output.pullRequests }}
    pullRequestUrl: ${{ steps.change.output.pullRequestUrl }}
    entityRef: ${{ steps.change.output.entityRef }}
    outcomes: ${{ steps.change.output.outcomes }}
    warnings: ${{ steps.change.output.warnings }}
    text:
      - title: Result
        content: ${{ steps.change.output.summary }}
    links:
      - title: View the pull request
        if: ${{ steps.change.output.pullRequestUrl }}
        url: ${{ steps.change.output.pullRequestUrl }}
      - title: Follow its status
        if: ${{ steps.change.output.entityRef and steps.change.output.outcomes | length == 1 }}
        icon: catalog
        entityRef: ${{ steps.change.output.entityRef }}
