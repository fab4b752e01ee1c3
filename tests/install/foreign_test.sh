#!/usr/bin/env bash
# Tries a raykiln that was built for another system.
#   foreign_test.sh EMULATOR PROGRAM
set -euo pipefail
emulator=$1 program=$2 source=$(readlink -f "$(dirname "$0")/../..")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}
raykiln() { "$emulator" "$program" "$@"; }
# Of a PFM file, whose header has three lines.
mean_of() { tail --lines +4 "$1" | od -An -v -tf4 -w4 | awk '{ sum += $1 } END { print sum / NR }'; }

raykiln selftest

cp "$source/scenes/room.json" "räum 房.json"
raykiln render "räum 房.json" --size 64x36 --spp 256 -o "新/{stem}.pfm" -o "新/a.ppm" -o - >piped.ppm
cmp "新/a.ppm" piped.ppm || fail "standard output is not binary"
awk -v ours="$(mean_of "新/räum 房.pfm")" -v wanted="$(mean_of "$source/tests/reference/room.pfm")" \
  'BEGIN { exit (ours / wanted - 1) ^ 2 > 0.01 ^ 2 }' || fail "the room differs from its reference"

cp "$source"/tools/src/fuzz/{seeds/gltf/a.glb,linked/a.tga} .
raykiln render a.glb --camera auto --size 32x24 --spp 4 --strict -o model.png -o model.exr -o model.webp
printf 'water\n1\n    1SOL     OW    1   0.100   0.100   0.100\n   1.0   1.0   1.0\n' >a.gro
[[ $(raykiln info a.gro --json) == *'"spheres":1,'* ]] || fail "its helper reads no molecule"
[[ $(raykiln info "$source/tools/src/fuzz/seeds/nifti/"* --json) == *'"volumes"'* ]] || fail "it reads no grid"

# Wine puts quotes only round an argument that has a space.
for frame in 1 2; do printf '1\n\nC 0 0 %s\n' $frame >"frame $frame.xyz"; done
[[ $(raykiln info 'frame *.xyz' --json) == *'"frames":2'* ]] || fail "a pattern is not a sequence"
for name in one two; do cp "frame 1.xyz" "$name.xyz"; done
raykiln render '???.xyz' --size 8x8 --spp 1 --quiet
[[ -e one.png && -e two.png ]] || fail "a wildcard outside quotes is not several inputs"

long=(render "räum 房.json" --size 64x36 --spp "${LONG_SPP:-32768}" --quiet)
raykiln "${long[@]}" -o whole.pfm
for signal in INT KILL; do
  set -m # or else a job in the background ignores Ctrl-C
  "$emulator" "$program" "${long[@]}" --checkpoint job.rkfilm --checkpoint-every 0.1s -o resumed.pfm &
  set +m
  until [[ -e job.rkfilm ]]; do kill -0 $! && sleep 0.05; done
  kill -$signal $!
  wait $! && code=0 || code=$?
  ((code == 128 + $(kill -l $signal))) || fail "SIG$signal ended it with $code"
  raykiln "${long[@]}" --checkpoint job.rkfilm -o resumed.pfm
  cmp whole.pfm resumed.pfm || fail "the picture differs after SIG$signal"
  rm -f job.rkfilm resumed.pfm
done
echo "passed"
