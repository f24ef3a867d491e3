#!/usr/bin/env bash
# bare-system.sh RELEASE [COMMAND...]: runs the README's two commands, or COMMAND, on a copy of the working tree in a
# minimal system of a Debian release, such as bookworm, trixie or unstable. It needs root.
#
# The system is made afresh and removed afterwards. If $MAPBAKE_SYSTEMS names a folder, it is kept there for the next
# run, with the packages that were installed in it and its build.
set -euo pipefail
cd "$(dirname "$0")/.."
release=${1:?name a Debian release}
shift
(($#)) || set -- bash -c 'scripts/demo.sh && scripts/test.sh'
scripts/packages.sh systems

if [[ -z ${MAPBAKE_SYSTEMS-} ]]; then
    MAPBAKE_SYSTEMS=$(mktemp -d)
    trap 'rm -rf --one-file-system "$MAPBAKE_SYSTEMS"' EXIT
fi
root=$(realpath -m "$MAPBAKE_SYSTEMS/$release")

# Mounts and processes belong to namespaces of their own, so they end with the command.
isolated() { unshare --mount --pid --fork --kill-child --mount-proc "$@"; }

if [[ ! -d $root ]]; then
    # shellcheck disable=SC2016 # apt expands it
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    mkdir -p "$root.new"
    isolated debootstrap --variant=minbase --include=ccache "$release" "$root.new" "${mirror:-http://deb.debian.org/debian}" \
        >/dev/null
    echo force-unsafe-io >"$root.new/etc/dpkg/dpkg.cfg.d/unsafe-io"
    mv "$root.new" "$root"
fi

# The system reaches the packages as this one does.
mkdir -p "$root"/{ccache,checkout}
cp /etc/{hosts,resolv.conf} "$root/etc"
cp "${NODE_EXTRA_CA_CERTS:-/etc/ssl/certs/ca-certificates.crt}" "$root/etc/host-certificates.crt"
apt-config dump Acquire::{http,https,Check-Date,Check-Valid-Until} >"$root/etc/apt/apt.conf.d/90host"

find "$root/checkout" -mindepth 1 -maxdepth 1 ! -name 'build*' -exec rm -rf {} +
git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T - | tar -xC "$root/checkout"

cache=$(ccache --get-config cache_dir)
mkdir -p "$cache"
# The kernel's settings are read-only, since some packages would change them as they are installed.
# shellcheck disable=SC2016 # the inner shell expands them
isolated bash -ec 'mount -t proc proc "$0/proc"; mount --bind -o ro "$0/proc/sys" "$0/proc/sys"
    mount --bind -o ro /sys "$0/sys"; mount --rbind /dev "$0/dev"
    mount --bind "$1" "$0/ccache"; exec chroot "$0" "${@:2}"' "$root" "$cache" \
    env -i -C /checkout HOME=/root PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 CCACHE_DIR=/ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache \
    NODE_EXTRA_CA_CERTS=/etc/host-certificates.crt npm_config_registry="$(npm config get registry)" "$@"
