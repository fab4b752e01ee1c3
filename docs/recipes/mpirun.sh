#!/usr/bin/env bash
# Renders one picture on PARTS ranks of an MPI launcher:  PARTS=8 mpirun.sh IMAGE SCENE [options of render]
# Running it again takes up each part where it stopped. All hosts must share this folder.
set -euo pipefail
image=$1 parts=$1.parts
shift

# If mpirun looks for OpenCL devices itself, some loaders then show its ranks only the first driver.
export HWLOC_COMPONENTS=-opencl
# Left alone, Open MPI would fill the first host, and tie each rank to one core.
mpirun -np "${PARTS:-2}" --map-by node --bind-to none raykiln render "$@" --shard auto \
  --checkpoint "$parts/{shard}.checkpoint" -o "$parts/{shard}.part.rkfilm"
raykiln merge "$parts"/*.part.rkfilm -o "$image"
