#!/usr/bin/env bash
# Git's pre-receive, post-receive and proc-receive hook. See useLightHooks.ts.
[[ $GITEA_INTERNAL_PUSH == true ]] && exit
hook=${0##*/}
own=${GIT_DIR:-.}/hooks/$hook
export GOGC=off

if [[ $hook == proc-receive || -z $GITEA_PUSHER_ID || $GITEA_REPO_IS_WIKI == true ||
  ${GIT_PUSH_OPTION_COUNT:-0} != 0 ]]; then
  exec "$own"
fi
read -r -d '' updates
read -r old new ref <<<"$updates"
# Gitea's own hook may make `master` the default branch.
if [[ $updates == *[$'\n'\"]* || $ref != refs/heads/* || $ref == refs/heads/master ]]; then
  exec "$own" <<<"$updates"
fi

body="{
  \"OldCommitIDs\": [\"$old\"], \"NewCommitIDs\": [\"$new\"], \"RefFullNames\": [\"$ref\"],
  \"UserID\": $GITEA_PUSHER_ID, \"UserName\": \"$GITEA_PUSHER_NAME\",
  \"PullRequestID\": ${GITEA_PR_ID:-0}, \"PushTrigger\": \"$GITEA_PUSH_TRIGGER\",
  \"DeployKeyID\": ${GITEA_DEPLOY_KEY_ID:-0}, \"GitPushOptions\": {},
  \"GitObjectDirectory\": \"$GIT_OBJECT_DIRECTORY\", \"GitQuarantinePath\": \"$GIT_QUARANTINE_PATH\",
  \"GitAlternativeObjectDirectories\": \"$GIT_ALTERNATE_OBJECT_DIRECTORIES\"
}"
# So that the length is in bytes.
LC_ALL=C
exec 3<>"/dev/tcp/@ADDRESS@" || exit
printf '%s\r\n' >&3 \
  "POST /api/internal/hook/$hook/$GITEA_REPO_USER_NAME/$GITEA_REPO_NAME HTTP/1.0" \
  "X-Gitea-Internal-Auth: Bearer @TOKEN@" \
  'Content-Type: application/json' "Content-Length: $((${#body} + 2))" '' "$body"
read -r _ status _ <&3
[[ $status == 200 ]] && exit
# Asking again changes nothing, and has Gitea give its reason in its own words.
[[ $hook == pre-receive ]] && exec "$own" <<<"$updates"
cat <&3 >&2
exit 1
