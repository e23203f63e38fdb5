#!/bin/sh
# Fails if the exported API has changed since the release in any way but by additions,
# and by removals that the changelog names, as in `triage.Scene`.
set -eu

release=f35213a
apidiff="go run golang.org/x/exp/cmd/apidiff@v0.0.0-20261211212107-2c960c75c82f"
module=$(go list -m)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

git archive --output "$work/release.tar" "$release"
tar -xf "$work/release.tar" -C "$work"
(cd "$work" && $apidiff -m -w release.api "$module")

# apidiff exits with 0 whatever it finds. On stderr it names each internal package that it skips.
if ! changes=$($apidiff -m -incompatible "$work/release.api" "$module" 2>"$work/log"); then
	cat "$work/log" >&2
	exit 1
fi

# A removal reads "- ./pkg/triage.Scene: removed". The changelog's first section is about this release.
unreleased=$(awk '/^## /{sections++} sections == 1' CHANGELOG.md)
unlisted=$(printf '%s\n' "$changes" | while read -r change; do
	name=$(printf '%s\n' "$change" | sed -n 's|^- \./pkg/\(.*\): removed$|\1|p')
	case $unreleased in
	*"\`${name:-nothing removed}\`"*) ;;
	*) printf '%s\n' "$change" ;;
	esac
done)
if [ -n "$unlisted" ]; then
	printf 'These changes break programs that use release %s:\n%s\n' "$release" "$unlisted" >&2
	exit 1
fi
echo "The API of release $release has lost only what the changelog names."
