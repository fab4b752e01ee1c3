#!/usr/bin/env bash
# Renders one picture on PARTS ranks of an MPI launcher:  PARTS=8 mpirun.sh IMAGE SCENE [options of render]
# Running it again takes up each part where it stopped. All hosts must share this folder.
set -euo pipefail
image=$1 parts=$1.parts count=${PARTS:-2}
shift
[[ $parts == -* ]] && parts=./$parts
# In the names that raykiln writes, {#} and {{} stand for the letters # and {.
# shellcheck disable=SC2001 # bash before 5.2 has no & for what was matched
pattern=$(sed 's/[#{]/{&}/g' <<<"$parts")
files=()
for ((part = 0; part < count; part++)); do files+=("$parts/$part.part.rkfilm"); done

# If mpirun looks for OpenCL devices itself, some loaders then show its ranks only the first driver.
export HWLOC_COMPONENTS=-opencl
# Left alone, Open MPI would fill the first host, and tie each rank to one core.
mpirun -np "$count" --map-by node --bind-to none raykiln render "$@" --shard auto \
  --checkpoint "$pattern/{shard}.checkpoint" -o "$pattern/{shard}.part.rkfilm"
raykiln merge "${files[@]}" --output="$image"
