#!/bin/sh
# Plays one generated match on four platforms and compares the results.
# Needs Linux on amd64, with qemu-aarch64 and node.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

play() {
	os=$1 arch=$2
	shift 2
	GOOS=$os GOARCH=$arch go build -o "$work/$arch" ./internal/dev/determinism
	"$@" "$work/$arch" >"$work/$arch.txt"
	diff "$work/amd64.txt" "$work/$arch.txt"
	echo "$os/$arch: the same"
}

play linux amd64 >/dev/null
echo "linux/amd64:"
cat "$work/amd64.txt"
play linux 386
play linux arm64 qemu-aarch64
play js wasm node "$(go env GOROOT)/lib/wasm/wasm_exec_node.js"
