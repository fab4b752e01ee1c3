#!/usr/bin/env bash
# Renders one picture in PARTS jobs of GNU parallel:  PARTS=8 parallel.sh IMAGE SCENE [options of render]
# Running it again takes up each part where it stopped. For other hosts that share this folder, set
# PARALLEL="--sshlogin a,b --workdir .".
set -euo pipefail
image=$1 parts=$1.parts count=${PARTS:-2}
shift

# One job a host, since each uses all its cores.
seq 0 $((count - 1)) | parallel --quote --jobs 1 --halt soon,fail=1 raykiln render "$@" --shard "{}/$count" \
  --checkpoint "$parts/{}.checkpoint" -o "$parts/{}.part.rkfilm"
raykiln merge "$parts"/*.part.rkfilm -o "$image"
