#!/bin/sh
# Writes the release archives and their checksums to dist/. Needs tar and zip.
set -eu
version=$(git describe --tags --always --dirty 2>/dev/null || echo devel)
rm -rf dist
mkdir -p dist/common/completions
cp -R LICENSE README.md CHANGELOG.md docs dist/common
go run ./cmd/novarec manual >dist/common/novarec.1
for pair in bash:novarec.bash zsh:_novarec fish:novarec.fish powershell:novarec.ps1; do
	go run ./cmd/novarec completion "${pair%:*}" >"dist/common/completions/${pair#*:}"
done

for os in linux darwin windows; do
	for arch in amd64 arm64; do
		name=novarec-$version-$os-$arch
		cp -R dist/common "dist/$name"
		CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -tags urfave_cli_no_docs -buildvcs=auto -trimpath -ldflags=-s -o "dist/$name/" ./cmd/novarec
		if [ "$os" = windows ]; then
			(cd dist && zip -qr "$name.zip" "$name")
		else
			tar -C dist -czf "dist/$name.tar.gz" "$name"
		fi
		rm -r "dist/$name"
	done
done
rm -r dist/common
(cd dist && shasum -a 256 novarec-* >SHA256SUMS && cat SHA256SUMS)
