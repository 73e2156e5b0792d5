#!/bin/sh
# A whole game from the shell. grpcurl learns the schemas from the server, by reflection.
#
#     seti serve &
#     sh grpcurl.sh
set -eu
server=${SETI_SERVER:-127.0.0.1:50051}
name=${SETI_NAME:-shell-$$}

# The first value of a field in grpcurl's JSON, at any depth. In earnest, use jq.
field() { sed -n "s/^ *\"$1\": \"\{0,1\}\([^\",]*\).*/\1/p" | sed -n 1p; }
call() { grpcurl -plaintext -H "authorization: Bearer $token" -d "$2" "$server" "seti.v1.$1"; }

echo "== What the server offers"
grpcurl -plaintext "$server" list
grpcurl -plaintext "$server" describe seti.v1.Answer

echo "== Register as $name"
token=$(grpcurl -plaintext -d "{\"name\": \"$name\"}" "$server" \
  seti.v1.PlayerService/RegisterPlayer | field token)
[ -n "$token" ]

echo "== Create a game against a built-in bot. The empty seat is ours"
game=$(call GameService/CreateGame '{"seats": [{}, {"built_in_bot": "random"}]}' | field id)
echo "$game"

echo "== A refusal says why"
call GameService/SubmitAction \
  "{\"game_id\": \"$game\", \"answer\": {\"version\": 9999, \"action_index\": 0}}" 2>&1 || true

echo "== Poll for our decisions, and take the first action of each"
version=0
while :; do
  update=$(call GameService/GetUpdate \
    "{\"game_id\": \"$game\", \"after_version\": $version, \"include_labels\": true}")
  version=$(printf '%s\n' "$update" | field version)
  [ "$(printf '%s\n' "$update" | field status)" = GAME_STATUS_RUNNING ] || break
  label=$(printf '%s\n' "$update" | sed -n '/"action_*[lL]abels"/{n;s/^ *"\(.*\)",*$/\1/p;}')
  if [ -z "$label" ]; then # Another seat is to act. FollowGame would stream instead.
    sleep 0.2
    continue
  fi
  printf 'version %s: %s\n' "$version" "$label"
  call GameService/SubmitAction \
    "{\"game_id\": \"$game\", \"answer\": {\"version\": $version, \"action_index\": 0}}" \
    >/dev/null
done

echo "== The result"
call GameService/GetGame "{\"game_id\": \"$game\"}"
