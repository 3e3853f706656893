#!/usr/bin/env bash
# Makes the archive and the .deb of a staged copy, which it uses up.
#
#   build/package/pack.sh STAGE VERSION FOLDER
set -euo pipefail

out=$(realpath -m "$3")
readonly out stage=$1 version=$2 level=${ZSTD_CLEVEL:-9}
readonly name=tidings-$version-linux-amd64 maintainer="The Tidings authors <tidings@example.invalid>"
[[ $version == [0-9]* ]] || { echo "package: \"$version\" is no version; run make package VERSION=1.2.3" >&2; exit 1; }
SOURCE_DATE_EPOCH=$(git log -1 --format=%ct 2>/dev/null || date +%s)
export SOURCE_DATE_EPOCH
umask 022
mkdir -p "$out"

echo "packing $out/$name.tar.zst" >&2
tar --create --file "$out/$name.tar.zst" --use-compress-program "zstd -T0 -$level" --directory "$stage" \
  --sort name --owner 0 --group 0 --mtime "@$SOURCE_DATE_EPOCH" --transform "s,^\.,$name,S" .

echo "packing $out/tidings_${version}_amd64.deb" >&2
cd "$stage"
rm {install,uninstall}.sh
mkdir -p debian/tidings/{DEBIAN,usr}
mv bin lib share debian/tidings/usr
touch debian/control # dpkg-shlibdeps looks for it
programs=debian/tidings/usr/lib/tidings
depends=$(dpkg-shlibdeps -O --warnings=0 --ignore-missing-info "$programs"/tidings* "$programs/xgboost/lib/libxgboost.so" 2> >(grep -v ': warning: ' >&2))
cd debian/tidings
(
  cd usr/share/doc/tidings
  { echo "Copyright $(date -d "@$SOURCE_DATE_EPOCH" +%Y) The Tidings authors. Tidings is under the licence in /usr/share/common-licenses/Apache-2.0."; echo; cat NOTICES.md; } >copyright
  printf 'tidings (%s) unstable; urgency=medium\n\n  * See CHANGELOG.md.\n\n -- %s  %s\n' \
    "$version" "$maintainer" "$(date -R -d "@$SOURCE_DATE_EPOCH")" | gzip -9n >changelog.gz
)
cat >DEBIAN/control <<END
Package: tidings
Version: $version
Architecture: amd64
Maintainer: $maintainer
Section: science
Priority: optional
Installed-Size: $(du -sk --apparent-size usr | cut -f1)
Depends: ${depends#*=}, ca-certificates
Recommends: fonts-noto-cjk
Description: workbench that turns dated financial text into stock factors
 Tidings scores Chinese or English news and analysts' reports, tests the
 resulting factors without look-ahead, and compares them side by side. It has
 a window and a command line, and carries libtorch and XGBoost for the CPU.
END
dpkg-deb --root-owner-group -Zzstd "-z$level" --build . "$out" >/dev/null
