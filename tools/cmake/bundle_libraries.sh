#!/usr/bin/env bash
# Copies the libraries that an installed tree needs into it, with their licences, and has its programs look there.
#   bundle_libraries.sh PREFIX
set -euo pipefail
shopt -s nullglob
cd "$1"
command -v patchelf >/dev/null || { echo "the archive needs patchelf; install it" >&2 && exit 1; }
libraries=lib/raykiln notices=share/doc/raykiln/licences
mkdir -p $libraries $notices

# These must be the machine's own, since its OpenCL driver uses them too.
system='^(ld-linux.*|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+|OpenCL))\.so'
# These are compiled in.
packages=(libcli11-dev nlohmann-json3-dev libstb-dev libfast-float-dev gemmi-dev tao-pegtl-dev libxxhash-dev
  libnanovdb-dev libboost-dev opencl-clhpp-headers)

while read -r name path; do
  [[ $name =~ $system ]] && continue
  cp --dereference "$path" "$libraries/$name"
  owner=$(dpkg-query --search "*/$(basename "$(readlink -f "$path")")" 2>/dev/null) ||
    { echo "no package owns $path, so its licence is not known" >&2 && exit 1; }
  packages+=("${owner%%:*}")
done < <(ldd bin/raykiln libexec/raykiln/raykiln-* | awk '$2 == "=>" { print $1, $3 }' | sort -u)

for package in "${packages[@]}"; do
  if [[ -e /usr/share/doc/$package/copyright ]]; then cp "/usr/share/doc/$package/copyright" "$notices/$package.txt"; fi
done
cp --recursive --dereference /usr/share/common-licenses $notices # which those notices refer to

patchelf --set-rpath "\$ORIGIN/../$libraries" bin/raykiln
patchelf --set-rpath "\$ORIGIN/../../$libraries" libexec/raykiln/raykiln-*
patchelf --set-rpath "\$ORIGIN" $libraries/*
