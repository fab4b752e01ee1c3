#!/usr/bin/env bash
# Installs the build into a temporary folder, and uses it from there.
#   install_test.sh prefix|TGZ|DEB BUILD_FOLDER
set -euo pipefail
way=$1 build=$2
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
    package
    mkdir "$prefix"
    tar -xf raykiln-*.tar.gz -C "$prefix" --strip-components 1
    ;;
  DEB)
    skip_without dpkg-shlibdeps
    package
    [[ $(dpkg-deb --field raykiln_*.deb Depends) == *libopencl* ]] || fail "it does not depend on an OpenCL loader"
    [[ $(dpkg-deb --field raykiln_*.deb Recommends) == *opencl-icd* ]] || fail "it does not recommend a driver"
    dpkg-deb --extract raykiln_*.deb root
    prefix=$folder/root/usr
    ;;
esac
PATH=$prefix/bin:$PATH share=$prefix/share

raykiln render "$share/raykiln/scenes/room.json" --size 8x6 --spp 4 -o installed.pfm
"$build/raykiln" render "$(dirname "$0")/../../scenes/room.json" --size 8x6 --spp 4 -o built.pfm
cmp installed.pfm built.pfm

for file in raykiln/scene.schema.json doc/raykiln/README.md doc/raykiln/docs/scene-format.md; do
  [[ -s $share/$file ]] || fail "$file is missing"
done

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
check_completion "box gaussian" render --filter ""
check_completion gaussian render --filter = g
check_completion "" render --spp ""
check_completion "studio (files)" render --env ""
check_completion "(files)" render --ground ""

man_page=$(sed 's/\\-/-/g' "$share/man/man1/raykiln.1")
zsh=$(cat "$share"/zsh/*/_raykiln) fish=$(<"$share/fish/vendor_completions.d/raykiln.fish")
for command in render devices info init merge selftest; do
  complete_words "$command" --
  options=$(raykiln "$command" --help | sed -En 's/^ {2,12}(-[a-z], *)?(--[a-z-]+).*/\2/p')
  [[ ${options//$'\n'/ } == "${COMPREPLY[*]}" ]] || fail "bash offers other options of $command than its help has"
  for option in $options; do
    [[ $man_page == *"$option\\fR"* && $zsh == *"$option"[=[]* && $fish == *"-l ${option#--} "* ]] ||
      fail "$option is missing from the man page, or from zsh's or fish's completion"
  done
done
