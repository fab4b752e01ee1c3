#!/usr/bin/env bash
# Installs the build into a temporary folder, and uses it from there.
# "clone" builds the last commit afresh instead, without the optional libraries.
#   install_test.sh prefix|TGZ|DEB|clone BUILD_FOLDER
set -euo pipefail
way=$1 build=$2 source=$(readlink -f "$(dirname "$0")/../..")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}
skip_without() { command -v "$1" >/dev/null || { echo "SKIPPED: $1 is not installed" && exit 0; }; }
package() { "${CPACK:-cpack}" -G "$way" --config "$build/CPackConfig.cmake" -B .; }

prefix="$folder/a prefix"
case $way in
  prefix)
    # Naming the component keeps the manifest of a real installation from being overwritten.
    DESTDIR='' "${CMAKE:-cmake}" --install "$build" --prefix "$prefix" --component Unspecified >/dev/null
    ;;
  TGZ)
    skip_without patchelf
    package
    mkdir "$prefix"
    tar -xf raykiln-*.tar.gz -C "$prefix" --strip-components 1
    strangers=$(ldd "$prefix/bin/raykiln" "$prefix"/libexec/raykiln/raykiln-* | grep -F '=>' | grep -vF "$prefix" |
      grep -Ev 'lib(c|m|gcc_s|stdc\+\+|OpenCL)\.so') && fail "it does not carry $strangers"
    [[ -s $prefix/share/doc/raykiln/licences/libpugixml1v5.txt ]] || fail "a licence is missing"
    ;;
  DEB)
    skip_without dpkg-shlibdeps
    package
    [[ $(dpkg-deb --field raykiln_*.deb Depends) == *libopencl* ]] || fail "it does not depend on an OpenCL loader"
    [[ $(dpkg-deb --field raykiln_*.deb Recommends) == *opencl-icd* ]] || fail "it does not recommend a driver"
    dpkg-deb --extract raykiln_*.deb root
    prefix=$folder/root/usr
    ;;
  clone)
    git clone --quiet "file://$source" clone || { echo "SKIPPED: the source is not a git repository" && exit 0; }
    # Without optimising, it builds in half the time.
    "${CMAKE:-cmake}" -S clone -B clone/build -DCMAKE_BUILD_TYPE=None -DRAYKILN_TESTS=OFF -DRAYKILN_WERROR=ON \
      -DRAYKILN_WITH_{DRACO,MESHOPT,NANOVDB,OPENEXR,OPENVDB,WEBP}=OFF
    "${CMAKE:-cmake}" --build clone/build --parallel 2
    "${CMAKE:-cmake}" --install clone/build --prefix "$prefix"
    rm -rf clone
    ;;
esac
PATH=$prefix/bin:$PATH share=$prefix/share

raykiln render "$share/raykiln/scenes/room.json" --size 8x6 --spp 4 -o installed.pfm
"$build/raykiln" render "$source/scenes/room.json" --size 8x6 --spp 4 -o built.pfm
cmp installed.pfm built.pfm

for file in raykiln/scene.schema.json doc/raykiln/README.md doc/raykiln/docs/reference/scene-format.md; do
  [[ -s $share/$file ]] || fail "$file is missing"
done

check_refusal() {
  local message
  if message=$(raykiln "${@:2}" 2>&1); then fail "\"${*:2}\" succeeded"; fi
  [[ $message == *"built without $1"* ]] || fail "\"${*:2}\" does not name $1: $message"
}
grids=$source/tests/formats/volumes/files
if [[ $way == clone ]]; then
  check_refusal OpenEXR render "$share/raykiln/scenes/room.json" -o a.exr
  printf 'v/1\1' >a.exr
  check_refusal OpenEXR render "$share/raykiln/scenes/room.json" --env a.exr
  for need in Draco:KHR_draco_mesh_compression meshoptimizer:EXT_meshopt_compression libwebp:EXT_texture_webp; do
    echo "{\"asset\": {\"version\": \"2.0\"}, \"extensionsRequired\": [\"${need#*:}\"]}" >a.gltf
    check_refusal "${need%:*}" info a.gltf
  done
  check_refusal OpenVDB info "$grids/sphere.vdb.gz"
  check_refusal NanoVDB info "$grids/several.nvdb"
else
  [[ $(raykiln info "$grids/sphere.vdb.gz" --json) == *'"surface"'* ]] || fail "it does not read OpenVDB"
fi

# shellcheck source=/dev/null
source "$share/bash-completion/completions/raykiln"
compopt() { offers_files=1; } # the real one only works at a prompt
complete_words() {
  COMP_WORDS=(raykiln "$@") COMP_CWORD=$# offers_files=0
  _raykiln
}
check_completion() {
  local wanted=$1
  complete_words "${@:2}"
  if ((offers_files)); then COMPREPLY+=("(files)"); fi
  [[ ${COMPREPLY[*]} == "$wanted" ]] || fail "\"${*:2}\" completes to \"${COMPREPLY[*]}\", not \"$wanted\""
}
check_completion render ren
check_completion "box tent gaussian" render --filter ""
check_completion gaussian render --filter = g
check_completion "" render --spp ""
check_completion "auto studio sky (files)" render --env ""
check_completion "(files)" render --ground ""

man_page=$(sed 's/\\-/-/g' "$share/man/man1/raykiln.1")
zsh=$(cat "$share"/zsh/*/_raykiln) fish=$(<"$share/fish/vendor_completions.d/raykiln.fish")
for command in render devices info init merge selftest; do
  complete_words "$command" --
  options=$(raykiln "$command" --help | sed -En 's/^ {2,12}(-[a-zA-Z], *)?(--[a-z-]+).*/\2/p')
  [[ ${options//$'\n'/ } == "${COMPREPLY[*]}" ]] || fail "bash offers other options of $command than its help has"
  for option in $options; do
    [[ $man_page == *"$option\\fR"* && $zsh == *"$option"[=[]* && $fish == *"-l ${option#--} "* ]] ||
      fail "$option is missing from the man page, or from zsh's or fish's completion"
  done
done
